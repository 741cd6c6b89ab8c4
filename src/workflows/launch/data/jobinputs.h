#pragma once

#include "jobs/context.h"
#include "link/sync/transfer.h"

/// Inputs that are an earlier job's outputs: job:ID, or job:ID/PATH. They travel through this computer, so
/// the two jobs need not share a machine.
namespace sortie::core {

/// Fails unless the job is known and has ended with outputs.
Result<store::Job> jobNamedIn(jobs::Context &context, const std::string &source, const std::stop_token &stop);

/// Fetches the job's outputs, and returns the file or folder among them that `source` names.
Result<QString> fetchJobInput(jobs::Context &context, const std::string &source,
                              const link::Transfer &transfer);

} // namespace sortie::core
