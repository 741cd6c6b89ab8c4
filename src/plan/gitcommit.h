#pragma once

#include "plan/plan.h"

namespace sortie::core {

/// For JobRequest::gitCommit; empty if the project is in no repository.
std::string gitCommitOf(const Plan &plan);

} // namespace sortie::core
