#pragma once

#include "workflows/tracking/tracker.h"

#include <QAbstractListModel>

namespace sortie::ui {

/// The rows of the job list: jobs and sweeps, and below an open sweep its trials. Followers and services are
/// left out.
class JobModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role { IdRole = Qt::UserRole };
    enum class Order { Newest, Name, State, Machine, Longest };

    JobModel(const core::Tracker &tracker, QObject *parent);

    [[nodiscard]] int rowCount(const QModelIndex &parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QModelIndex indexOf(const QString &id) const;

    [[nodiscard]] const core::Tracker &tracker() const { return m_tracker; }
    /// Null for any other id. It lasts until the sweep changes.
    [[nodiscard]] const core::Sweep *sweep(const QString &id) const;
    [[nodiscard]] bool isOpen(const QString &sweep) const;
    /// Whatever the search.
    [[nodiscard]] bool isEmpty() const { return m_isEmpty; }

    void setOrder(Order order);
    void setSearch(const QString &text);
    void setOpen(const QString &sweep, bool open);
    /// Gives a trial or a service its row.
    void reveal(const QString &id);

signals:
    /// Around any number of insertions and removals.
    void aboutToRearrange();
    void rearranged();

private:
    struct Entry;

    [[nodiscard]] std::vector<Entry> collect();
    void sort(std::vector<Entry> &entries) const;
    [[nodiscard]] QString textOf(const QString &id) const;
    [[nodiscard]] bool matches(const QString &id) const;
    void showChange(const QString &id);
    void rearrange();
    void replaceRows(const QStringList &rows);

    const core::Tracker &m_tracker;
    QStringList m_rows;
    QSet<QString> m_sweepIds;
    QSet<QString> m_open;
    QString m_revealed;
    QString m_search;
    Order m_order = Order::Newest;
    bool m_isEmpty = true;
    mutable QHash<QString, QString> m_texts;
    QTimer m_rearrangeSoon;
};

} // namespace sortie::ui
