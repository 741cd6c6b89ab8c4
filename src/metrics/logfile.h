#pragma once

#include "metrics/collector.h"
#include "platform/fd.h"

namespace sortie::metrics {

/// Follows one file as it grows, and starts again when it is replaced or rewritten.
class LogFile {
public:
    struct Options {
        std::string path;
        std::string shownPath;
        Format format = Format::None;
        bool isCertain = false; ///< It was named as a log, so it may be a link and need not look like one.
        /// What was written before this time, by the file clock, is an earlier run's.
        std::int64_t since = 0;
    };

    LogFile(Options options, Log &log);

    /// Reads a piece of what is new, and returns its size: 0 when there is nothing.
    std::size_t readSome();
    /// Reads a last record that lacks its end. Should the file grow after all, it is read again.
    void finish();
    [[nodiscard]] double secondsStill() const;

    /// Whether it has been written in this run and may be a log.
    [[nodiscard]] bool isLive() const { return m_reader && !m_reader->gaveUp(); }
    [[nodiscard]] const Options &options() const { return m_options; }

private:
    struct Version {
        std::uint64_t inode = 0;
        std::uint64_t size = 0;
        std::int64_t modified = 0;
        bool operator==(const Version &) const = default;
    };

    [[nodiscard]] std::optional<Version> currentVersion() const;
    [[nodiscard]] Result<Fd> open() const;
    void start(int fd, const Version &version);

    Options m_options;
    Log &m_log;
    std::unique_ptr<Reader> m_reader;
    bool m_isFinished = false;
    Version m_seen;
    std::uint64_t m_offset = 0;
    std::uint64_t m_earlierBytes = 0;
    /// Of the bytes before m_offset, or before m_earlierBytes until it is read.
    std::size_t m_fingerprint = 0;
};

} // namespace sortie::metrics
