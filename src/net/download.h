#pragma once

#include "net/source.h"

namespace sortie::net {

/// Brings each file to its path, which is absolute, where it appears only once it is whole. A file that is
/// there with the right size and time is passed over, and a large one goes on from the pieces of an earlier
/// try.
///
/// With a `job`, objects that it did not upload are left out; their paths are returned. The caller keeps
/// other processes from downloading to the same paths.
Result<std::vector<std::string>> downloadFiles(TransferPool &pool, const std::vector<RemoteFile> &files,
                                               const std::string &job = {});

/// Files get whole-second times, so that any later write shows.
bool isUntouched(const std::string &path, std::uint64_t size, std::int64_t modified);

} // namespace sortie::net
