#pragma once

#include "versions/version.h"
#include "widgets/tonedtree.h"
#include "workflows/tracking/tracker.h"

namespace sortie::ui {

/// A version, or a job that trained a model and made none.
struct VersionEntry {
    enum class Kind { Version, TestFailed, NotDownloaded };

    Kind kind = Kind::Version;
    /// For the other kinds, only the id, project and time.
    versions::Version version;
};

/// The versions by project, newest first. It follows the store.
class VersionList : public TonedTree {
    Q_OBJECT

public:
    explicit VersionList(const core::Tracker &tracker);

    [[nodiscard]] const QList<VersionEntry> &entries() const { return m_entries; }
    /// Oldest first.
    [[nodiscard]] QList<VersionEntry> selected() const;
    /// One that is not listed yet is selected when it comes.
    void select(const QString &id);

signals:
    /// The entries or the selection.
    void changed();

private:
    void refresh();
    void rebuild();
    void addEntry(const VersionEntry &entry, const QString &metric);
    void restoreSelection(const QStringList &ids);

    const core::Tracker &m_tracker;
    QList<VersionEntry> m_entries;
    QList<VersionEntry> m_unmade;
    QMap<QString, versions::Version> m_versions;
    QStringList m_serving; ///< The names of the versions that take traffic.
    QString m_wanted;
    bool m_isRebuilding = false;
};

} // namespace sortie::ui
