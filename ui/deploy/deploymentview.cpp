#include "deploy/deploymentview.h"

#include "base/textutil.h"
#include "deploy/requesttester.h"
#include "deploy/wording.h"
#include "jobs/highlights.h"
#include "jobs/jobwording.h"
#include "log/logview.h"
#include "store/localfiles.h"
#include "support/localised.h"
#include "support/text.h"
#include "targets/cloud/machinewording.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/elidedlabel.h"
#include "widgets/tonedtree.h"

#include <QComboBox>
#include <QPushButton>
#include <QTabWidget>
#include <QToolButton>

namespace sortie::ui {

using core::TrackedJob;
using protocol::JobState;
using store::Job;
using Severity = Banner::Severity;

namespace {

enum Tab { TesterTab, LogTab };

QString timeOf(const Job &job)
{
    return localDayAndTime(QDateTime::fromSecsSinceEpoch(qint64(job.createdAt)));
}

/// One of the images that the version's job left.
QString sampleImage(const core::Tracker &tracker, const Job &job)
{
    for (const versions::Version &version : tracker.modelVersions()) {
        if (!version.isDeleted && version.name() == core::versionOf(job))
            return jobs::sampleImages(version.id).value(0);
    }
    return {};
}

QString activityWhileStarting(const TrackedJob &job)
{
    if (job.transfer != TrackedJob::Transfer::None)
        return activityOf(job);
    const auto step = std::ranges::find_if(job.status.steps, [](const protocol::StepStatus &one) {
        return one.startedAt > 0 && one.endedAt == 0;
    });
    return job.status.message.empty() && step != job.status.steps.end() ? stepName(step->name)
                                                                        : localised(job.status.message);
}

} // namespace

DeploymentView::DeploymentView(core::Tracker &tracker)
    : m_tracker(tracker), m_name(new ElidedLabel(theme::Text::Heading)),
      m_facts(new ElidedLabel(theme::Text::Caption)), m_address(makeLabel({}, theme::Text::Code)),
      m_reach(new ElidedLabel(theme::Text::Caption)), m_cost(makeLabel({}, theme::Text::Caption)),
      m_deploy(makeButton({}, "redeploy", "serve")), m_stop(makeButton(tr("Stop"), "stopDeployment", "stop")),
      m_remove(makeButton(tr("Delete…"), "removeDeployment", "trash")),
      m_banner(makePinnedBanner("deploymentBanner")), m_tabs(new QTabWidget), m_tester(new RequestTester),
      m_logChoice(new QComboBox), m_log(new LogView),
      m_history(new TonedTree("deploymentHistory", tr("Versions it has had")))
{
    connect(m_deploy, &QPushButton::clicked, this, [this] { emit deployRequested(m_deployment.name); });
    connect(m_remove, &QPushButton::clicked, this,
            [this] { emit removalRequested(QString(m_deployment.name)); });
    connect(m_stop, &QPushButton::clicked, this, &DeploymentView::confirmStop);
    connect(&tracker, &core::Tracker::rentedMachinesChanged, this, [this] {
        if (!m_deployment.jobs.isEmpty())
            showMessage();
    });
    setVBox(this, {makeSummary(), m_banner, {makeTabs(), 1}});
}

QWidget *DeploymentView::makeSummary()
{
    m_facts->setObjectName("deploymentFacts");
    m_cost->setObjectName("deploymentCost");
    m_address->setObjectName("deploymentAddress");
    m_address->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_console = makeIconButton("console", tr("Open a console in the service's folder"), "deploymentConsole");
    connect(m_console, &QToolButton::clicked, this,
            [this] { emit consoleRequested(m_deployment.current().id); });
    QLayout *titles = makeVBox({m_name, m_facts}, 0);
    QLayout *top = makeHBox({{titles, 1}, m_deploy, m_stop, m_remove, m_console});
    QLayout *bottom = makeHBox({m_address, {m_reach, 1}, m_cost});
    auto *summary = new Card(theme::space::medium);
    addItems(summary->column(), {top, bottom});
    return summary;
}

QWidget *DeploymentView::makeTabs()
{
    m_log->setObjectName("deploymentLog");
    setNames(m_logChoice, "deploymentLogChoice", tr("Whose log"));
    m_logChoice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_history->setHeaderLabels(
        {tr("Version"), tr("State"), tr("Machine"), tr("Deployed"), tr("Cost"), tr("Note")});
    m_history->setColumnWidth(0, 130);
    m_history->setColumnWidth(2, 130);
    m_history->setColumnWidth(4, 70);
    const auto addTab = [this](const QString &title, QWidget *content) {
        auto *page = new QWidget;
        setVBox(page, {content}, -1, {0, theme::space::small, 0, 0});
        m_tabs->addTab(page, title);
    };
    m_tabs->setObjectName("deploymentTabs");
    m_tabs->addTab(m_tester, tr("Try It"));
    addTab(tr("Log"), m_log);
    addTab(tr("History"), Card::around(m_history));
    m_tabs->setCornerWidget(m_logChoice);
    m_logChoice->hide();
    connect(m_tabs, &QTabWidget::currentChanged, this, [this](int tab) {
        m_userChoseTab = true;
        m_logChoice->setVisible(tab == LogTab);
    });
    connect(m_logChoice, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index >= 0)
            m_log->setFile(jobs::journalPath(m_logChoice->currentData().toString(), protocol::OutputFile));
    });
    connect(m_history, &QTreeWidget::activated, this,
            [this](const QModelIndex &index) { showLogOf(m_deployment.jobs.at(index.row()).id); });
    return m_tabs;
}

void DeploymentView::showDeployment(const core::Deployment &deployment, const QString &address)
{
    const core::Deployment before = std::exchange(m_deployment, deployment);
    if (before.name != deployment.name)
        m_tester->reset(sampleImage(m_tracker, deployment.current()));
    if (!std::ranges::equal(before.jobs, deployment.jobs, {}, &Job::id, &Job::id)) {
        m_userChoseTab = false;
        m_logChoice->clear();
        for (const Job &job : deployment.jobs)
            m_logChoice->addItem(core::versionOf(job) + " · " + timeOf(job), job.id);
        if (deployment.jobs.first().isFinished())
            m_logChoice->setCurrentIndex(m_logChoice->findData(deployment.current().id));
    }
    m_tester->setAddress(address);
    chooseTab();
    showSummary(address);
    showMessage();
    showHistory();
}

/// Until the user picks a tab, the log shows while there is nothing to try.
void DeploymentView::chooseTab()
{
    if (m_userChoseTab)
        return;
    m_tabs->setCurrentIndex(m_deployment.serving() ? TesterTab : LogTab);
    m_userChoseTab = m_deployment.serving() != nullptr;
}

void DeploymentView::showLogOf(const QString &id)
{
    m_logChoice->setCurrentIndex(m_logChoice->findData(id));
    m_tabs->setCurrentIndex(LogTab);
}

void DeploymentView::showSummary(const QString &address)
{
    const Job &job = m_deployment.current();
    const bool isRunning = m_deployment.isRunning();
    QStringList facts{stateOf(m_deployment, m_tracker).text, core::versionOf(job), targetName(job.target)};
    if (job.status.startedAt > 0)
        facts.append(localDuration(job.seconds()));
    if (job.status.restarts > 0)
        facts.append(tr("%n restart(s)", nullptr, job.status.restarts));
    m_name->setText(m_deployment.name);
    m_facts->setText(facts.join(" · "));
    m_address->setText(address);
    m_address->setVisible(!address.isEmpty());
    m_reach->setText(address.isEmpty()                 ? tr("Nothing is being served.")
                     : job.target == jobs::localTarget ? tr("for programs on this computer")
                                                       : tr("a tunnel, open while Sortie is"));
    m_cost->setText(costOf(m_deployment));
    m_deploy->setText(isRunning ? tr("Change Version…") : tr("Deploy Again…"));
    m_stop->setVisible(isRunning);
    m_remove->setVisible(!isRunning);
    m_console->setEnabled(isRunning && !job.status.folder.empty());
}

/// Of one that is starting, or failed to take over. Returns whether there is any.
bool DeploymentView::showNewestVersionsUpdate()
{
    const TrackedJob *newest = m_tracker.find(m_deployment.jobs.first().id);
    const Job *serving = m_deployment.serving();
    if (!newest || (serving && serving->id == newest->id))
        return false;
    const QString version = core::versionOf(*newest);
    if (!newest->isFinished() && !newest->cancelling && newest->status.reason != EndReason::Stopping) {
        const QString sentence =
            serving ? tr("%1 is starting, and takes over once it is healthy.") : tr("%1 is starting.");
        m_banner->showMessage(
            newest->problem ? Severity::Warning : Severity::Info,
            sentence.arg(version) + ' ' +
                (newest->problem ? localised(*newest->problem) : activityWhileStarting(*newest)));
        if (serving)
            m_banner->setAction(tr("Call It Off"), [this, id = newest->id] { m_tracker.cancel(id); });
        return true;
    }
    if (!serving || !serving->status.healthy || newest->status.state != JobState::Failed)
        return false;
    m_banner->showMessage(
        Severity::Warning,
        tr("%1 did not take over, and %2 goes on serving.").arg(version, core::versionOf(*serving)) + ' ' +
            localised(newest->status.message),
        toQt(lastLines(newest->status.detail, 2)));
    m_banner->setAction(tr("Show Its Log"), [this, id = newest->id] { showLogOf(id); });
    return true;
}

void DeploymentView::showMessage()
{
    const TrackedJob *job = m_tracker.find(m_deployment.current().id);
    if (!job)
        return m_banner->hide();
    if (job->problem && job->problem->code == ErrorCode::Gone && !job->isFinished()) {
        m_banner->showMessage(Severity::Warning, job->problem->message);
        return m_banner->setAction(tr("Show Machines"), [this] { emit machinesRequested(); });
    }
    if (job->problem && !job->isFinished()) {
        m_banner->showMessage(Severity::Warning, job->problem->message, toQt(job->problem->detail));
        return m_banner->setAction(tr("Connect"), [this, id = job->id] { m_tracker.retry(id); });
    }
    if (showNewestVersionsUpdate())
        return;
    const core::Deployment::State state = m_deployment.state();
    const bool isBilled =
        std::ranges::any_of(m_tracker.rentedMachines(), [&](const rental::Machine &machine) {
            return machine.name() == job->target && machine.isBilled();
        });
    if (!m_deployment.isRunning() && isBilled) {
        m_banner->showMessage(
            Severity::Warning,
            ((job->status.state == JobState::Failed ? localised(job->status.message) : QString()) + ' ' +
             tr("Its machine is billed until it is released."))
                .trimmed());
        m_banner->setAction(tr("Show Machines"), [this] { emit machinesRequested(); });
    } else if (state == core::Deployment::State::Failed) {
        m_banner->showMessage(Severity::Error, job->status.message, toQt(lastLines(job->status.detail, 3)));
    } else if (state == core::Deployment::State::Unhealthy || job->status.state == JobState::Failed) {
        m_banner->showMessage(Severity::Warning, job->status.message);
    } else {
        m_banner->hide();
    }
}

void DeploymentView::showHistory()
{
    const int count = int(m_deployment.jobs.size());
    if (m_history->topLevelItemCount() != count)
        m_history->clear();
    for (int index = 0; index < count; ++index) {
        const Job &job = m_deployment.jobs.at(index);
        QTreeWidgetItem *row =
            index < m_history->topLevelItemCount() ? m_history->topLevelItem(index) : m_history->addRow({});
        const std::array<StateWords, 6> cells{
            {{core::versionOf(job), theme::Color::Text},
             partOf(m_deployment, job),
             {targetName(job.target)},
             {timeOf(job)},
             {job.cost() > 0 ? core::formatDollars(job.cost()) : tr("Free")},
             {localised(job.status.message)}}};
        for (std::size_t column = 0; column < cells.size(); ++column)
            TonedTree::setCell(row, int(column), cells.at(column).text, cells.at(column).tone);
    }
}

void DeploymentView::confirmStop()
{
    const core::Deployment deployment = m_deployment;
    if (!askToConfirm(this, tr("Stop %1?").arg(deployment.name),
                      tr("Requests that are under way get 10 seconds, and then it answers no more."),
                      tr("Stop"), tr("Keep Running")))
        return;
    for (const Job &job : deployment.jobs) {
        if (!job.isFinished())
            m_tracker.cancel(job.id);
    }
}

} // namespace sortie::ui
