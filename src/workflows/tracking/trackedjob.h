#pragma once

#include "store/records.h"

namespace sortie::core {

/// A job, and what this process is doing about it.
struct TrackedJob : store::Job {
    enum class Transfer { None, Upload, Download };

    Transfer transfer = Transfer::None;
    std::uint64_t bytesDone = 0;
    std::uint64_t bytesTotal = 0;
    bool cancelling = false;
    std::optional<Error> problem; ///< Why it cannot be followed or fetched just now.
};

} // namespace sortie::core
