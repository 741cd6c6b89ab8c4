#pragma once

#include "models/collection.h"
#include "support/background.h"

namespace sortie::ui {

class ModelSession;

/// Where the session's images and labels came from. Lists them in the background, and lists them again for
/// another split, or for files that were edited.
class ImageSources : public QObject {
    Q_OBJECT

public:
    /// The paths that were added together, oldest first. Later labels replace earlier ones.
    using Groups = QList<QStringList>;
    using Finder = std::function<QStringList(std::stop_token)>;

    ImageSources(ModelSession *session, QObject *parent);

    void add(const QStringList &paths);
    /// Replaces the images with those at the paths that `find` gives, unless it gives none.
    void replaceWith(const Finder &find);
    /// Paths that are gone are passed over.
    void restore(const Groups &groups, const QString &split);
    void setSplit(const QString &split);
    /// Changes the session only if a file has changed.
    void reload();
    void removeBelow(const QString &folder);
    void cancel();

    [[nodiscard]] const Groups &groups() const { return m_groups; }
    [[nodiscard]] const models::SplitChoice &choice() const { return m_choice; }
    [[nodiscard]] bool isListing() const { return m_listing.isRunning(); }
    /// Whether it only looks for changes, which needs no progress bar.
    [[nodiscard]] bool isReloading() const { return isListing() && m_isReloading; }

signals:
    void listingChanged();
    /// The groups or the split.
    void changed();
    void warned(const QStringList &warnings);
    void failed(const sortie::Error &error);

private:
    void listAgain(const Groups &groups, const QString &split, bool isReload);
    void setOrigin(const Groups &groups, const models::SplitChoice &choice);

    ModelSession *m_session;
    Groups m_groups;
    models::SplitChoice m_choice;
    QStringList m_pathsBeingAdded;
    QStringList m_warnings; ///< Those of the last listing, which a reload does not repeat.
    bool m_isReloading = false;
    Background m_listing;
};

} // namespace sortie::ui
