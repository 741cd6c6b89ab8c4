#pragma once

#include "base/result.h"

#include <QString>

namespace sortie::app {

/// Puts the example project in the data folder, keeping any edits made to it there, and returns its folder.
Result<QString> unpackExample();

} // namespace sortie::app
