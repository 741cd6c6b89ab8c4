#pragma once

#include "base/result.h"

#include <QString>

namespace sortie::core {

/// Puts the example project in the data folder, keeping any edits made to it there, and returns its folder.
Result<QString> unpackExample();

} // namespace sortie::core
