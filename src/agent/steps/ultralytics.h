#pragma once

#include "agent/steps/jobshell.h"

namespace sortie::agent {

/// Gives the job Ultralytics settings of its own: the user's, with the folders for runs, weights and datasets
/// in its workspace. Ultralytics keeps those per user, often as absolute paths into some other project.
Result<void> provideUltralyticsSettings(JobShell &shell);

} // namespace sortie::agent
