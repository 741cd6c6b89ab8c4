#include "jobtestsupport.h"
#include "spec/load.h"
#include "sshserver.h"
#include "support/text.h"
#include "targets/ssh/groups.h"
#include "targets/targets.h"
#include "workflows/sweeps/control.h"
#include "workflows/sweeps/sweep.h"
#include "workflows/tracking/tracker.h"

#include <QSignalSpy>
#include <QTest>

#include <csignal>

using namespace sortie;
using namespace sortie::test;

#define AWAIT_EQUAL(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, timeout)

static QJsonObject askAboutSweep(const QString &verb, const QString &id, const QStringList &options = {})
{
    return runSortie(QStringList{"sweep", verb, id, "--json"} + options).json().object();
}

/// One field, or else one parameter, of each trial, best first.
static QString column(const QJsonObject &sweep, const QString &name)
{
    QStringList values;
    for (const QJsonValue trial : sweep["trials"].toArray())
        values.append(
            (trial[name].isUndefined() ? trial["params"][name] : trial[name]).toVariant().toString());
    return values.join(' ');
}

/// The test has a PID namespace of its own, so these are all its own.
static QList<int> supervisors()
{
    return processesWith("/sortie supervise");
}

/// `sortie sweep`, with the real supervisor and agent.
class TestSweeps : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::optional<Project> m_project;

    [[nodiscard]] Outcome sweep(const QStringList &options, const QString &target = "local") const
    {
        return runSortie(QStringList{"sweep", "--on", target} + options, m_project->path());
    }

    [[nodiscard]] QString start(const QStringList &options, const QString &target = "local") const
    {
        const Outcome started = sweep(options + QStringList{"--detach"}, target);
        if (started.status != 0)
            qFatal("%s", started.err.constData());
        return started.out.trimmed();
    }

    /// Each trial notes its start, and then waits to be let go.
    void holdTrials() const
    {
        m_project->setScript({"echo ${{ params.x }} >>" + m_scratch->path("started"), "cat note.txt",
                              waitForFile(m_scratch->path("go")), "echo loss=${{ params.x }}"},
                             "params: {x: {type: int}}");
        m_project->write("note.txt", "as launched\n");
    }

    [[nodiscard]] QByteArray startedTrials() const
    {
        QByteArrayList lines = contentsOf(m_scratch->path("started")).split('\n');
        lines.removeAll("");
        std::ranges::sort(lines);
        return lines.join(' ');
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        m_project.emplace(*m_scratch, "project");
    }

    void cleanup()
    {
        for (const int process : supervisors())
            ::kill(process, SIGKILL);
    }

    void aGridIsRunAndRanked()
    {
        m_project->setScript(
            {"[ ${{ params.x }} != 4 ]", "echo ${{ params.x }} >best.pt",
             "for loss in 50 $(((${{ params.x }} * 3 - 7) ** 2)) 60; do echo loss=$loss; done"},
            "params: {x: {type: int}}");
        VERIFY_CONTAINS(sweep({"--param", "x=1..4", "--metric", "roughness"}).err, "Add --goal min");
        const Outcome ran = sweep({"--param", "x=1..4", "--parallel", "2", "--json"});
        VERIFY_STATUS(ran, 0);
        const QJsonObject ended = ran.json().object();
        QCOMPARE(column(ended, "x"), "2 3 1 4");
        QCOMPARE(column(ended, "best"), "1 4 16 ");
        QCOMPARE(column(ended, "state"), "succeeded succeeded succeeded failed");
        QCOMPARE(contentsOf(QString(ran.err).section("weights are ", 1).trimmed()), "2\n");

        const QString id = ended["id"].toString();
        QCOMPARE(column(askAboutSweep("show", id.left(5), {"--goal", "max"}), "best"), "60 60 60 ");
        VERIFY_CONTAINS(runSortie({"sweep", "show", id}).out, "lowest loss");
        VERIFY_CONTAINS(runSortie({"sweep", "show", id, "--metric", "los"}).err, "one of: loss");
        VERIFY_CONTAINS(runSortie({"sweep", "list"}).out, "4 of 4");
        AWAIT_EQUAL(supervisors().size(), 0);

        VERIFY_CONTAINS(runSortie({"sweep", "remove", id}).err, "--yes");
        VERIFY_STATUS(runSortie({"sweep", "remove", id, "--yes"}), 0);
        QCOMPARE(runSortie({"sweep", "list", "--json"}).json().array().size(), 0);
        QVERIFY(newestJob().isEmpty());
    }

    void valuesStayText()
    {
        m_project->setScript({"echo ${{ params.note }}"}, "params: {note: {type: string}}");
        const QJsonObject ended = sweep({"--param", "note=$(id); 'a\\, b,two", "--json"}).json().object();
        QCOMPARE(logOf(column(ended, "id").section(' ', 0, 0)), "$(id); 'a, b\n");
    }

    void itFailsIfEveryTrialDoes()
    {
        m_project->setScript({"exit ${{ params.x }}"}, "params: {x: {type: int}}");
        const Outcome ran = sweep({"--param", "x=1,2"});
        VERIFY_STATUS(ran, 1);
        VERIFY_CONTAINS(ran.err, "No trial succeeded");
    }

    void aKilledSupervisorLosesAndRepeatsNothing()
    {
        holdTrials();
        const QString id = start({"--param", "x=1..5", "--parallel", "2"});
        AWAIT_EQUAL(startedTrials(), "1 2");
        m_project->write("note.txt", "edited since\n");
        cleanup();
        m_scratch->write("go", {});
        const QJsonObject ended = askAboutSweep("attach", id);
        QCOMPARE(column(ended, "best"), "1 2 3 4 5");
        QCOMPARE(startedTrials(), "1 2 3 4 5");
        QCOMPARE(logOf(column(ended, "id").section(' ', -1)), "as launched\nloss=5\n");

        const QList<store::Job> jobs = *store::Store::open()->jobs();
        QCOMPARE(jobs.size(), 5);
        for (const store::Job &job : jobs) {
            const auto isAlongside = [now = job.status.startedAt](const store::Job &other) {
                return other.status.startedAt <= now && now < other.status.endedAt;
            };
            QVERIFY(std::ranges::count_if(jobs, isAlongside) <= 2);
        }
    }

    void killsDuringLaunchesRunEachTrialOnce()
    {
        holdTrials();
        m_scratch->write("go", {});
        const QString id = start({"--param", "x=1..9", "--parallel", "3"});
        for (int pause = 20; pause < 140; pause += 7) {
            QTest::qSleep(pause);
            cleanup();
            runSortie({"sweep", "list"});
        }
        QCOMPARE(column(askAboutSweep("attach", id), "best"), "1 2 3 4 5 6 7 8 9");
        QCOMPARE(startedTrials(), "1 2 3 4 5 6 7 8 9");
    }

    void cancellingStopsTheLiveAndSkipsTheRest()
    {
        holdTrials();
        const QString id = start({"--param", "x=1..4", "--parallel", "2"});
        AWAIT_EQUAL(startedTrials(), "1 2");
        VERIFY_CONTAINS(runSortie({"sweep", "remove", id, "--yes"}).err, "Cancel it first");
        // One trial's cancelling only makes room for the next.
        askAboutJob("cancel", column(askAboutSweep("show", id), "id").section(' ', 0, 0));
        AWAIT_EQUAL(startedTrials(), "1 2 3");
        const QJsonObject ended = askAboutSweep("cancel", id);
        QCOMPARE(ended["state"], "cancelled");
        QCOMPARE(column(ended, "state"), "cancelled cancelled cancelled skipped");
        AWAIT_EQUAL(QFileInfo::exists(core::sweepFolder(id)), false);
    }

    void aSecondSweepDoesNotWaitForTheFirst()
    {
        holdTrials();
        const QString first = start({"--param", "x=1,2"});
        AWAIT_EQUAL(startedTrials(), "1");
        const QString second = start({"--param", "x=3,4"});
        AWAIT_EQUAL(startedTrials(), "1 3");
        m_scratch->write("go", {});
        for (const QString &id : {first, second})
            QCOMPARE(askAboutSweep("attach", id)["state"], "succeeded");
    }

    void itWaitsForAHostThatIsDown()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        SshServer server(*m_scratch, "box", 2222);
        server.addAsHost();
        holdTrials();
        const QString id = start({"--param", "x=1..3"}, "box");
        AWAIT_EQUAL(startedTrials(), "1");
        server.stop();
        m_scratch->write("go", {});
        const Outcome refused = sweep({"--param", "x=8,9"}, "box");
        VERIFY_STATUS(refused, 1);
        server.start();
        QCOMPARE(column(askAboutSweep("attach", id), "best"), "1 2 3");
        QCOMPARE(startedTrials(), "1 2 3");
    }

    void aDryRunAndBadInputStartNothing()
    {
        holdTrials();
        const QStringList random{"--param", "x=1..900", "--random",  "4",
                                 "--seed",  "3",        "--dry-run", "--json"};
        const QString drawn = column(sweep(random).json().object(), "x");
        QCOMPARE(drawn.split(' ').size(), 4);
        QCOMPARE(column(sweep(random).json().object(), "x"), drawn);

        const QList<std::pair<QString, QString>> cases{
            {"--param x=1", "several values"},          {"--param x", "NAME=VALUES"},
            {"--param x=1 --param x=2", "given twice"}, {"--param x=1,2 --parallel 0", "parallel"},
            {"--param x=1,2 --budget nan", "budget"},   {"--param x=1,2 --seed 1", "--random"},
            {"--param x=1,2 --goal up", "min or max"},  {"--param x=1..5000", "at most 1000"}};
        for (const auto &[options, message] : cases) {
            const Outcome refused = sweep(options.split(' '));
            VERIFY_STATUS(refused, 2);
            VERIFY_CONTAINS(refused.err, message);
        }
        VERIFY_CONTAINS(sweep({"--param", "x=1,2"}, "nowhere").err, "nowhere");
        VERIFY_CONTAINS(runSortie({"sweep", "show", "nosuch"}).err, "no sweep");
        QCOMPARE(runSortie({"sweep", "list", "--json"}).json().array().size(), 0);
    }

    void aWindowTakesUpASweepAfterARestart()
    {
        holdTrials();
        const QString id = start({"--param", "x=1,2"});
        AWAIT_EQUAL(startedTrials(), "1");
        cleanup();
        m_scratch->write("go", {});
        {
            const core::Tracker tracker(*targets::openContext(nullptr));
            AWAIT_EQUAL(QString(nameOf(tracker.sweeps().value(id).state)), "succeeded");
        }
        QVERIFY(Background::waitForAll(timeout));
    }

    void aWindowStartsWithTheLatestJobsAndHearsOfNewOnes()
    {
        const store::Store store = *store::Store::open();
        const auto add = [&](int number) {
            const QString id = QString("j%1").arg(number + 100);
            VERIFY_OK(
                store.addJob({id, "local", {}, double(number), {}, {.state = protocol::JobState::Failed}}));
            VERIFY_OK(store.markJournalCopied(id));
        };
        for (int number = 0; number < 200; ++number)
            add(number);
        {
            const core::Tracker tracker(*targets::openContext(nullptr));
            const QSignalSpy ended(&tracker, &core::Tracker::ended);
            QCOMPARE(tracker.jobs().value(0).id, "j299");
            AWAIT_EQUAL(tracker.jobs().size(), 200);
            QCOMPARE(tracker.jobs().last().id, "j100");
            QCOMPARE(ended.size(), 0);
            add(200);
            AWAIT_EQUAL(ended.size(), 1);
            QCOMPARE(tracker.jobs().first().id, "j300");
        }
        QVERIFY(Background::waitForAll(timeout));
    }

    void everyHostOfAGroupMustAnswerUnasked()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        SshServer server(*m_scratch, "second", 2231);
        server.addAsHost();
        server.stop();
        const auto context = *targets::openContext(nullptr);
        VERIFY_OK(jobs::saveGroup(context->store(), {"pair", {jobs::localTarget, "second"}}));
        m_project->setScript({"true"}, "params: {x: {type: int}}\ndistributed: {nodes: 2}");
        const spec::LoadedSpec loaded = *spec::loadValidFile(m_project->path("sortie.yml"));
        core::SweepSettings settings;
        settings.search.values = {{"x", "1,2"}};
        const core::Sweep sweep = *core::planSweep(loaded, settings);
        const auto started =
            core::startSweep(*context, sweep, *core::planFirstTrial(loaded, sweep, {}), "pair", {});
        QVERIFY(!started);
        VERIFY_CONTAINS(started.error().message, "must reach second");
    }
};

QTEST_GUILESS_MAIN(TestSweeps)
#include "tst_sweeps.moc"
