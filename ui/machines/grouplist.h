#pragma once

#include "targets/ssh/groups.h"

#include <QWidget>

class QVBoxLayout;

namespace sortie::ui {

/// The targets that the hosts lead to: a card for each group of them, and for each Slurm partition.
class GroupList : public QWidget {
    Q_OBJECT

public:
    explicit GroupList(store::Store store, QWidget *parent = nullptr);

    /// From the store. It hides itself while there is nothing to show.
    void reload();
    /// A group with no name is a new one.
    void edit(const jobs::Group &group);

signals:
    void changed();
    void launchRequested(const QString &target);
    void failed(const sortie::Error &error);

private:
    struct Entry;

    void addGroup(const jobs::Group &group);
    void addCard(const Entry &entry, QWidget *more);

    store::Store m_store;
    QVBoxLayout *m_column;
};

} // namespace sortie::ui
