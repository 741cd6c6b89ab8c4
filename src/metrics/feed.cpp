#include "metrics/feed.h"

#include "base/phrase.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "platform/filestatus.h"

namespace sortie::metrics {
namespace {

constexpr std::size_t pieceBytes = 512 * kibibyte;

} // namespace

Result<void> Feed::identify()
{
    SORTIE_LET(file, openFile(m_path, OpenMode::Read));
    const FileStatus status = fileStatus(file.get());
    if (!status.isFolder() && !status.isFile())
        return Error{ErrorCode::BadInput,
                     phrase("%1 is not a file or a folder. Save the log to a file first.", m_path)};
    const std::string head = readAt(file.get(), 0, 4).valueOr({});
    if (isJournal(head) || fileNameOf(m_path) == "metrics.bin")
        m_decoder.emplace();
    else if (status.isFolder() || head.size() == 4)
        m_watcher = std::make_unique<Watcher>(m_path);
    return {};
}

Result<bool> Feed::readJournal(const BatchSink &sink)
{
    SORTIE_LET(file, openFile(m_path, OpenMode::Read));
    if (fileSize(m_path) < m_offset) {
        m_offset = 0;
        m_decoder.emplace();
        sink({.replacesEarlier = true});
    }
    SORTIE_LET(bytes, readAt(file.get(), m_offset, pieceBytes));
    m_offset += bytes.size();
    SORTIE_TRY(m_decoder->feed(bytes, sink));
    return bytes.size() == pieceBytes;
}

Result<bool> Feed::readSome(const BatchSink &sink)
{
    if (!pathExists(m_path))
        return false;
    if (!m_watcher && !m_decoder)
        SORTIE_TRY(identify());
    if (m_decoder)
        return readJournal(sink);
    if (!m_watcher)
        return false;
    if (const Batch batch = m_watcher->poll(); !batch.empty())
        sink(batch);
    return m_watcher->hasMore();
}

Result<void> Feed::readToEnd(const BatchSink &sink)
{
    if (!pathExists(m_path))
        return Error{ErrorCode::BadInput, phrase("There is no file or folder %1. Check the path.", m_path)};
    SORTIE_TRY(identify());
    if (m_watcher)
        m_watcher->finish(sink);
    for (bool hasMore = bool(m_decoder); hasMore;) {
        SORTIE_LET(more, readJournal(sink));
        hasMore = more;
    }
    return {};
}

} // namespace sortie::metrics
