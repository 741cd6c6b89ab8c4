#pragma once

#include "jobs/fetch.h"

/// Downloads to a folder that the user names. They need no room in Sortie's own folders.
namespace sortie::jobs {

/// All of a finished job's outputs. Where there is room, Sortie keeps them too, as fetchOutputs() does.
Result<protocol::Manifest> fetchOutputsTo(Context &context, const store::Job &job, const QString &folder,
                                          const link::Transfer &transfer);

/// A file or a whole folder of the workspace as it is now, to its path below `folder`.
Result<protocol::Manifest> fetchPathTo(Context &context, const store::Job &job, const std::string &path,
                                       const QString &folder, const link::Transfer &transfer);

/// Fetches one file of the workspace as it is now, and returns where it was put.
Result<QString> fetchFile(Context &context, const store::Job &job, const std::string &path,
                          const link::Transfer &transfer);

} // namespace sortie::jobs
