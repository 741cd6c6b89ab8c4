#pragma once

#include "spec/jobspec.h"

namespace sortie::spec {

/// A step for people to read: each `${{ params.x }}` that has a value becomes that value, quoted to suit its
/// place. Jobs never run this text; see renderScript().
QString shownScript(const QStringList &entries, const ParamValues &values);

} // namespace sortie::spec
