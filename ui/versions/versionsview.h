#pragma once

#include "versions/addweightsdialog.h"
#include "versions/versionlist.h"

#include <QStackedWidget>

class QLabel;

namespace sortie::ui {

class ComparisonTable;

/// The Versions tab of Results: the list, and one version's facts or several compared.
class VersionsView : public QStackedWidget {
    Q_OBJECT

public:
    /// How its operations end is said in `messages`.
    VersionsView(core::Tracker &tracker, Banner *messages);

    /// For the page's header.
    [[nodiscard]] QWidget *addButton() const;
    /// Where added weights are suggested to go.
    void setOpenProject(const QString &name, const QString &specPath) { m_openProject = {name, specPath}; }
    void showVersion(const QString &id) { m_list->select(id); }
    /// Copies the selected versions, each to a new folder below this one.
    void exportTo(const QString &folder);

signals:
    /// `id` is that of the job or the version.
    void openRequested(const QString &weights, const QString &id);
    void deployRequested(const QString &id);
    void jobRequested(const QString &id);

protected:
    void showEvent(QShowEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeEmptyState();
    QWidget *makeDetail();
    QWidget *makeSummary();
    QWidget *makeMoreButton();
    [[nodiscard]] QList<versions::Version> selectedVersions() const;
    [[nodiscard]] QString selectedId() const;
    [[nodiscard]] QString selectedWeights() const;
    void showSelection();
    void showMade(const QList<versions::Version> &shown);
    void showUnmade(const VersionEntry &entry);
    void addWeights(const QString &path);
    void confirmRemoval();
    void registerLeftOvers();

    core::Tracker &m_tracker;
    Banner *m_messages;
    AddWeightsDialog::Project m_openProject;
    VersionList *m_list;
    QLabel *m_name;
    QLabel *m_facts;
    QPushButton *m_add;
    QPushButton *m_open;
    QPushButton *m_tag;
    QPushButton *m_job;
    QPushButton *m_deploy;
    QWidget *m_more = nullptr;
    QAction *m_showJob = nullptr;
    QAction *m_showFiles = nullptr;
    Banner *m_reason;
    ComparisonTable *m_table;
    QWidget *m_tableCard = nullptr;
    QSet<QString> m_triedJobs;
    Background m_registering;
};

} // namespace sortie::ui
