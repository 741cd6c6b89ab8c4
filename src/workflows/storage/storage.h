#pragma once

#include "jobs/context.h"
#include "workflows/storage/diskreport.h"

/// Shows and frees what Sortie holds on a machine. Each takes one of targets::disksOf().
namespace sortie::core {

/// It also remembers the report.
Result<DiskReport> measureDisk(jobs::Context &context, const TargetId &disk, jobs::Asking asking,
                               const std::stop_token &stop);

enum class FetchedOutputs {
    Keep,
    /// The machine's copy of each output goes too, once this computer's has been found to be the same.
    Drop,
};

struct DiskCleaning {
    HoldingList freed;
    DiskReport left;
    Message remark{}; ///< Why outputs that were to be dropped have stayed.
};

/// Frees the caches that no job is using.
Result<DiskCleaning> cleanDisk(jobs::Context &context, const TargetId &disk, FetchedOutputs fetched,
                               const std::stop_token &stop);

/// What FetchedOutputs::Drop would do, for the user to agree to.
Message describeDropping(const DiskReport &report);

} // namespace sortie::core
