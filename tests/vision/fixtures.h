#pragma once

#include "base/result.h"

#include <QString>

namespace sortie::test {

/// The folder that tests/vision/fixtures/make_`name`.py fills. It is made once for each version of the
/// scripts and the trainers. Fails with Unsupported where the trainers cannot be run.
Result<QString> fixtureFolder(const QString &name);

} // namespace sortie::test
