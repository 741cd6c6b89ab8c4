#pragma once

#include "store/records.h"

namespace sortie::jobs {

/// Reads this computer's copies of the logs of a job's nodes as one, in the order of their times, with the
/// rank before each line. The copies may go on growing.
class MergedLog {
public:
    /// A single log is passed on as it is, without its marks of time. The first `shown` bytes of the first
    /// are left out.
    explicit MergedLog(const std::vector<std::string> &paths, std::uint64_t shown = 0);
    /// All of a leader's ranks, or any other job alone.
    static MergedLog of(const store::Job &job, std::uint64_t shown = 0);

    /// The next piece, or nothing for now. Unless `isLast`, an unfinished line waits a moment for its end.
    std::string read(bool isLast);

private:
    struct Source {
        std::string path;
        std::string label;
        std::uint64_t offset = 0;
        std::string buffer;
        std::size_t used = 0; ///< Of the buffer.
        double time = 0;      ///< Of the last mark.
        double heldSince = 0;
        bool isDrained = false; ///< In this read().
        std::string row;        ///< What its unfinished line shows.
        bool isRedrawn = false; ///< That line has had a carriage return, as a progress bar's has.
        bool hasReturned = false;

        bool fill();
        /// The bytes up to the next end of a line.
        std::string_view peek(bool isLast, bool isAlone);
    };

    void write(Source &source, std::string_view piece, std::string &out);

    std::vector<Source> m_sources;
    const Source *m_open = nullptr; ///< Whose unfinished line the output ends in.
};

} // namespace sortie::jobs
