#include "log/logdocument.h"

#include "log/logindex.h"

#include <algorithm>

namespace sortie::ui {

namespace {

/// Lines kept above and below the view, so that scrolling seldom waits.
constexpr qint64 spareLines = 150;
constexpr qsizetype maxCopiedCharacters = 32'000'000;

char32_t folded(char32_t character)
{
    if (character < 0x80)
        return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
    return character == Cell::rightHalf ? character : QChar::toCaseFolded(character);
}

void findMatches(qint64 number, const CellLine &line, const std::u32string &needle,
                 std::vector<CellRange> &matches)
{
    for (std::size_t begin = 0; begin + needle.size() <= line.size(); ++begin) {
        std::size_t end = begin;
        std::size_t matched = 0;
        while (matched < needle.size() && end < line.size() &&
               folded(line[end].character) == needle[matched]) {
            ++matched;
            end += end + 1 < line.size() && line[end + 1].character == Cell::rightHalf ? 2 : 1;
        }
        if (matched == needle.size()) {
            matches.push_back({{number, int(begin)}, {number, int(end)}});
            begin = end - 1;
        }
    }
}

} // namespace

struct LogDocument::Step {
    Request request;
    Result<void> outcome;
    int generation = 0;
    qint64 lineCount = 0;
    double shareRead = 0;
    qint64 firstLine = 0;
    std::vector<CellLine> lines;
    std::vector<CellRange> matches;
    qint64 searchedTo = 0;
    qint64 firstLiveLine = 0;
    QString text;
};

class LogDocument::Worker {
public:
    explicit Worker(const QString &path) : m_index(path.toStdString()) {}

    Step run(const Request &request)
    {
        Step step{request, m_index.advance(), m_index.generation(), m_index.lineCount(), m_index.shareRead()};
        step.firstLiveLine = m_index.firstLiveLine();
        const qint64 top = request.atEnd ? step.lineCount - request.rows : request.top;
        step.firstLine = std::max<qint64>(0, top - spareLines);
        m_index.forEachLine(step.firstLine, top + request.rows + spareLines,
                            [&](qint64, const CellLine &line) {
                                step.lines.push_back(line);
                                return true;
                            });
        if (!request.needle.isEmpty())
            search(step);
        if (const auto &range = request.fetch) {
            m_index.forEachLine(range->begin.line, range->end.line + 1,
                                [&](qint64 number, const CellLine &line) {
                                    step.text += range->textIn(number, line);
                                    return step.text.size() < maxCopiedCharacters;
                                });
        }
        return step;
    }

private:
    void search(Step &step) const
    {
        std::u32string needle = step.request.needle.toStdU32String();
        std::ranges::transform(needle, needle.begin(), folded);
        step.searchedTo = m_index.endOfStretch(step.request.searchFrom);
        m_index.forEachLine(step.request.searchFrom, step.searchedTo,
                            [&](qint64 number, const CellLine &line) {
                                findMatches(number, line, needle, step.matches);
                                return step.matches.size() < maxMatches;
                            });
    }

    LogIndex m_index;
};

LogDocument::LogDocument(const QString &path) : m_worker(std::make_shared<Worker>(path)), m_watch(path)
{
    connect(&m_watch, &FileWatch::changed, this, &LogDocument::refresh);
    refresh();
}

void LogDocument::refresh()
{
    m_isStale = m_background.isRunning();
    if (m_isStale)
        return;
    Request request = m_request;
    if (m_matches.size() >= maxMatches)
        request.needle.clear();
    m_request.fetch.reset();
    m_background.run([worker = m_worker, request](std::stop_token) { return worker->run(request); },
                     [this](Step step) { apply(std::move(step)); });
}

void LogDocument::apply(Step step)
{
    m_error = step.outcome ? std::nullopt : std::optional(step.outcome.error());
    m_lineCount = step.lineCount;
    m_shareRead = step.outcome ? step.shareRead : 1;
    m_firstLine = step.firstLine;
    m_lines = std::move(step.lines);

    const Request &asked = step.request;
    if (std::exchange(m_generation, step.generation) != step.generation) {
        search(m_request.needle);
    } else if (!asked.needle.isEmpty() && asked.needle == m_request.needle &&
               asked.searchFrom == m_request.searchFrom) {
        // Lines that may still change are searched again each time.
        while (!m_matches.empty() && m_matches.back().begin.line >= asked.searchFrom)
            m_matches.pop_back();
        step.matches.resize(std::min(step.matches.size(), maxMatches - m_matches.size()));
        m_matches.insert(m_matches.end(), step.matches.begin(), step.matches.end());
        const bool isAtEnd = step.searchedTo >= m_lineCount;
        m_request.searchFrom = isAtEnd ? std::min(step.searchedTo, step.firstLiveLine) : step.searchedTo;
        m_isSearching = m_matches.size() < maxMatches && (!isAtEnd || m_shareRead < 1);
    }
    if (m_isStale || m_shareRead < 1 || m_isSearching)
        refresh();
    if (asked.fetch)
        emit textFetched(step.text, step.text.size() < maxCopiedCharacters);
    emit changed();
}

void LogDocument::show(qint64 top, int rows, bool atEnd)
{
    m_request.top = top;
    m_request.rows = rows;
    m_request.atEnd = atEnd;
    const qint64 first = std::max<qint64>(0, top - spareLines / 3);
    const qint64 end = std::min(m_lineCount, top + rows + spareLines / 3);
    const bool isAtHand = first >= m_firstLine && end <= m_firstLine + qint64(m_lines.size());
    // Only a move is worth another try, or a file that cannot be read would be asked without end.
    if (const std::pair view(top, rows); !isAtHand && std::exchange(m_lastMiss, view) != view)
        refresh();
    else if (isAtHand)
        m_lastMiss = {-1, 0};
}

void LogDocument::search(const QString &text)
{
    m_request.needle = text;
    m_request.searchFrom = 0;
    m_matches = {};
    m_isSearching = !text.isEmpty();
    refresh();
}

void LogDocument::fetchText(const CellRange &range)
{
    m_request.fetch = range;
    refresh();
}

const CellLine &LogDocument::line(qint64 number) const
{
    static const CellLine missing;
    const qint64 index = number - m_firstLine;
    return index >= 0 && index < qint64(m_lines.size()) ? m_lines[index] : missing;
}

} // namespace sortie::ui
