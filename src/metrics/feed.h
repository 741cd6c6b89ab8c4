#pragma once

#include "metrics/journal.h"
#include "metrics/watcher.h"

#include <cstdint>

namespace sortie::metrics {

/// The batches of a journal, a log file or a run folder, whichever the path proves to be.
class Feed {
public:
    explicit Feed(std::string path) : m_path(std::move(path)) {}

    /// Reads a piece of what is new, and returns whether more is waiting. The path need not exist yet.
    Result<bool> readSome(const BatchSink &sink);
    /// For a run that has ended.
    Result<void> readToEnd(const BatchSink &sink);

    /// Whether the path has proved to be a trainer's log or folder, whose changes only polling finds.
    [[nodiscard]] bool needsPolling() const { return bool(m_watcher); }

private:
    Result<void> identify();
    Result<bool> readJournal(const BatchSink &sink);

    std::string m_path;
    std::unique_ptr<Watcher> m_watcher;
    std::optional<Decoder> m_decoder;
    std::uint64_t m_offset = 0;
};

} // namespace sortie::metrics
