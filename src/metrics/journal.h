#pragma once

#include "base/result.h"
#include "metrics/batch.h"

#include <string_view>

/// metrics.bin: frames of mark, version, length, checksum and one batch, each readable on its own.
namespace sortie::metrics {

/// The bytes to append to a journal; none for an empty batch. Times are kept to the millisecond.
std::string encode(const Batch &batch);

bool isJournal(std::string_view firstBytes);

class Decoder {
public:
    /// Takes the next bytes, cut anywhere, and gives the batches that they complete. A damaged frame becomes
    /// a warning. Fails only on a newer format.
    Result<void> feed(std::string_view bytes, const BatchSink &sink);

private:
    std::string m_pending;
    bool m_inDamage = false;
};

} // namespace sortie::metrics
