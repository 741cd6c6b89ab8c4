#pragma once

#include "cli/command.h"
#include "jobs/context.h"

namespace sortie::cli {

/// The store and connections for one command, asking its questions on the terminal if there is one.
Result<std::shared_ptr<jobs::Context>> openContext(const Arguments &arguments);

/// Reads a line from standard input, without showing it unless `isVisible`.
std::optional<QString> readAnswer(const QString &question, bool isVisible);

} // namespace sortie::cli
