#include "jobs/mergedlog.h"

#include "base/textutil.h"
#include "platform/fd.h"
#include "protocol/ranks.h"
#include "protocol/timemarks.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace protocol;

namespace {

constexpr std::size_t blockSize = 256 * kibibyte;
constexpr std::size_t longestMark = 32;
constexpr double secondsForLineEnd = 0.5;

/// A move up would land on another node's line.
std::string withoutMovesUp(std::string_view text)
{
    std::string kept;
    for (std::size_t at = 0; (at = text.find("\x1b[")) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789", at + 2), text.size() - 1);
        kept += text.substr(0, text[end] == 'A' || text[end] == 'F' ? at : end + 1);
        text.remove_prefix(end + 1);
    }
    return kept += text;
}

} // namespace

MergedLog::MergedLog(const std::vector<std::string> &paths, std::uint64_t shown)
{
    m_sources.reserve(paths.size());
    for (const std::string &path : paths)
        m_sources.push_back({path, "[" + std::to_string(m_sources.size()) + "] ", std::exchange(shown, 0)});
}

MergedLog MergedLog::of(const store::Job &job, std::uint64_t shown)
{
    std::vector<std::string> paths(job.isFollower() ? 1 : job.request.node.count);
    for (std::size_t rank = 0; rank < paths.size(); ++rank)
        paths[rank] = journalPath(toQt(idOfRank(job.id.toStdString(), int(rank))), OutputFile).toStdString();
    return MergedLog(paths, shown);
}

bool MergedLog::Source::fill()
{
    const Result<Fd> file = isDrained ? Error{} : openFile(path, OpenMode::Read);
    const std::string bytes = file ? readAt(file->get(), offset, blockSize).valueOr({}) : "";
    isDrained = bytes.empty();
    if (isDrained)
        return false;
    buffer.erase(0, std::exchange(used, 0));
    buffer += bytes;
    offset += bytes.size();
    return true;
}

std::string_view MergedLog::Source::peek(bool isLast, bool isAlone)
{
    for (;;) {
        const std::string_view rest = std::string_view(buffer).substr(used);
        const std::size_t markEnd = rest.substr(0, longestMark).find(timeMarkEnd);
        if (rest.starts_with(timeMarkStart) && markEnd != std::string_view::npos) {
            time = leadingNumber(rest.substr(timeMarkStart.size(), markEnd - timeMarkStart.size()))
                       .value_or(time);
            used += markEnd + 1;
            continue;
        }
        const auto end = std::ranges::find_if(rest, [](char byte) { return byte == '\n' || byte == '\r'; });
        if (end != rest.end() || rest.size() >= blockSize) {
            heldSince = 0;
            return rest.substr(0, end - rest.begin() + 1);
        }
        if (fill())
            continue;
        const bool isHalfAMark =
            rest.size() < longestMark && timeMarkStart.starts_with(rest.substr(0, timeMarkStart.size()));
        if (rest.empty() || (isHalfAMark && !isLast))
            return {};
        heldSince = heldSince > 0 ? heldSince : unixTime();
        return !isLast && !isAlone && !isRedrawn && unixTime() - heldSince < secondsForLineEnd ? "" : rest;
    }
}

std::string MergedLog::read(bool isLast)
{
    const bool isAlone = m_sources.size() == 1;
    for (Source &source : m_sources)
        source.isDrained = false;
    std::string out;
    while (out.size() < blockSize) {
        Source *earliest = nullptr;
        std::string_view piece;
        for (Source &source : m_sources) {
            const std::string_view next = source.peek(isLast, isAlone);
            if (!next.empty() && (!earliest || source.time < earliest->time)) {
                earliest = &source;
                piece = next;
            }
        }
        if (!earliest)
            break;
        isAlone ? void(out += piece) : write(*earliest, piece, out);
        earliest->used += piece.size();
    }
    return out;
}

void MergedLog::write(Source &source, std::string_view piece, std::string &out)
{
    const char end = piece.back();
    const std::string text =
        withoutMovesUp(piece.substr(0, piece.size() - (end == '\r' || end == '\n' ? 1 : 0)));
    if (!text.empty() && std::exchange(source.hasReturned, false)) {
        source.row.clear();
        out += m_open == &source ? "\r" + source.label : "";
    }
    if (m_open != &source && (!text.empty() || end == '\n')) {
        // A bar gives way, and comes back with its next redraw. Else each redraw would be a line.
        out += !m_open ? "" : m_open->isRedrawn ? "\r\x1b[K" : "\n";
        out += source.label + source.row;
        m_open = &source;
    }
    out += text;
    source.row = source.row.size() + text.size() > kibibyte ? "" : source.row + text;
    if (end == '\r')
        source.isRedrawn = source.hasReturned = true;
    if (end == '\n') {
        out += '\n';
        source.row.clear();
        source.isRedrawn = source.hasReturned = false;
        m_open = nullptr;
    }
}

} // namespace sortie::jobs
