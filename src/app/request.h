#pragma once

#include "base/result.h"
#include "protocol/job.h"
#include "spec/jobspec.h"

namespace sortie::app {

/// Translates a spec for the agent. It fails on a key that this version cannot honour and that the job would
/// be wrong without; `warnings` gains those that it can run without.
Result<protocol::JobRequest> makeRequest(const spec::JobSpec &spec, const QString &folder,
                                         const spec::ParamValues &params, QStringList &warnings);

} // namespace sortie::app
