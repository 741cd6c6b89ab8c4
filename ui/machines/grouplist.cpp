#include "machines/grouplist.h"

#include "machines/groupdialog.h"
#include "targets/slurm/partitions.h"
#include "targets/slurm/target.h"
#include "theme/icons.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/iconlabel.h"
#include "workflows/tracking/storework.h"

#include <QGridLayout>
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
    : QWidget(parent), m_tracker(tracker), m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins({});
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
    while (const std::unique_ptr<QLayoutItem> item{m_column->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const jobs::Group &group : known.groups)
        addGroup(group);
    for (const auto &[host, sinfo] : known.loginNodes) {
        const slurm::Pools pools = slurm::parsePools(sinfo);
        for (const QString &partition : slurm::partitionsIn(pools))
            addCard({slurm::Target{host, partition}.text(), "queue", host + " / " + partition,
                     tr("Slurm partition"), core::describeNodes(pools, partition),
                     core::describeState(pools, partition)},
                    nullptr);
    }
    setVisible(m_column->count() > 0);
}

void GroupList::edit(const jobs::Group &group)
{
    (new GroupDialog(m_tracker, group, window()))->showModally();
}

void GroupList::addGroup(const jobs::Group &group)
{
    QToolButton *more = makeIconButton("more", tr("More"), "groupMore");
    auto *menu = new QMenu(more);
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
    popUpOnClick(more, menu);
    addCard({group.name, "group", group.name, tr("Group of %n machine(s)", nullptr, int(group.hosts.size())),
             group.hosts.join(", "),
             tr("Set distributed.nodes to %1 to use them all").arg(group.hosts.size())},
            more);
}

void GroupList::addCard(const Entry &entry, QWidget *more)
{
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(theme::space::large);
    grid->setVerticalSpacing(2);
    grid->addWidget(new IconLabel(theme::icon(entry.icon, theme::Color::Accent), 28), 0, 0, 2, 1);
    const auto addText = [grid](const QString &text, theme::Text role, int row, int column) {
        auto *label = new ElidedLabel(role);
        label->setText(text);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(label, row, column);
    };
    addText(entry.name, theme::Text::Heading, 0, 1);
    addText(entry.kind, theme::Text::Caption, 1, 1);
    addText(entry.hardware, theme::Text::Body, 0, 2);
    addText(entry.state, theme::Text::Caption, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 3);

    QPushButton *launch = makeButton(tr("Launch Here…"), "launchHere");
    connect(launch, &QPushButton::clicked, this,
            [this, target = entry.target] { emit launchRequested(target); });
    if (!more) { // It keeps the buttons in line with those of the other cards.
        more = makeIconButton("more", tr("More"), "partitionMore");
        more->setEnabled(false);
    }
    auto *buttons = new QHBoxLayout;
    buttons->setSpacing(theme::space::small);
    buttons->addWidget(launch);
    buttons->addWidget(more);
    grid->addLayout(buttons, 0, 3, 2, 1);

    auto *card = new Card;
    card->setObjectName("machine." + entry.target);
    card->column()->addLayout(grid);
    m_column->addWidget(card);
}

} // namespace sortie::ui
