#pragma once

#include "jobs/context.h"
#include "jobs/fetchorder.h"
#include "link/sync/transfer.h"
#include "protocol/manifest.h"

namespace sortie::jobs {

/// Brings a finished job's outputs to outputsFolder(), and returns their list. Once they are there, the
/// machine is not needed. Where it does not answer, they come from the job's bucket; where it is gone, the
/// list may then be shorter than the job's count.
Result<protocol::Manifest> fetchOutputs(Context &context, const store::Job &job, Asking asking,
                                        const link::Transfer &transfer);

/// Brings all of the outputs or, above automaticFetchBytes, the model and the small files. Returns those that
/// stay on the machine.
Result<protocol::Manifest> fetchUnasked(Context &context, const store::Job &job, Asking asking,
                                        const link::Transfer &transfer);
/// Whether fetchUnasked() has left outputs that have not been fetched since.
bool isPartlyFetched(const store::Job &job);
protocol::Manifest outputsNotFetched(const store::Job &job);
std::string notFetchedListPath(const QString &id);
/// The free bytes on the disk that outputs are fetched to.
std::uint64_t roomForOutputs();

/// The outputs that one node of a finished job has on its machine.
Result<protocol::Manifest> listOutputs(Context &context, const store::Job &job, Asking asking,
                                       const std::stop_token &stop);

/// Copies fetched files to the same relative paths below another folder.
Result<void> copyFiles(const protocol::Manifest &files, const QString &from, const QString &to);

/// One folder of the job's workspace, which may be running. `folder` is relative; empty for the top.
Result<protocol::Manifest> listWorkspace(Context &context, const store::Job &job, const std::string &folder,
                                         const std::stop_token &stop);

} // namespace sortie::jobs
