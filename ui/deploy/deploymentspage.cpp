#include "deploy/deploymentspage.h"

#include "deploy/deploydialog.h"
#include "deploy/deploymentview.h"
#include "deploy/wording.h"
#include "theme/icons.h"
#include "versions/registry.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/emptystate.h"
#include "widgets/tonedtree.h"

#include <QHeaderView>
#include <QPushButton>
#include <QStackedWidget>

namespace sortie::ui {

using core::Deployment;

DeploymentsPage::DeploymentsPage(core::Tracker &tracker)
    : Page(tr("Deployments")), m_tracker(tracker), m_tunnels(tracker.context()), m_body(new QStackedWidget),
      m_list(new TonedTree("deploymentList", tr("Deployments"))), m_view(new DeploymentView(tracker))
{
    setObjectName("deploymentsPage");
    QPushButton *add = makeButton(tr("Deploy…"), "newDeployment", "plus");
    addHeaderWidget(add);
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    Card *listCard = Card::around(m_list);
    listCard->setFixedWidth(248);
    m_body->addWidget(makeEmptyState());
    m_body->addWidget(makeWidget(makeHBox({listCard, {m_view, 1}}, theme::space::medium)));
    setBody(m_body);

    m_refresh.setSingleShot(true);
    connect(&m_refresh, &QTimer::timeout, this, &DeploymentsPage::refresh);
    const auto refreshSoon = [this] {
        constexpr int delay = 100;
        if (!m_refresh.isActive() || m_refresh.remainingTime() > delay)
            m_refresh.start(delay);
    };
    connect(&tracker, &core::Tracker::updated, this, refreshSoon);
    connect(&tracker, &core::Tracker::versionsChanged, this, refreshSoon);
    connect(add, &QPushButton::clicked, this, [this] { deploy({}); });
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem *current) {
        if (current)
            m_selected = current->text(0);
        showSelected();
    });
    connect(m_view, &DeploymentView::deployRequested, this, &DeploymentsPage::deploy);
    connect(m_view, &DeploymentView::removalRequested, this, &DeploymentsPage::confirmRemoval);
    connect(m_view, &DeploymentView::consoleRequested, this, &DeploymentsPage::consoleRequested);
    connect(m_view, &DeploymentView::machinesRequested, this, &DeploymentsPage::machinesRequested);
}

QWidget *DeploymentsPage::makeEmptyState()
{
    auto *empty = new EmptyState(
        "serve", tr("Nothing is deployed"),
        tr("A deployment runs the spec's service with a model version, on any of your machines. It is kept healthy, and you can try it from here."));
    QPushButton *first = makeButton(tr("Deploy a Version…"), "firstDeployment", "serve");
    connect(first, &QPushButton::clicked, this, [this] { deploy({}); });
    empty->addButton(first);
    return empty;
}

void DeploymentsPage::showDeployment(const QString &name)
{
    m_selected = name;
    banner()->hide();
    refresh();
}

void DeploymentsPage::showEvent(QShowEvent * /*event*/)
{
    refresh();
}

void DeploymentsPage::refresh()
{
    m_deployments = deploymentsOf(m_tracker);
    m_tunnels.prune(m_deployments);
    if (!isVisible())
        return;
    m_body->setCurrentIndex(m_deployments.isEmpty() ? 0 : 1);
    showList();
    showSelected();
    if (std::ranges::any_of(m_deployments, &Deployment::isRunning))
        m_refresh.start(1000); // For the time and the cost.
}

void DeploymentsPage::showList()
{
    const QSignalBlocker quiet(m_list);
    if (std::ranges::count(m_deployments, m_selected, &Deployment::name) == 0)
        m_selected = m_deployments.value(0).name;
    if (m_list->topLevelItemCount() != m_deployments.size())
        m_list->clear();
    for (int index = 0; index < m_deployments.size(); ++index) {
        const Deployment &deployment = m_deployments.at(index);
        QTreeWidgetItem *row =
            index < m_list->topLevelItemCount() ? m_list->topLevelItem(index) : m_list->addRow({});
        const StateWords state = stateOf(deployment, m_tracker);
        row->setIcon(0, theme::icon("serve", state.tone));
        TonedTree::setCell(row, 0, deployment.name, theme::Color::Text);
        TonedTree::setCell(row, 1, state.text, state.tone);
        if (deployment.name == m_selected && m_list->currentItem() != row)
            m_list->setCurrentItem(row);
    }
}

void DeploymentsPage::showSelected()
{
    const auto selected = std::ranges::find(std::as_const(m_deployments), m_selected, &Deployment::name);
    if (selected == m_deployments.cend())
        return;
    const Result<QString> address = m_tunnels.addressOf(*selected);
    if (!address)
        banner()->showError(address.error());
    m_view->showDeployment(*selected, address.valueOr({}));
}

void DeploymentsPage::deploy(const QString &name)
{
    const QList<versions::Version> all = versions::listed(m_tracker.modelVersions().values());
    if (all.isEmpty())
        return banner()->showMessage(
            Banner::Severity::Info,
            tr("There is no version to deploy. Launch a job that leaves weights, or add some under Versions in Results."));
    const auto known = std::ranges::find(std::as_const(m_deployments), name, &Deployment::name);
    const QString project =
        known != m_deployments.cend() ? core::versionOf(known->current()).section(':', 0, -2) : QString();
    const auto newest = std::ranges::max_element(all, {}, [&](const versions::Version &version) {
        return std::pair(version.project == project, version.createdAt);
    });
    (new DeployDialog(m_tracker, newest->id, name, this))->showModally();
}

void DeploymentsPage::confirmRemoval(const QString &name)
{
    if (askToConfirm(this, tr("Delete %1?").arg(name),
                     tr("Its logs and history are deleted, here and on its machine. Its versions stay."),
                     tr("Delete")))
        remove(name, false);
}

void DeploymentsPage::remove(const QString &name, bool evenIfUnreachable)
{
    banner()->hide();
    m_removing.run(
        [context = m_tracker.context(), name, evenIfUnreachable](std::stop_token stop) {
            return core::removeDeployment(*context, name, evenIfUnreachable, stop);
        },
        [this, name](const Result<void> &removed) {
            if (removed)
                return;
            banner()->showError(removed.error());
            banner()->setAction(tr("Delete Only Here"), [this, name] { remove(name, true); });
        });
}

} // namespace sortie::ui
