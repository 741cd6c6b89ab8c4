#pragma once

#include "widgets/page.h"
#include "workflows/tracking/tracker.h"

namespace sortie::ui {

class GroupList;
class ClusterList;
class MachineCard;
class RentedList;

/// The rented machines, this computer and the SSH hosts.
class MachinesPage : public Page {
    Q_OBJECT

public:
    explicit MachinesPage(core::Tracker &tracker, QWidget *parent = nullptr);

signals:
    void offersRequested();
    void launchRequested(const QString &target);
    void consoleRequested(const QString &target);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void showChanges();
    void rebuild();
    void addCard(const store::Host &host);
    QWidget *makeInvitation();
    void showInvitation();
    void countJobs();
    void editHost(const store::Host &host);
    void removeHost(const QString &name);

    core::Tracker &m_tracker;
    RentedList *m_rented;
    ClusterList *m_clusters;
    GroupList *m_groups;
    QVBoxLayout *m_column;
    QList<store::Host> m_hosts; ///< Those that have cards.
    QList<MachineCard *> m_cards;
    QWidget *m_invitation = nullptr;
    Background m_removing;
};

} // namespace sortie::ui
