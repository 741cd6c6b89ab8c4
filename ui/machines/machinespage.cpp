#include "machines/machinespage.h"

#include "machines/clusterlist.h"
#include "machines/grouplist.h"
#include "machines/hostdialog.h"
#include "machines/machinecard.h"
#include "machines/rentedlist.h"
#include "targets/ssh/hosts.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/emptystate.h"
#include "widgets/scroller.h"

#include <QBoxLayout>
#include <QPushButton>

namespace sortie::ui {

/// A name from ~/.ssh/config needs no adding, so it counts once Sortie has been there.
static QList<store::Host> hostsInUse(const core::KnownMachines &known)
{
    QList<store::Host> hosts = known.hosts;
    for (const QString &alias : jobs::unaddedAliases(known.hosts)) {
        if (known.facts.contains(alias))
            hosts.append({alias, alias});
    }
    return hosts;
}

MachinesPage::MachinesPage(core::Tracker &tracker, QWidget *parent)
    : Page(tr("Machines"), parent), m_tracker(tracker), m_rented(new RentedList(tracker)),
      m_clusters(new ClusterList(tracker)), m_groups(new GroupList(tracker, this)), m_column(new QVBoxLayout)
{
    QPushButton *add = makeButton(tr("Add SSH Host…"), "addHost", "plus");
    connect(add, &QPushButton::clicked, this, [this] { editHost({}); });
    QPushButton *group = makeButton(tr("Make Group…"), "addGroup", "group");
    group->setToolTip(tr("Train on several hosts at once"));
    connect(group, &QPushButton::clicked, m_groups, [this] { m_groups->edit({}); });
    addHeaderWidget(group);
    addHeaderWidget(add);
    setBody(makeScroller(makeWidget(makeVBox({m_rented, m_groups, m_clusters, {m_column, 1}}))));

    connect(m_clusters, &ClusterList::consoleRequested, this, &MachinesPage::consoleRequested);
    connect(m_clusters, &ClusterList::launchRequested, this, &MachinesPage::launchRequested);
    connect(m_groups, &GroupList::launchRequested, this, &MachinesPage::launchRequested);
    connect(m_groups, &GroupList::failed, banner(), &Banner::showError);
    connect(m_rented, &RentedList::consoleRequested, this, &MachinesPage::consoleRequested);
    connect(m_rented, &RentedList::launchRequested, this, &MachinesPage::launchRequested);
    connect(m_rented, &RentedList::presenceChanged, this, &MachinesPage::showInvitation);
    connect(m_clusters, &ClusterList::changed, this, &MachinesPage::showInvitation);
    connect(&tracker, &core::Tracker::ownMachinesChanged, this, &MachinesPage::showChanges);
    connect(&tracker, &core::Tracker::listChanged, this, &MachinesPage::countJobs);
    connect(&tracker, &core::Tracker::ended, this, &MachinesPage::countJobs);
}

void MachinesPage::showEvent(QShowEvent * /*event*/)
{
    m_rented->takeInventory(banner());
    m_clusters->reload();
    rebuild();
    showChanges();
}

void MachinesPage::showChanges()
{
    const core::KnownMachines &known = m_tracker.ownMachines();
    if (isVisible() && hostsInUse(known) != m_hosts)
        rebuild();
    for (MachineCard *card : std::as_const(m_cards))
        card->setFacts(known.factsOf(card->target()));
    if (!known.damage.isEmpty())
        banner()->showError(known.damage.first());
}

void MachinesPage::rebuild()
{
    m_hosts = hostsInUse(m_tracker.ownMachines());
    m_cards.clear();
    discardWidgets(m_column);
    addCard({jobs::localTarget});
    m_cards.first()->check(jobs::Asking::Never);
    for (const store::Host &host : std::as_const(m_hosts))
        addCard(host);
    m_invitation = makeInvitation();
    addItems(m_column, {{m_invitation, 1}, Stretch{}});
    showInvitation();
    countJobs();
}

void MachinesPage::addCard(const store::Host &host)
{
    auto *card = new MachineCard(m_tracker.context(), host);
    connect(card, &MachineCard::launchRequested, this, [this, host] { emit launchRequested(host.name); });
    connect(card, &MachineCard::consoleRequested, this, [this, host] { emit consoleRequested(host.name); });
    connect(card, &MachineCard::editRequested, this, [this, host] { editHost(host); });
    connect(
        card, &MachineCard::removeRequested, this, [this, host] { removeHost(host.name); },
        Qt::QueuedConnection);
    m_cards.append(card);
    m_column->addWidget(card);
}

QWidget *MachinesPage::makeInvitation()
{
    const QStringList aliases = jobs::unaddedAliases(m_hosts);
    const QString fromConfig =
        aliases.isEmpty() ? QString()
                          : ' ' + tr("Your ~/.ssh/config names %1.").arg(aliases.mid(0, 5).join(", "));
    auto *empty = new EmptyState(
        "machines", tr("Train on a GPU machine"),
        tr("Rent one by the hour, or add a workstation, lab server or Slurm login node that you can reach with ssh. Clusters in your kubeconfig appear here by themselves.") +
            fromConfig);
    QPushButton *add = makeButton(tr("Add SSH Host…"), "addFirstHost", "plus");
    connect(add, &QPushButton::clicked, this, [this] { editHost({}); });
    QPushButton *rent = makeButton(tr("Find a GPU to Rent"), "findOffers", "offers");
    connect(rent, &QPushButton::clicked, this, &MachinesPage::offersRequested);
    empty->addButton(rent);
    empty->addButton(add);
    return empty;
}

/// Only for someone who has nothing but this computer.
void MachinesPage::showInvitation()
{
    if (m_invitation)
        m_invitation->setVisible(m_cards.size() == 1 && m_rented->isHidden() && m_clusters->isHidden());
}

void MachinesPage::countJobs()
{
    for (MachineCard *card : std::as_const(m_cards)) {
        qsizetype running = 0;
        double lastChange = 0;
        for (const store::Job &job : m_tracker.jobs()) {
            if (jobs::hostOf(job.target) != card->target())
                continue;
            running += job.isFinished() ? 0 : 1;
            lastChange = std::max({lastChange, job.status.startedAt, job.status.endedAt});
        }
        card->setRunningJobs(running);
        if (isVisible())
            card->setLastChange(lastChange);
    }
}

void MachinesPage::editHost(const store::Host &host)
{
    (new HostDialog(m_tracker, host, this))->showModally();
}

void MachinesPage::removeHost(const QString &name)
{
    if (!askToConfirm(
            this, tr("Remove %1?").arg(name),
            tr("Sortie forgets its address, host key and password. Nothing on the machine is touched: jobs that are running there go on."),
            tr("Remove")))
        return;
    m_removing.run(
        [context = m_tracker.context(), name](std::stop_token) { return jobs::removeHost(*context, name); },
        [this](const Result<void> &removed) {
            if (!removed)
                banner()->showError(removed.error());
        });
}

} // namespace sortie::ui
