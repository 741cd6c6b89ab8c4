#pragma once

#include "workflows/tracking/tracker.h"

#include <QWidget>

class QMenu;
class QVBoxLayout;

namespace sortie::ui {

/// The targets that the hosts lead to: a card for each group of them, and for each Slurm partition.
/// It takes no room while there are none.
class GroupList : public QWidget {
    Q_OBJECT

public:
    GroupList(const core::Tracker &tracker, QWidget *parent);

    /// A group with no name is a new one.
    void edit(const jobs::Group &group);

signals:
    void launchRequested(const QString &target);
    void failed(const sortie::Error &error);

private:
    struct Entry;

    void showTargets();
    /// Its menu begins with the storage of each of the hosts.
    std::pair<QWidget *, QMenu *> makeMoreButton(const QString &objectName, const QStringList &hosts);
    void addGroup(const jobs::Group &group);
    void addCard(const Entry &entry, QWidget *more);

    const core::Tracker &m_tracker;
    QList<jobs::Group> m_groups;
    QList<slurm::LoginNode> m_loginNodes;
    QVBoxLayout *m_column;
};

} // namespace sortie::ui
