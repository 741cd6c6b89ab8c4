#pragma once

#include "net/transferpool.h"

namespace sortie::net {

/// The object appears whole or not at all, and names `job` as its maker.
struct Upload {
    protocol::BucketAddress object;
    int file = -1;
    std::uint64_t size = 0;
    std::string job;
};

/// For a file of up to TransferPool::largestWhole.
Result<void> uploadWhole(const TransferSettings &settings, StorageClient &client, const Upload &upload);

/// A part that fails is sent again by itself. `confirm` has the last word before the object appears. After a
/// failure the store is told to drop the parts, which it would otherwise charge for.
Result<void> uploadInParts(TransferPool &pool, const Upload &upload,
                           const std::function<Result<void>()> &confirm);

/// Finds out whether the key may write below the prefix, and leaves nothing there.
Result<void> checkWritable(TransferPool &pool, const protocol::BucketAddress &prefix);

} // namespace sortie::net
