#pragma once

#include "agent/files/tree.h"
#include "base/fd.h"

/// Data sets. Jobs share one unpacked copy through links; a changed data set gets a new copy, made of hard
/// links to what did not change, so that a running job keeps the one that it started with.
namespace sortie::agent {

/// The blobs of a store, and the files of the data sets that were unpacked from it.
BlobIndex availableBlobs(const std::string &storeFolder);

/// Stays in place while `lock` is open.
struct UnpackedInput {
    std::string folder;
    Fd lock;
};

/// The caller has the store to itself.
Result<UnpackedInput> unpackInput(const std::string &storeFolder, const Digest &manifest,
                                  const std::function<bool()> &shouldStop);

/// Makes `source` appear at `to` in the workspace. Where a folder is there already, it gains the source's
/// contents.
Result<void> linkInto(const std::string &workspace, const std::string &to, const std::string &source);

} // namespace sortie::agent
