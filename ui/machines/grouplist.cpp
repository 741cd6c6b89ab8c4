#include "machines/grouplist.h"

#include "machines/cardgrid.h"
#include "machines/groupdialog.h"
#include "machines/storagedialog.h"
#include "targets/slurm/partitions.h"
#include "targets/slurm/target.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "workflows/tracking/storework.h"

#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

struct GroupList::Entry {
    QString target;
    QString icon;
    QString name;
    QString kind;
    QString hardware;
    QString state;
};

GroupList::GroupList(const core::Tracker &tracker, QWidget *parent)
    : QWidget(parent), m_tracker(tracker), m_column(setVBox(this, {}))
{
    connect(&tracker, &core::Tracker::ownMachinesChanged, this, &GroupList::showTargets);
    hide();
    showTargets();
}

void GroupList::showTargets()
{
    const core::KnownMachines &known = m_tracker.ownMachines();
    if (known.groups == m_groups && known.loginNodes == m_loginNodes)
        return;
    m_groups = known.groups;
    m_loginNodes = known.loginNodes;
    discardWidgets(m_column);
    for (const jobs::Group &group : known.groups)
        addGroup(group);
    for (const auto &[host, sinfo] : known.loginNodes) {
        const slurm::Pools pools = slurm::parsePools(sinfo);
        for (const QString &partition : slurm::partitionsIn(pools))
            addCard({slurm::Target{host, partition}.text(), "queue", host + " / " + partition,
                     tr("Slurm partition"), core::describeNodes(pools, partition),
                     core::describeState(pools, partition)},
                    makeMoreButton("partitionMore", {host}).first);
    }
    setVisible(m_column->count() > 0);
}

void GroupList::edit(const jobs::Group &group)
{
    (new GroupDialog(m_tracker, group, window()))->showModally();
}

std::pair<QWidget *, QMenu *> GroupList::makeMoreButton(const QString &objectName, const QStringList &hosts)
{
    QToolButton *more = makeIconButton("more", tr("More"), objectName);
    auto *menu = new QMenu(more);
    for (const QString &host : hosts) {
        const QString title = host == jobs::localTarget
                                  ? tr("Storage on This Computer…")
                                  : tr("Storage on %1…").arg(QString(host).replace('&', "&&"));
        menu->addAction(
                title, this,
                [this, host] { (new StorageDialog(m_tracker.context(), host, window()))->showModally(); })
            ->setObjectName("storage." + host);
    }
    popUpOnClick(more, menu);
    return {more, menu};
}

void GroupList::addGroup(const jobs::Group &group)
{
    const auto [more, menu] = makeMoreButton("groupMore", group.hosts);
    menu->addSeparator();
    menu->addAction(tr("Edit…"), this, [this, group] { edit(group); })->setObjectName("editGroup");
    const auto remove = [this, group] {
        auto *removing = new Background(this);
        removing->run(core::withStore(m_tracker.context(), jobs::removeGroup, group.name),
                      [this, removing](const Result<void> &removed) {
                          removing->deleteLater();
                          if (!removed)
                              emit failed(removed.error());
                      });
    };
    menu->addAction(tr("Ungroup"), this, remove)->setObjectName("removeGroup");
    addCard({group.name, "group", group.name, tr("Group of %n machine(s)", nullptr, int(group.hosts.size())),
             group.hosts.join(", "),
             tr("Set distributed.nodes to %1 to use them all").arg(group.hosts.size())},
            more);
}

void GroupList::addCard(const Entry &entry, QWidget *more)
{
    QPushButton *launch = makeButton(tr("Launch Here…"), "launchHere");
    connect(launch, &QPushButton::clicked, this,
            [this, target = entry.target] { emit launchRequested(target); });
    const QList<QLabel *> labels{new ElidedLabel(entry.name, theme::Text::Heading),
                                 new ElidedLabel(entry.kind, theme::Text::Caption),
                                 new ElidedLabel(entry.hardware, theme::Text::Body),
                                 new ElidedLabel(entry.state, theme::Text::Caption)};

    auto *card = new Card;
    card->setObjectName("machine." + entry.target);
    card->column()->addLayout(
        makeCardGrid(entry.icon, labels, {1, 3}, makeHBox({launch, more}, theme::space::small)));
    m_column->addWidget(card);
}

} // namespace sortie::ui
