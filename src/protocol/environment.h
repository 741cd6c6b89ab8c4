#pragma once

#include "protocol/job.h"

namespace sortie::protocol {

/// Names an environment by what its file, and the files that one includes, ask for.
Result<std::string> environmentKey(const EnvironmentRequest &environment, const std::string &workspace);

} // namespace sortie::protocol
