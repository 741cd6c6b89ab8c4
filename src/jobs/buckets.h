#pragma once

#include "link/sync/transfer.h"
#include "protocol/manifest.h"
#include "protocol/storage.h"
#include "store/records.h"

/// Buckets, as this computer sees them.
namespace sortie::jobs {

/// One page of what is directly below an address that ends in a slash. "s3://" alone has the buckets.
Result<protocol::ObjectPage> browseBucket(const QString &address, const std::string &page,
                                          const std::stop_token &stop);

/// Brings a checkpoint into the cache, with the config.yaml that lies beside it, and returns its path. For a
/// prefix, it takes the weights below it that are most worth opening.
Result<QString> fetchWeights(const QString &address, const link::Transfer &transfer);

struct WantedUploads {
    std::string folder; ///< Where they are put. Empty for the job's outputsFolder().
    /// Picks from what the bucket lists, which has no digests. Empty for all of it.
    std::function<protocol::Manifest(const protocol::Manifest &)> choose;
};

/// Brings what the job uploaded. What has been replaced since is left out.
Result<protocol::Manifest> fetchUploads(const store::Job &job, const link::Transfer &transfer,
                                        const WantedUploads &which = {});

/// Brings the job's journal from its record in the bucket, and returns its last status. Fails with NotFound
/// if it left none.
Result<protocol::JobStatus> fetchRecord(const store::Job &job, const std::stop_token &stop);

} // namespace sortie::jobs
