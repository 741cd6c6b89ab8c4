#pragma once

#include "link/sync/scan.h"
#include "spec/load.h"

/// Finds the parameters that nothing reads. A job would be recorded with their values, and never use them.
namespace sortie::core {

/// For Plan::unreadParams.
QStringList unreadParamsOf(const spec::LoadedSpec &loaded, const link::Scan &workspace,
                           const std::vector<link::Scan> &inputs, const std::stop_token &stop);

/// The same without a plan, for a spec that may not be ready to launch.
QStringList unreadParamsOf(const spec::LoadedSpec &loaded, const std::stop_token &stop);

} // namespace sortie::core
