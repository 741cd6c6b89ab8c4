#pragma once

#include <QWidget>

class QListView;
class QLineEdit;
class QMenu;

namespace sortie::core {
class Tracker;
}

namespace sortie::ui {

class JobModel;

/// The jobs and sweeps, with a search field and a choice of order. Several can be selected.
class JobList : public QWidget {
    Q_OBJECT

public:
    explicit JobList(const core::Tracker &tracker, QWidget *parent = nullptr);

    [[nodiscard]] bool isEmpty() const;
    /// Of jobs and of sweeps.
    [[nodiscard]] QStringList selectedIds() const { return m_selected; }
    [[nodiscard]] QString currentId() const;
    /// Opens on a job, which is then the current one.
    [[nodiscard]] QMenu *contextMenu() const { return m_menu; }
    /// With none of them in the list, the first job is selected.
    void select(const QStringList &ids);
    void clearSelection();
    /// For the times, which pass without any update.
    void repaintRows();

signals:
    void selectionChanged();

private:
    QWidget *makeSortButton();
    void openSweep(bool open);
    void showSelection(const QStringList &ids, bool orFirst);
    void readSelection();

    JobModel *m_model;
    QLineEdit *m_search;
    QListView *m_view;
    QMenu *m_menu;
    QStringList m_selected;
    bool m_isRearranging = false;
    bool m_wasCleared = false; ///< On purpose, so that a new job is not selected by itself.
};

} // namespace sortie::ui
