#include "charts/runloader.h"

#include "metrics/feed.h"

namespace sortie::ui {

struct RunLoader::Piece {
    std::vector<metrics::Batch> batches;
    Result<bool> hasMore = false;
    bool needsPolling = false;
};

RunLoader::RunLoader(const QString &path)
    : m_path(path), m_feed(std::make_shared<metrics::Feed>(path.toStdString())), m_watch(path)
{
    m_poll.setSingleShot(true);
    m_poll.setInterval(400);
    connect(&m_poll, &QTimer::timeout, this, &RunLoader::refresh);
    connect(&m_watch, &FileWatch::changed, this, &RunLoader::refresh);
    refresh();
}

void RunLoader::refresh()
{
    m_isStale = m_background.isRunning();
    if (m_isStale)
        return;
    m_background.run(
        [feed = m_feed](std::stop_token) {
            Piece piece;
            piece.hasMore =
                feed->readSome([&](const metrics::Batch &batch) { piece.batches.push_back(batch); });
            piece.needsPolling = feed->needsPolling();
            return piece;
        },
        [this](const Piece &piece) { add(piece); });
}

void RunLoader::add(const Piece &piece)
{
    const bool hasMore = piece.hasMore.valueOr(false);
    const bool hasUpdate = !piece.batches.empty() || m_isLoading || m_error || !piece.hasMore;
    if (hasMore || m_isStale)
        refresh();
    else if (piece.needsPolling)
        m_poll.start();

    m_isLoading = m_isLoading && hasMore;
    m_isForeign = piece.needsPolling;
    m_error = piece.hasMore ? std::nullopt : std::optional(piece.hasMore.error());
    for (const metrics::Batch &batch : piece.batches) {
        if (batch.replacesEarlier)
            emit aboutToReplace();
        m_store.add(batch);
    }
    if (hasUpdate)
        emit changed();
}

} // namespace sortie::ui
