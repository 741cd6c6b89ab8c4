#include "machines/groupdialog.h"

#include "targets/ssh/hosts.h"
#include "targets/targets.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "workflows/tracking/storework.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace sortie::ui {

GroupDialog::GroupDialog(const core::Tracker &tracker, const jobs::Group &group, QWidget *parent)
    : Dialog(group.name.isEmpty() ? tr("Make a group") : tr("Edit %1").arg(group.name), tr("Save"), parent),
      m_tracker(tracker), m_name(new QLineEdit(group.name)), m_hosts(new QListWidget)
{
    setObjectName("groupDialog");
    m_name->setObjectName("groupName");
    m_name->setEnabled(group.name.isEmpty());
    setNames(m_hosts, "groupHosts", tr("Machines"));
    m_hosts->setFrameShape(QFrame::NoFrame);
    m_hosts->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_hosts->setDragDropMode(QAbstractItemView::InternalMove);
    m_hosts->setSpacing(2);
    listHosts(group.hosts);

    auto *form = new QFormLayout;
    form->setHorizontalSpacing(theme::space::large);
    form->addRow(tr("Name"), m_name);
    column()->addWidget(makeParagraph(tr(
        "A job on a group runs a node on each machine, up to distributed.nodes. The machines need a network in "
        "common. The first one has rank 0; drag another up to change that.")));
    addItems(column(), {form, {Card::around(m_hosts), 1}});

    const auto update = [this] {
        actionButton()->setEnabled(chosenHosts().size() > 1 && !m_name->text().trimmed().isEmpty());
    };
    connect(m_name, &QLineEdit::textChanged, this, update);
    connect(m_hosts, &QListWidget::itemChanged, this, update);
    update();
    m_name->setFocus();
}

void GroupDialog::listHosts(const QStringList &chosen)
{
    QStringList names;
    for (const store::Host &host : m_tracker.ownMachines().hosts)
        names.append(host.name);
    names.append(jobs::localTarget);
    names.removeIf([&](const QString &name) { return chosen.contains(name); });
    for (const QString &name : chosen + names) {
        const std::optional<protocol::MachineFacts> facts = m_tracker.ownMachines().factsOf(name);
        const QString title = name == jobs::localTarget ? tr("This computer") : name;
        auto *item = new QListWidgetItem(facts ? title + " · " + jobs::summaryOf(*facts) : title, m_hosts);
        item->setData(Qt::UserRole, name);
        item->setCheckState(chosen.contains(name) ? Qt::Checked : Qt::Unchecked);
    }
}

QStringList GroupDialog::chosenHosts() const
{
    QStringList hosts;
    for (int row = 0; row < m_hosts->count(); ++row) {
        if (m_hosts->item(row)->checkState() == Qt::Checked)
            hosts.append(m_hosts->item(row)->data(Qt::UserRole).toString());
    }
    return hosts;
}

void GroupDialog::accept()
{
    const QString name = m_name->text().trimmed();
    if (m_name->isEnabled() &&
        std::ranges::count(m_tracker.ownMachines().groups, name, &jobs::Group::name) > 0)
        return banner()->showMessage(
            Banner::Severity::Error,
            tr("There is a group named %1 already. Give this one another name.").arg(name));
    m_saving.run(
        core::withStore(m_tracker.context(), jobs::saveGroup, jobs::Group{name, chosenHosts()}),
        [this](const Result<void> &saved) { saved ? Dialog::accept() : banner()->showError(saved.error()); });
}

} // namespace sortie::ui
