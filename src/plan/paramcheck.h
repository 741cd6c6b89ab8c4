#pragma once

#include "plan/plan.h"

/// Finds the parameters that nothing reads. A job would be recorded with their values, and never use them.
namespace sortie::app {

/// For Plan::unreadParams. There are none in a git project, whose files are not here to be read.
QStringList unreadParamsOf(const Plan &plan, const std::stop_token &stop);

/// The same without a plan, for a spec that may not be ready to launch.
QStringList unreadParamsOf(const spec::LoadedSpec &loaded, const std::stop_token &stop);

} // namespace sortie::app
