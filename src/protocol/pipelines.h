#pragma once

#include <string>
#include <vector>

namespace sortie::protocol {

/// The lines of a step, with calls to agent/scripts/step-lines.sh around each command that writes to a pipe.
///
/// Under `pipefail` alone, a reader that stops early fails its pipeline, and `if ls | grep -q x` takes the
/// wrong branch. No trap can correct a status before `if` or `&&` sees it, so the writer's own subshell does.
/// Text that cannot be read as a script is returned as it is, for the shell to report.
std::vector<std::string> withWatchedPipelines(std::vector<std::string> lines);

/// The lines of a step as one script, which the first failing line ends.
std::string stepScript(const std::vector<std::string> &lines);

} // namespace sortie::protocol
