#include "machines/machinecard.h"

#include "machines/cardgrid.h"
#include "machines/storagestrip.h"
#include "support/text.h"
#include "targets/ssh/hosts.h"
#include "targets/targets.h"
#include "visit/visitactions.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

MachineCard::MachineCard(std::shared_ptr<jobs::Context> context, const store::Host &host)
    : m_context(std::move(context)), m_host(host), m_place(new ElidedLabel(theme::Text::Caption)),
      m_hardware(new ElidedLabel), m_activity(new ElidedLabel(theme::Text::Caption)),
      m_check(makeButton(tr("Check"), "checkMachine", "refresh")),
      m_storage(new StorageStrip(m_context, host.name)), m_banner(new Banner)
{
    const bool isLocal = host.name == jobs::localTarget;
    setObjectName("machine." + host.name);
    auto *name = new ElidedLabel(isLocal ? tr("This computer") : host.name, theme::Text::Heading);
    QLayout *grid = makeCardGrid(isLocal ? "computer" : "machines", {name, m_place, m_hardware, m_activity},
                                 {1, 2}, makeButtons());
    addItems(column(), {grid, m_storage, m_banner});
    connect(m_storage, &StorageStrip::reached, this, [this] {
        if (!m_facts && !m_checking.isRunning())
            check(jobs::Asking::Never);
    });
    showFacts();
}

QLayout *MachineCard::makeButtons()
{
    QPushButton *launch = makeButton(tr("Launch Here…"), "launchHere");
    QPushButton *console = makeButton(tr("Console"), "machineConsole", "console");
    connect(console, &QPushButton::clicked, this, &MachineCard::consoleRequested);
    QToolButton *more = makeIconButton("more", tr("More"), "machineMore");
    auto *menu = new QMenu(more);
    addMachineActions(menu, m_context, m_banner, targets::listedMachine(m_host.name, {}));
    if (m_host.name != jobs::localTarget) {
        menu->addSeparator();
        menu->addAction(tr("Edit…"), this, &MachineCard::editRequested)->setObjectName("editHost");
        menu->addAction(tr("Remove…"), this, &MachineCard::removeRequested)->setObjectName("removeHost");
    }
    popUpOnClick(more, menu);
    connect(m_check, &QPushButton::clicked, this, [this] { check(jobs::Asking::Allowed); });
    connect(launch, &QPushButton::clicked, this, &MachineCard::launchRequested);
    return makeHBox({m_check, console, launch, more}, theme::space::small);
}

void MachineCard::setFacts(const std::optional<protocol::MachineFacts> &facts)
{
    m_facts = facts;
    showFacts();
}

void MachineCard::setRunningJobs(qsizetype count)
{
    if (std::exchange(m_runningJobs, count) != count)
        showFacts();
}

void MachineCard::setLastChange(double time)
{
    m_storage->refreshIfBefore(time);
}

void MachineCard::showFacts()
{
    m_place->setText(m_host.address.isEmpty() && m_facts ? toQt(m_facts->system) : m_host.address);
    m_hardware->setText(m_facts ? jobs::summaryOf(*m_facts) : tr("Not reached yet"));
    QStringList activity{m_runningJobs == 0 ? tr("No jobs running")
                                            : tr("%n job(s) running", nullptr, m_runningJobs)};
    if (m_facts && !m_facts->gpus.empty()) {
        activity << tr("%1 of %2 GPUs free")
                        .arg(std::ranges::count(m_facts->gpus, false, &protocol::Gpu::busy))
                        .arg(m_facts->gpus.size())
                 << tr("driver %1, CUDA %2").arg(toQt(m_facts->driverVersion), toQt(m_facts->cudaVersion));
    }
    m_activity->setText(m_checking.isRunning() ? tr("Checking…") : activity.join(" · "));
    m_check->setEnabled(!m_checking.isRunning());
}

void MachineCard::check(jobs::Asking asking)
{
    m_banner->hide();
    m_checking.run([context = m_context, name = m_host.name,
                    asking](std::stop_token stop) { return context->describe(name, asking, stop); },
                   [this](const Result<protocol::MachineFacts> &facts) {
                       if (!facts && facts.error().code != ErrorCode::Cancelled)
                           m_banner->showError(facts.error());
                       else if (facts && !facts->gpuProblem.empty())
                           m_banner->showMessage(Banner::Severity::Warning, facts->gpuProblem);
                       setFacts(facts ? *facts : m_facts);
                       if (facts)
                           m_storage->refreshIfBefore(unixTime());
                   });
    showFacts();
}

} // namespace sortie::ui
