#pragma once

#include "metrics/store.h"
#include "support/background.h"
#include "widgets/filewatch.h"

namespace sortie::metrics {
class Feed;
}

namespace sortie::ui {

/// Loads and follows one run. A worker reads it in pieces, each small enough to add between two frames.
class RunLoader : public QObject {
    Q_OBJECT

public:
    explicit RunLoader(const QString &path);

    void refresh();

    [[nodiscard]] const QString &path() const { return m_path; }
    [[nodiscard]] const metrics::Store &store() const { return m_store; }
    /// Until all that was there at the start has been read.
    [[nodiscard]] bool isLoading() const { return m_isLoading; }
    [[nodiscard]] bool isForeign() const { return m_isForeign; }
    [[nodiscard]] const std::optional<Error> &error() const { return m_error; }

signals:
    void changed();
    /// The store's series are about to go, and pointers to them must be dropped now.
    void aboutToReplace();

private:
    struct Piece;
    void add(const Piece &piece);

    QString m_path;
    std::shared_ptr<metrics::Feed> m_feed;
    metrics::Store m_store;
    std::optional<Error> m_error;
    FileWatch m_watch;
    QTimer m_poll;
    Background m_background;
    bool m_isLoading = true;
    bool m_isForeign = false;
    bool m_isStale = false;
};

} // namespace sortie::ui
