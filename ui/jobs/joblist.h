#pragma once

#include <QWidget>

class QListView;
class QSortFilterProxyModel;
class QLineEdit;

namespace sortie::app {
class Tracker;
}

namespace sortie::ui {

class JobModel;

/// The jobs, with a search field and a choice of order. Several can be selected.
class JobList : public QWidget {
    Q_OBJECT

public:
    explicit JobList(const app::Tracker &tracker, QWidget *parent = nullptr);

    [[nodiscard]] QStringList selectedIds() const { return m_selected; }
    /// With none of them in the list, the first job is selected.
    void select(const QStringList &ids);
    void clearSelection();
    /// For the times, which pass without any news.
    void repaintRows();

signals:
    void selectionChanged();

private:
    QWidget *makeSortButton();
    void readSelection();

    JobModel *m_model;
    QSortFilterProxyModel *m_sorted;
    QLineEdit *m_search;
    QListView *m_view;
    QStringList m_selected;
};

} // namespace sortie::ui
