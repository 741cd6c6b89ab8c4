#include "machines/machinecard.h"

#include "support/text.h"
#include "targets/ssh/hosts.h"
#include "theme/icons.h"
#include "widgets/banner.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"
#include "widgets/iconlabel.h"

#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace sortie::ui {

MachineCard::MachineCard(std::shared_ptr<jobs::Context> context, const store::Host &host)
    : m_context(std::move(context)), m_host(host), m_place(new ElidedLabel(theme::Text::Caption)),
      m_hardware(new ElidedLabel), m_activity(new ElidedLabel(theme::Text::Caption)),
      m_check(makeButton(tr("Check"), "checkMachine", "refresh")), m_banner(new Banner)
{
    const bool isLocal = host.name == jobs::localTarget;
    setObjectName("machine." + host.name);
    auto *name = new ElidedLabel(theme::Text::Heading);
    name->setText(isLocal ? tr("This computer") : host.name);

    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(theme::space::large);
    grid->setVerticalSpacing(2);
    grid->addWidget(new IconLabel(theme::icon(isLocal ? "computer" : "machines", theme::Color::Accent), 28),
                    0, 0, 2, 1);
    grid->addWidget(name, 0, 1);
    grid->addWidget(m_place, 1, 1);
    grid->addWidget(m_hardware, 0, 2);
    grid->addWidget(m_activity, 1, 2);
    grid->addLayout(makeButtons(), 0, 3, 2, 1);
    for (QLabel *label : std::initializer_list<QLabel *>{name, m_place, m_hardware, m_activity})
        label->setSizePolicy(QSizePolicy::Ignored,
                             QSizePolicy::Preferred); // So that the cards' columns line up.
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 2);
    column()->addLayout(grid);
    column()->addWidget(m_banner);
    showFacts();
}

QLayout *MachineCard::makeButtons()
{
    QPushButton *launch = makeButton(tr("Launch Here…"), "launchHere");
    QPushButton *console = makeButton(tr("Console"), "machineConsole", "console");
    connect(console, &QPushButton::clicked, this, &MachineCard::consoleRequested);
    QToolButton *more = makeIconButton("more", tr("More"), "machineMore");
    auto *menu = new QMenu(more);
    menu->addAction(tr("Edit…"), this, &MachineCard::editRequested)->setObjectName("editHost");
    menu->addAction(tr("Remove…"), this, &MachineCard::removeRequested)->setObjectName("removeHost");
    popUpOnClick(more, menu);
    more->setEnabled(m_host.name != jobs::localTarget);
    connect(m_check, &QPushButton::clicked, this, [this] { check(jobs::Asking::Allowed); });
    connect(launch, &QPushButton::clicked, this, &MachineCard::launchRequested);

    auto *row = new QHBoxLayout;
    row->setSpacing(theme::space::small);
    row->addWidget(m_check);
    row->addWidget(console);
    row->addWidget(launch);
    row->addWidget(more);
    return row;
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

void MachineCard::showFacts()
{
    const std::optional<protocol::MachineFacts> &facts = m_facts;
    m_place->setText(m_host.address.isEmpty() && facts ? toQt(facts->system) : m_host.address);
    m_hardware->setText(facts ? jobs::summaryOf(*facts) : tr("Not reached yet"));
    QStringList activity{m_runningJobs == 0 ? tr("No jobs running")
                                            : tr("%n job(s) running", nullptr, m_runningJobs)};
    if (facts && !facts->gpus.empty()) {
        activity << tr("%1 of %2 GPUs free")
                        .arg(std::ranges::count(facts->gpus, false, &protocol::Gpu::busy))
                        .arg(facts->gpus.size())
                 << tr("driver %1, CUDA %2").arg(toQt(facts->driverVersion), toQt(facts->cudaVersion));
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
                   });
    showFacts();
}

} // namespace sortie::ui
