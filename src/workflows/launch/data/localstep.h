#pragma once

#include "platform/process.h"

#include <functional>

namespace sortie::core {

struct LocalStep {
    std::vector<std::string> lines;
    std::string folder;
    Variables variables; ///< Beside this process's own.
    std::function<void(std::string_view)> onOutput;
    std::vector<std::string> secrets; ///< Values that are masked in the output.
};

/// Runs the lines on this computer as a machine would run a step, and returns the exit code. Whatever they
/// start ends with them, with `stop`, or with this process.
Result<int> runLocalStep(const LocalStep &step, const std::stop_token &stop);

} // namespace sortie::core
