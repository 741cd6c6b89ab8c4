#pragma once

#include "base/result.h"
#include "protocol/job.h"
#include "spec/jobspec.h"

namespace sortie::core {

/// Translates a spec for the agent.
Result<protocol::JobRequest> makeRequest(const spec::JobSpec &spec, const QString &folder,
                                         const spec::ParamValues &params);

} // namespace sortie::core
