#pragma once

#include "plan/plan.h"

/// What a launch notes for the model version that its job may become.
namespace sortie::core {

/// Copies the project into the job's folder, if its spec has a service that will need it. A job that repeats
/// another gets that one's copies. Returns gitCommitOf().
std::string recordProvenance(const Plan &plan, const QString &jobId);

} // namespace sortie::core
