#pragma once

#include "log/logscreen.h"
#include "platform/fd.h"

#include <deque>
#include <map>

namespace sortie::ui {

/// Gives any line of a growing log without holding the log. It reads the file once, noting the screen's state
/// at the start of each block, and replays a block when its lines are asked for. Not thread-safe.
class LogIndex {
public:
    /// Returns whether to go on.
    using Visit = std::function<bool(qint64 number, const CellLine &line)>;

    explicit LogIndex(std::string path);
    Q_DISABLE_COPY_MOVE(LogIndex)
    ~LogIndex() = default;

    /// Reads a few megabytes of what is new. A file that is missing is empty.
    Result<void> advance();
    void forEachLine(qint64 first, qint64 end, const Visit &visit) const;

    /// Leaves out the empty line that the cursor waits in.
    [[nodiscard]] qint64 lineCount() const;
    /// Lines before this one can no longer change.
    [[nodiscard]] qint64 firstLiveLine() const { return m_screen.firstLiveLine(); }
    /// The end of a run of lines that is quick to visit.
    [[nodiscard]] qint64 endOfStretch(qint64 first) const;
    [[nodiscard]] double shareRead() const
    {
        return m_size > m_offset ? double(m_offset) / double(m_size) : 1;
    }
    /// Counts the times that the file was replaced or cut short.
    [[nodiscard]] int generation() const { return m_generation; }

private:
    struct Block {
        std::uint64_t offset = 0;
        LogScreen::State state;
    };

    LogScreen makeScreen();
    [[nodiscard]] std::size_t blockOf(qint64 line) const;
    bool replay(std::size_t block, qint64 first, qint64 end, const Visit &visit) const;

    std::string m_path;
    Fd m_file;
    std::uint64_t m_inode = 0;
    std::uint64_t m_size = 0;
    std::uint64_t m_offset = 0;
    int m_generation = 0;
    LogScreen m_screen;
    std::deque<Block> m_blocks;
    /// The lines that one block alone does not give, such as a progress bar that was redrawn for an hour.
    std::map<qint64, CellLine> m_straddlers;
    std::size_t m_straddlerCells = 0;
};

} // namespace sortie::ui
