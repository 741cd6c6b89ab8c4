#pragma once

#include "support/background.h"
#include "widgets/dialog.h"
#include "workflows/storage/storage.h"

class QCheckBox;
class QGridLayout;
class QLabel;

namespace sortie::ui {

class StorageBar;
class TonedTree;

/// What Sortie holds on one machine, by kind and by project. Its button frees the caches.
class StorageDialog : public Dialog {
    Q_OBJECT

public:
    /// `target` is no group.
    StorageDialog(std::shared_ptr<jobs::Context> context, const QString &target, QWidget *parent);

    /// Frees the space, and stays open to say how much.
    void accept() override;

signals:
    void measured(const sortie::core::DiskReport &report);

private:
    QWidget *makeOverview();
    void measure(const QString &target);
    void showReport(const core::DiskReport &report);
    void showKinds();
    void showProjects();
    void showAction();
    void showFreed(const core::HoldingList &freed);

    std::shared_ptr<jobs::Context> m_context;
    std::optional<TargetId> m_disk; ///< Absent until it is measured, and where Sortie has no storage.
    core::DiskReport m_report;
    QLabel *m_total;
    QLabel *m_folder;
    QLabel *m_free;
    QLabel *m_size;
    StorageBar *m_bar;
    QGridLayout *m_legend;
    TonedTree *m_projects;
    QCheckBox *m_dropsFetched;
    Background m_working;
};

} // namespace sortie::ui
