#include "jobs/sweepview.h"

#include "charts/curvesview.h"
#include "jobs/highlights.h"
#include "jobs/jobwording.h"
#include "jobs/rankingtable.h"
#include "jobs/sweepwording.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/card.h"
#include "widgets/controls.h"
#include "widgets/dialog.h"
#include "widgets/elidedlabel.h"
#include "widgets/splittersizes.h"
#include "workflows/sweeps/control.h"
#include "workflows/tracking/storework.h"

#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace sortie::ui {

using core::Sweep;
using metrics::Goal;

/// There are no more colours.
constexpr int mostCurves = 10;

SweepView::SweepView(core::Tracker &tracker, QWidget *parent)
    : QWidget(parent), m_tracker(tracker), m_name(new ElidedLabel(theme::Text::Heading)),
      m_facts(new ElidedLabel(theme::Text::Caption)), m_curvesNote(new ElidedLabel(theme::Text::Caption)),
      m_cancel(makeButton(tr("Cancel Sweep"), "cancelSweep", "stop")),
      m_best(makePrimaryButton(tr("Open Best in Results"), "openBest", "results")), m_metric(new QComboBox),
      m_goal(new QComboBox), m_message(makePinnedBanner("sweepBanner")), m_errors(new Banner),
      m_table(new RankingTable), m_curves(new CurvesView)
{
    setObjectName("sweepView");
    m_curves->setObjectName("sweepCurves");
    m_curves->hideRunTable();
    connect(m_cancel, &QPushButton::clicked, this, &SweepView::confirmCancel);
    connect(m_best, &QPushButton::clicked, this, [this] { emit resultsRequested(m_report.bestJob); });
    connect(m_table, &RankingTable::selectedTrialsChanged, this, &SweepView::showCurves);
    connect(m_table, &RankingTable::trialActivated, this, [this](int trial) {
        if (const core::TrackedJob *job = m_tracker.find(m_report.sweep.trials.value(trial).job))
            emit jobRequested(job->id);
    });

    auto *summary = new Card(theme::space::medium);
    addItems(summary->column(), {makeHeader(), makeCriterionRow(), {m_table, 1}});
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(theme::space::small);
    splitter->addWidget(summary);
    splitter->addWidget(m_curves);
    splitter->setStretchFactor(0, 1);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({300, 300});
    rememberSizes(splitter, "sweepSplitter");
    setVBox(this, {m_errors, m_message, {splitter, 1}});
}

QLayout *SweepView::makeHeader()
{
    QToolButton *more = makeIconButton("more", tr("More"), "sweepMore");
    auto *menu = new QMenu(more);
    m_remove = menu->addAction(tr("Delete Sweep…"), this, &SweepView::confirmRemoval);
    m_remove->setObjectName("removeSweep");
    popUpOnClick(more, menu);
    return makeHBox({{makeVBox({m_name, m_facts}, 0), 1}, m_cancel, m_best, more});
}

QLayout *SweepView::makeCriterionRow()
{
    setNames(m_metric, "sweepMetric", tr("Metric to rank by"));
    m_metric->setPlaceholderText(tr("No metrics yet"));
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_metric->setMinimumContentsLength(20);
    setNames(m_goal, "sweepGoal", tr("Direction of the ranking"));
    m_goal->setPlaceholderText(tr("Choose…"));
    m_goal->addItem(tr("Highest"), int(Goal::Highest));
    m_goal->addItem(tr("Lowest"), int(Goal::Lowest));
    connect(m_metric, &QComboBox::activated, this, [this] { chooseCriterion({m_metric->currentText()}); });
    connect(m_goal, &QComboBox::activated, this,
            [this] { chooseCriterion({m_metric->currentText(), Goal(m_goal->currentData().toInt())}); });
    m_curvesNote->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    return makeHBox({makeLabel(tr("Rank by"), theme::Text::Muted), m_goal, m_metric, {m_curvesNote, 1}});
}

void SweepView::showSweep(const QString &id)
{
    if (std::exchange(m_id, id) != id) {
        m_ranking.cancel();
        m_ranker = std::make_shared<core::Ranker>();
        m_chosen.reset();
        m_drawn.clear();
        m_errors->hide();
        showReport({m_tracker.sweeps().value(id)});
    }
    if (!id.isEmpty())
        rank();
}

void SweepView::rank()
{
    m_isStale = m_ranking.isRunning();
    if (m_isStale)
        return;
    m_ranking.run(
        [sweep = m_tracker.sweeps().value(m_id), ranker = m_ranker, chosen = m_chosen](std::stop_token) {
            Report report{sweep};
            report.ranking = ranker->rank(report.sweep, chosen.value_or(report.sweep.criterion));
            for (const core::Standing &standing : std::as_const(report.ranking.standings)) {
                const core::Trial &trial = report.sweep.trials.at(standing.trial);
                if (report.bestJob.isEmpty() && standing.best && trial.outcome)
                    report.bestJob = trial.job;
            }
            report.bestHasWeights = !report.bestJob.isEmpty() && jobs::hasWeights(report.bestJob);
            return report;
        },
        [this](Report report) {
            showReport(std::move(report));
            if (m_isStale)
                rank();
        });
}

void SweepView::showReport(Report report)
{
    m_report = std::move(report);
    showSummary();
    showCriterion();
    m_table->showRanking(m_report.sweep, m_report.ranking, m_tracker);
    showCurves();
}

void SweepView::showSummary()
{
    const Sweep &sweep = m_report.sweep;
    const core::Tally tally = core::tallyOf(sweep);
    QStringList facts{stateName(sweep),
                      tr("%1 of %n trial(s) done", nullptr, int(sweep.trials.size())).arg(tally.ended())};
    if (tally.failed > 0)
        facts << tr("%1 failed").arg(tally.failed);
    if (const QString cost = core::formatDollars(costOf(sweep, m_tracker)); sweep.trialPrice > 0)
        facts << (sweep.budget > 0 ? tr("%1 of %2").arg(cost, core::formatDollars(sweep.budget)) : cost);
    facts << targetName(sweep.target);
    m_name->setText(tr("Sweep of %1").arg(sweep.name));
    m_facts->setText(facts.join(" · "));
    m_facts->setToolTip(
        plainToolTip((QStringList{sweep.id, core::summaryOf(sweep), searchOf(sweep)} + facts).join('\n')));
    m_cancel->setVisible(!sweep.isFinished());
    m_cancel->setEnabled(sweep.state == Sweep::State::Running);
    m_remove->setEnabled(sweep.state != Sweep::State::Running);

    const core::TrackedJob *best = m_tracker.find(m_report.bestJob);
    m_best->setEnabled(best && best->hasOutputs && m_report.bestHasWeights);
    m_best->setToolTip(
        m_best->isEnabled()
            ? tr("The weights of job %1, the best of the trials that have ended").arg(best->id)
        : !best ? tr("No ranked trial has ended yet")
        : best->hasOutputs || best->status.outputCount == 0
            ? tr("The best trial left no weights")
            : tr("The best trial's outputs are not here yet. Open it in the ranking to see why."));

    const bool hasMessage = !sweep.message.empty() && sweep.state != Sweep::State::Cancelled;
    if (!hasMessage && m_report.ranking.needsGoal())
        m_message->showMessage(Banner::Severity::Info,
                               core::goalQuestion(m_report.ranking.criterion.metric) + ' ' +
                                   tr("Choose Highest or Lowest to rank the trials."));
    else if (!hasMessage)
        m_message->hide();
    else
        m_message->showMessage(sweep.state == Sweep::State::Failed ? Banner::Severity::Error
                                                                   : Banner::Severity::Warning,
                               sweep.message);
}

void SweepView::showCriterion()
{
    if (m_metric->view()->isVisible() || m_goal->view()->isVisible())
        return;
    const auto &[metric, goal] = m_report.ranking.criterion;
    QStringList names = m_report.ranking.metrics;
    if (!metric.isEmpty() && !names.contains(metric))
        names.prepend(metric);
    if (m_metric->property("names").toStringList() != names) {
        m_metric->setProperty("names", names);
        m_metric->clear();
        m_metric->addItems(names);
    }
    m_metric->setCurrentIndex(int(names.indexOf(metric)));
    m_goal->setCurrentIndex(m_goal->findData(int(goal)));
    m_metric->setEnabled(!names.isEmpty());
    m_goal->setEnabled(!names.isEmpty());
}

void SweepView::showCurves()
{
    const Sweep &sweep = m_report.sweep;
    const QList<int> selected = m_table->selectedTrials();
    QList<int> wanted;
    for (const core::Standing &standing : std::as_const(m_report.ranking.standings)) {
        if (m_tracker.find(sweep.trials.at(standing.trial).job) &&
            (selected.isEmpty() || selected.contains(standing.trial)))
            wanted.append(standing.trial);
    }
    m_curvesNote->setText(
        wanted.size() > mostCurves
            ? (m_report.ranking.needsGoal() ? tr("Curves of the first %1; select trials to see others")
                                            : tr("Curves of the best %1; select trials to see others"))
                  .arg(mostCurves)
        : wanted.size() > 1 && selected.isEmpty() ? tr("Select trials to compare, double-click to open")
                                                  : QString());
    wanted = wanted.mid(0, mostCurves);

    // A newcomer takes the place of a trial that leaves, so the others keep their colours.
    for (const int trial : std::as_const(wanted)) {
        if (m_drawn.contains(trial))
            continue;
        const auto leaving =
            std::ranges::find_if(m_drawn, [&](int drawn) { return !wanted.contains(drawn); });
        if (leaving == m_drawn.end())
            m_drawn.append(trial);
        else
            *leaving = trial;
    }
    m_drawn.removeIf([&](int drawn) { return !wanted.contains(drawn); });
    m_table->setDrawnTrials(m_drawn);

    QList<CurvesRun> runs;
    for (const int index : std::as_const(m_drawn)) {
        const core::Trial &trial = sweep.trials.at(index);
        runs.append({core::describeTrial(sweep, trial), jobs::journalPath(trial.job, protocol::MetricsFile),
                     trial.params});
    }
    m_curves->setRuns(runs);
}

void SweepView::chooseCriterion(const core::Criterion &criterion)
{
    m_chosen = criterion;
    m_ranking.cancel();
    rank();
    m_saving.run(core::withStore(m_tracker.context(), core::rankSweepBy, m_id, criterion),
                 [this](const Result<Sweep> &saved) {
                     if (!saved)
                         m_errors->showError(saved.error());
                 });
}

void SweepView::confirmCancel()
{
    const QString id = m_id;
    if (!askToConfirm(
            this, tr("Cancel this sweep?"),
            tr("No further trial starts, and those that are running get 30 seconds to save their work. Results so far are kept."),
            tr("Cancel Sweep"), tr("Keep Running")))
        return;
    m_acting[id].run([context = m_tracker.context(),
                      id](std::stop_token stop) { return core::cancelSweep(*context, id, stop); },
                     [this](const Result<void> &asked) {
                         if (!asked)
                             m_errors->showError(asked.error());
                     });
}

void SweepView::confirmRemoval()
{
    const QString id = m_id;
    if (askToConfirm(
            this, tr("Delete sweep %1 of %2?").arg(id, m_report.sweep.name),
            tr("The logs, curves and outputs of all its trials are deleted, here and on their machines. Their model versions stay, under Results › Versions."),
            tr("Delete")))
        remove(id, false);
}

void SweepView::remove(const QString &id, bool evenIfUnreachable)
{
    m_errors->hide();
    m_acting[id].run(
        [context = m_tracker.context(), id, evenIfUnreachable](std::stop_token stop) {
            return core::removeSweep(*context, id, evenIfUnreachable, stop);
        },
        [this, id](const Result<void> &removed) {
            if (removed)
                return m_tracker.reload();
            m_errors->showError(removed.error());
            m_errors->setAction(tr("Delete Only Here"), [this, id] { remove(id, true); });
        });
}

} // namespace sortie::ui
