#pragma once

#include "app/tracker.h"

#include <QAbstractListModel>

namespace sortie::ui {

/// The tracker's jobs, newest first, with a role for each order that they can be sorted in.
class JobModel : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role {
        IdRole = Qt::UserRole,
        SearchRole,
        NewestRole,
        NameRole,
        StateRole,
        LongestRole,
        MachineRole
    };

    JobModel(const app::Tracker &tracker, QObject *parent);

    [[nodiscard]] int rowCount(const QModelIndex &parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QModelIndex indexOf(const QString &id) const;

private:
    const app::Tracker &m_tracker;
};

} // namespace sortie::ui
