#include "metrics/journal.h"
#include "spec/load.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "testsupport.h"
#include "workflows/sweeps/budget.h"
#include "workflows/sweeps/ranking.h"
#include "workflows/sweeps/verdicts.h"

#include <QTest>

#include <random>

using namespace sortie;
using namespace sortie::core;
using protocol::JobState;

static Result<QList<spec::ParamValues>> expand(const Search &search)
{
    const spec::LoadedSpec loaded = spec::loadText(R"(
run: {script: [train]}
params:
  batch: {type: int, default: 8, min: 1}
  lr: {type: float, default: 0.1, max: 10}
  net: {type: string, default: n, choices: [n, s]}
  note: {type: string, default: ""}
)",
                                                   "sortie.yml");
    return expandSearch(loaded.spec.params, search);
}

static QStringList column(const QList<spec::ParamValues> &trials, const QString &name)
{
    QStringList values;
    for (const spec::ParamValues &trial : trials)
        values.append(trial[name]);
    return values;
}

static Sweep paidSweep(int trials, int parallel, double budget)
{
    Sweep sweep{{.parallel = parallel, .budget = budget}};
    sweep.trialPrice = 1;
    sweep.trials.resize(trials);
    return sweep;
}

static void startTrials(Sweep &sweep)
{
    while (wantsMoreTrials(sweep)) {
        const double budget = *nextTrialBudget(sweep);
        *std::ranges::find_if(sweep.trials,
                              &Trial::isWaiting) = {.job = "job", .isRecorded = true, .budget = budget};
    }
}

static store::Job endedJob(JobState state, double dollars)
{
    return {.request = {.billing = {.hourlyPrice = 1, .paidFrom = 1}},
            .status = {.state = state, .startedAt = 1, .endedAt = 1 + 3600 * dollars}};
}

static void logValue(const QString &job, const std::string &name, double step, double value)
{
    QDir().mkpath(jobs::jobFolder(job));
    QFile file(jobs::journalPath(job, protocol::MetricsFile));
    QVERIFY(file.open(QIODevice::Append));
    file.write(QByteArray::fromStdString(metrics::encode({.series = {{name, {{step, value}}}}})));
}

static QList<int> orderOf(const Ranking &ranking)
{
    QList<int> trials;
    for (const Standing &standing : ranking.standings)
        trials.append(standing.trial);
    return trials;
}

/// Which trials a sweep has, what each may cost, and which is best.
class TestSweepRules : public QObject {
    Q_OBJECT

private slots:
    void valuesAreExpanded_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("values");
        const auto row = [](const char *name, const char *text, const char *values) {
            QTest::newRow(text) << name << text << values;
        };
        row("batch", "16, 32,16", "16|32");
        row("batch", "1..4", "1|2|3|4");
        row("batch", "8..64:log:4", "8|16|32|64");
        row("batch", "1..2:5", "1|2");
        row("lr", "0..1:5", "0|0.25|0.5|0.75|1");
        row("lr", "-0.3..0.6:4", "-0.3|0|0.3|0.6");
        row("lr", "1e-3..1e-1:log:3", "0.001|0.01|0.1");
        row("lr", "0.999..0.9999:3", "0.999|0.99945|0.9999");
        row("note", "a\\,b,../c", "a,b|../c");
    }

    void valuesAreExpanded()
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        const auto trials = expand({{{name, text}}});
        VERIFY_OK(trials);
        QTEST(column(*trials, name).join('|'), "values");
    }

    void badValuesAreRefused_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const char *text, const char *message) {
            QTest::newRow(text) << name << text << message;
        };
        row("bacth", "1,2", "bacth");
        row("batch", "8", "several values");
        row("batch", "0,1", "batch");
        row("batch", "1,two", "two");
        row("batch", "5..1", "must rise");
        row("batch", "1..", "LOW..HIGH");
        row("batch", "1..99999999", "at most 1000");
        row("lr", "0..1", "how many");
        row("lr", "0..1:1", "2 values or more");
        row("lr", "0..1:log:3", "above 0");
        row("lr", "1..11:3", "lr");
        row("lr", "nan..1:3", "lr");
        row("net", "n,xl", "xl");
    }

    void badValuesAreRefused()
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, message);
        const auto trials = expand({{{name, text}}});
        QVERIFY(!trials);
        VERIFY_CONTAINS(trials.error().message, message);
    }

    void aGridHasEveryCombination()
    {
        const auto trials = *expand({{{"batch", "1..3"}, {"net", "n,s"}, {"note", "x"}}});
        QCOMPARE(column(trials, "batch").join(""), "112233");
        QCOMPARE(column(trials, "net").join(""), "nsnsns");
        QCOMPARE(column(trials, "note").join(""), "xxxxxx");
        QCOMPARE(column(trials, "lr"), QStringList(6, "0.1"));
        QCOMPARE(expand({{{"batch", "1..100"}, {"lr", "0..1:11"}}}).error().code, ErrorCode::TooLarge);
    }

    void aRandomSearchFollowsItsSeedAndScale()
    {
        const Search search{{{"lr", "1e-4..1:log"}, {"batch", "1..3"}}, 600, 7};
        const auto trials = *expand(search);
        QCOMPARE(trials.size(), 600);
        QCOMPARE(*expand(search), trials);
        QVERIFY(*expand({search.values, 600, 8}) != trials);
        QMap<int, int> decades;
        for (const QString &rate : column(trials, "lr"))
            ++decades[int(std::floor(std::log10(rate.toDouble())))];
        QCOMPARE(decades.keys(), QList({-4, -3, -2, -1}));
        QVERIFY(std::ranges::min(decades.values()) > 110);
        for (const char *batch : {"1", "2", "3"})
            QVERIFY(column(trials, "batch").count(batch) > 150);
        QCOMPARE(expand({{{"net", "n,s"}}, 50})->size(), 2);
    }

    void trialsNeverPassTheBudgetOrTheLimit()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 300; ++round) {
            Sweep sweep = paidSweep(12, 1 + round % 5, 1 + round % 17);
            for (startTrials(sweep); !isOver(sweep); startTrials(sweep)) {
                QVERIFY(tallyOf(sweep).live <= sweep.parallel);
                const auto live = std::ranges::find_if(sweep.trials, &Trial::isLive);
                const double needed = double(random() % 300) / 100;
                const store::Job job =
                    endedJob(needed < live->budget ? JobState::Succeeded : JobState::Failed,
                             std::min(needed, live->budget));
                if (random() % 4 == 0)
                    passOn(*live, job, "next");
                else
                    settle(sweep, int(live - sweep.trials.begin()), &job);
            }
            QVERIFY(tallyOf(sweep).spent <= sweep.budget + 1e-6);
        }
    }

    void whatATrialLeavesGoesToLaterOnes()
    {
        Sweep sweep = paidSweep(5, 2, 10);
        startTrials(sweep);
        QCOMPARE(sweep.trials[1].budget, 5);
        const store::Job job = endedJob(JobState::Succeeded, 2);
        settle(sweep, 0, &job);
        QCOMPARE(nextTrialBudget(sweep).value_or(0), 3);
        settle(sweep, 1, nullptr); // Deleted, so it counts with all that it was allowed.
        startTrials(sweep);
        settle(sweep, 2, &job);
        QVERIFY(isOver(sweep));
        conclude(sweep);
        QCOMPARE(sweep.reason.name(), "budget");
        VERIFY_CONTAINS(sweep.message, "2 of 5 did not run");
    }

    void aDeletedTrialOnAFreeMachineCostsNothing()
    {
        Sweep sweep = paidSweep(2, 1, 10);
        sweep.trialPrice = 0;
        startTrials(sweep);
        settle(sweep, 0, nullptr);
        QVERIFY(wantsMoreTrials(sweep));
    }

    void brokenCodeIsNotPaidForAgainAndAgain()
    {
        Sweep sweep = paidSweep(50, 1, 0);
        const store::Job job = endedJob(JobState::Failed, 0.1);
        for (int index = 0; !isOver(sweep); ++index) {
            startTrials(sweep);
            settle(sweep, index, &job);
        }
        conclude(sweep);
        QCOMPARE(tallyOf(sweep).failed, 5);
        QCOMPARE(sweep.reason.name(), "trials_failed");
    }

    void trialsAreRankedByTheirBestValidation()
    {
        const test::Scratch scratch;
        Sweep sweep;
        sweep.trials = {{.job = "diverged"}, {}, {.job = "overfit"}, {.job = "steady"}};
        logValue("diverged", "val/loss", 0, qQNaN());
        logValue("overfit", "train/loss", 0, 0.9);
        logValue("overfit", "val/loss", 0, 0.2);
        logValue("overfit", "val/loss", 1, 0.8);
        logValue("steady", "train/loss", 0, 0.1);
        logValue("steady", "val/loss", 0, 0.5);
        Ranker ranker;
        const Ranking ranking = ranker.rank(sweep, {});
        QCOMPARE(ranking.criterion.metric, "val/loss");
        QCOMPARE(orderOf(ranking), QList({2, 3, 0, 1}));
        QCOMPARE(ranking.standings[0].last.value_or(0), 0.8);
        QVERIFY(!ranking.standings[2].best);
        QCOMPARE(orderOf(ranker.rank(sweep, {"train/loss"})), QList({3, 2, 0, 1}));
        QCOMPARE(orderOf(ranker.rank(sweep, {"train/loss", metrics::Goal::Highest})), QList({2, 3, 0, 1}));

        logValue("steady", "val/loss", 1, 0.1);
        QCOMPARE(orderOf(ranker.rank(sweep, {})), QList({3, 2, 0, 1}));
        logValue("overfit", "metrics/mAP50-95(B)", 1, 0.4);
        QCOMPARE(ranker.rank(sweep, {}).criterion.metric, "metrics/mAP50-95(B)");
    }

    void aDirectionIsNeverGuessed()
    {
        const test::Scratch scratch;
        Sweep sweep;
        sweep.trials = {{.job = "high"}, {.job = "low"}};
        const auto logBoth = [](const char *metric) {
            logValue("high", metric, 0, 0.9);
            logValue("low", metric, 0, 0.1);
        };
        logBoth("val_roughness");
        Ranker ranker;
        const Ranking open = ranker.rank(sweep, {});
        QVERIFY(open.needsGoal() && !open.standings[0].best);
        QCOMPARE(orderOf(ranker.rank(sweep, {{}, metrics::Goal::Lowest})), QList({1, 0}));
        for (const char *metric : {"loss", "test_accuracy", "val_cer"})
            logBoth(metric);
        QCOMPARE(ranker.rank(sweep, {}).criterion.metric, "val_cer");
        QCOMPARE(orderOf(ranker.rank(sweep, {})), QList({1, 0}));
    }
};

QTEST_GUILESS_MAIN(TestSweepRules)
#include "tst_sweeprules.moc"
