#include "log/logindex.h"

#include "base/units.h"
#include "platform/filestatus.h"

#include <algorithm>

namespace sortie::ui {

namespace {

constexpr std::uint64_t blockBytes = 256 * kibibyte;
constexpr int blocksAtOnce = 16;
constexpr std::size_t maxStraddlerCells = 32 * mebibyte / sizeof(Cell);

} // namespace

LogIndex::LogIndex(std::string path) : m_path(std::move(path)), m_screen(makeScreen()), m_blocks(1) {}

LogScreen LogIndex::makeScreen()
{
    return {{}, [this](qint64 number, const LogScreen::Line &line) {
                const bool straddles =
                    line.firstWrite >= 0 && (line.firstWrite != line.block || line.lastWrite != line.block);
                if (straddles && m_straddlerCells < maxStraddlerCells) {
                    m_straddlerCells += line.cells.size() + 4;
                    m_straddlers[number] = line.cells;
                }
            }};
}

Result<void> LogIndex::advance()
{
    const FileStatus status = fileStatus(m_path);
    if (!status)
        return {};
    if (!m_file || status.inode != m_inode || status.size < m_offset) {
        SORTIE_LET(file, openFile(m_path, OpenMode::Read));
        m_generation += m_file ? 1 : 0;
        m_file = std::move(file);
        m_inode = status.inode;
        m_offset = m_straddlerCells = 0;
        m_screen = makeScreen();
        m_blocks.assign(1, {});
        m_straddlers.clear();
    }
    m_size = status.size;
    for (int i = 0; i < blocksAtOnce && m_offset < m_size; ++i) {
        const std::uint64_t room = m_blocks.back().offset + blockBytes - m_offset;
        SORTIE_LET(bytes, readAt(m_file.get(), m_offset, std::min(room, m_size - m_offset)));
        const bool fillsBlock = bytes.size() == room;
        // A block that ends with a line leaves no straddler.
        if (const std::size_t lineEnd = bytes.rfind('\n'); fillsBlock && lineEnd != std::string::npos)
            bytes.resize(lineEnd + 1);
        m_screen.feed(bytes, int(m_blocks.size() - 1));
        m_offset += bytes.size();
        if (fillsBlock)
            m_blocks.push_back({m_offset, m_screen.state()});
    }
    return {};
}

qint64 LogIndex::lineCount() const
{
    const qint64 last = m_screen.state().lastLine;
    return m_screen.liveLine(last).cells.empty() ? last : last + 1;
}

/// A line belongs to the block in which the next one began.
std::size_t LogIndex::blockOf(qint64 line) const
{
    const auto after =
        std::ranges::upper_bound(m_blocks, line, {}, [](const Block &block) { return block.state.lastLine; });
    return std::size_t(after - m_blocks.begin()) - 1;
}

qint64 LogIndex::endOfStretch(qint64 first) const
{
    const std::size_t block = blockOf(first) + blocksAtOnce;
    return block < m_blocks.size() ? m_blocks[block].state.lastLine : lineCount();
}

void LogIndex::forEachLine(qint64 first, qint64 end, const Visit &visit) const
{
    end = std::min(end, lineCount());
    const qint64 finalEnd = std::min(end, firstLiveLine());
    while (first < finalEnd) {
        const std::size_t block = blockOf(first);
        const qint64 stop =
            block + 1 < m_blocks.size() ? std::min(finalEnd, m_blocks[block + 1].state.lastLine) : finalEnd;
        if (!replay(block, std::exchange(first, stop), stop, visit))
            return;
    }
    while (first < end && visit(first, m_screen.liveLine(first).cells))
        ++first;
}

bool LogIndex::replay(std::size_t block, qint64 first, qint64 end, const Visit &visit) const
{
    bool goesOn = true;
    const auto give = [&](qint64 number, const LogScreen::Line &line) {
        if (!goesOn || number < first || number >= end)
            return;
        const auto straddler = m_straddlers.find(number);
        goesOn = visit(number, straddler == m_straddlers.end() ? line.cells : straddler->second);
    };
    const std::uint64_t offset = m_blocks[block].offset;
    const std::uint64_t stop = block + 1 < m_blocks.size() ? m_blocks[block + 1].offset : m_offset;
    LogScreen screen(m_blocks[block].state, give);
    screen.feed(readAt(m_file.get(), offset, stop - offset).valueOr({}));
    for (qint64 number = screen.firstLiveLine(); number <= screen.state().lastLine; ++number)
        give(number, screen.liveLine(number));
    return goesOn;
}

} // namespace sortie::ui
