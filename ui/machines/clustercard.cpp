#include "machines/clustercard.h"

#include "machines/cardgrid.h"
#include "machines/clusterdialog.h"
#include "machines/storagestrip.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/elidedlabel.h"
#include "workflows/tracking/storework.h"

#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

using namespace kubernetes;

ClusterCard::ClusterCard(const core::Tracker &tracker, Target target)
    : m_tracker(tracker), m_target(std::move(target)), m_storage(new ElidedLabel(theme::Text::Caption)),
      m_hardware(new ElidedLabel), m_activity(new ElidedLabel(theme::Text::Caption)),
      m_check(makeButton(tr("Check"), "checkMachine", "refresh")),
      m_console(makeButton(tr("Console"), "machineConsole", "console")),
      m_holdings(new StorageStrip(tracker.context(), m_target.text())), m_banner(new Banner)
{
    setObjectName("machine." + m_target.text());
    auto *name = new ElidedLabel(m_target.context + " / " + m_target.space, theme::Text::Heading);
    name->setToolTip(plainToolTip(m_target.text()));
    QLayout *grid =
        makeCardGrid("kubernetes", {name, m_storage, m_hardware, m_activity}, {1, 2}, makeButtons());
    addItems(column(), {grid, m_holdings, m_banner});
    connect(&tracker, &core::Tracker::ownMachinesChanged, this, &ClusterCard::showFacts);
    showFacts();
}

QLayout *ClusterCard::makeButtons()
{
    QPushButton *launch = makeButton(tr("Launch Here…"), "launchHere");
    m_console->setToolTip(tr("A shell in a small pod, beside the files on Sortie's volume"));
    connect(m_check, &QPushButton::clicked, this, &ClusterCard::check);
    connect(m_console, &QPushButton::clicked, this, &ClusterCard::consoleRequested);
    connect(launch, &QPushButton::clicked, this, &ClusterCard::launchRequested);
    return makeHBox({m_check, m_console, launch, makeMoreButton()}, theme::space::small);
}

QWidget *ClusterCard::makeMoreButton()
{
    QToolButton *button = makeIconButton("more", tr("More"), "machineMore");
    auto *menu = new QMenu(button);
    menu->addAction(tr("Settings…"), this, [this] { edit(false); })->setObjectName("editCluster");
    menu->addAction(tr("Use Another Namespace…"), this, [this] { edit(true); })
        ->setObjectName("addNamespace");
    menu->addSeparator();
    menu->addAction(tr("Remove Sortie's Storage…"), this, &ClusterCard::askAboutCleaning)
        ->setObjectName("cleanCluster");
    menu->addAction(tr("Forget Settings…"), this, &ClusterCard::confirmForgetting)
        ->setObjectName("forgetCluster");
    popUpOnClick(button, menu);
    return button;
}

void ClusterCard::setJobs(int running, int waiting)
{
    if (running == m_running && waiting == m_waiting)
        return;
    m_running = running;
    m_waiting = waiting;
    showFacts();
}

QString ClusterCard::storageText() const
{
    if (!m_state)
        return tr("Kubernetes");
    if (m_state->claim.isEmpty() && !m_state->jobClaims.isEmpty())
        return tr("Kubernetes · %n volume(s) of jobs", nullptr, int(m_state->jobClaims.size()));
    if (m_state->claim.isEmpty())
        return tr("Kubernetes · nothing stored");
    return m_state->claimSize.isEmpty() ? tr("Kubernetes · waiting for a volume")
                                        : tr("Kubernetes · %1 volume").arg(m_state->claimSize);
}

void ClusterCard::showFacts()
{
    const Inventory stored = m_tracker.ownMachines().clusterOf(m_target);
    const Inventory &inventory = m_state && m_state->inventory.at > stored.at ? m_state->inventory : stored;
    const QList<Message> pools = core::describePools(inventory);
    m_storage->setText(storageText());
    m_hardware->setText(inventory.at == 0      ? tr("Not reached yet")
                        : !inventory.seesNodes ? tr("Its nodes are hidden from you")
                        : pools.isEmpty()      ? tr("No nodes just now")
                                               : joinMessages(pools, "; "));
    m_hardware->setToolTip(plainToolTip(joinMessages(pools, "\n")));

    QStringList activity{m_running == 0 ? tr("No jobs running") : tr("Jobs running: %1").arg(m_running)};
    if (m_waiting > 0)
        activity << tr("waiting: %1").arg(m_waiting);
    if (!inventory.pools.isEmpty() && inventory.pools.first().gpus > 0)
        activity << tr("most GPUs free on one node: %1")
                        .arg(std::ranges::max(inventory.pools, {}, &NodePool::freeGpus).freeGpus);
    m_activity->setText(m_cleaning.isRunning()   ? tr("Removing the storage…")
                        : m_checking.isRunning() ? tr("Checking…")
                                                 : activity.join(" · "));
    m_check->setEnabled(!m_checking.isRunning());
    m_console->setEnabled(m_state && !m_state->claimSize.isEmpty());
    m_holdings->setVisible(
        m_console->isEnabled()); // It is measured only when asked, since that starts a pod.
}

void ClusterCard::check()
{
    m_banner->hide();
    m_checking.run(core::withStore(m_tracker.context(), core::inspectCluster, m_target),
                   [this](const Result<core::ClusterState> &state) {
                       m_state = state ? std::optional(*state) : std::nullopt;
                       if (!state)
                           m_banner->showError(state.error());
                       showFacts();
                   });
    showFacts();
}

void ClusterCard::edit(bool isAnotherNamespace)
{
    auto *dialog =
        new ClusterDialog(m_tracker, isAnotherNamespace ? Target{m_target.context} : m_target, window());
    connect(dialog, &QDialog::accepted, this, &ClusterCard::listChanged);
    dialog->showModally();
}

void ClusterCard::askAboutCleaning()
{
    m_asking.run(core::withStore(m_tracker.context(), core::describeCleaning, m_target),
                 [this](const Result<QString> &loss) {
                     loss ? confirmCleaning(*loss) : m_banner->showError(loss.error());
                 });
}

void ClusterCard::confirmCleaning(const QString &loss)
{
    if (!askToConfirm(this, tr("Remove Sortie's storage in %1?").arg(m_target.text()), loss, tr("Remove")))
        return;
    m_banner->hide();
    m_cleaning.run([context = m_tracker.context(), target = m_target](
                       const std::stop_token &stop) { return core::cleanCluster(*context, target, stop); },
                   [this](const Result<void> &cleaned) {
                       cleaned ? check() : m_banner->showError(cleaned.error());
                       showFacts();
                   });
    showFacts();
}

void ClusterCard::confirmForgetting()
{
    if (!askToConfirm(this, tr("Forget the settings of %1?").arg(m_target.text()),
                      tr("Nothing in the cluster is touched. The namespace stays in this list only if it is "
                         "its context's own."),
                      tr("Forget")))
        return;
    m_asking.run(core::withStore(m_tracker.context(), Settings::forget, m_target),
                 [this](const Result<void> &forgotten) {
                     forgotten ? emit listChanged() : m_banner -> showError(forgotten.error());
                 });
}

} // namespace sortie::ui
