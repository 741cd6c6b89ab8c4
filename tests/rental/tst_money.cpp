#include "minio.h"
#include "rentingrig.h"

#include <QScopeGuard>

#include <csignal>

using namespace sortie;
using namespace sortie::test;

/// For the programs that start while the result lives.
static auto pacedAt(const char *pace)
{
    const QByteArray usual = qgetenv("SORTIE_CLOUD_PACE");
    qputenv("SORTIE_CLOUD_PACE", pace);
    return qScopeGuard([usual] { qputenv("SORTIE_CLOUD_PACE", usual); });
}

/// The ways in which a bill could leak, or a result be lost.
class TestMoney : public QObject {
    Q_OBJECT

    std::unique_ptr<RentingRig> m_rig;

    [[nodiscard]] MockCloud &cloud() const { return m_rig->cloud; }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = MockCloud::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_rig = std::make_unique<RentingRig>();
    }

    void init() { m_rig->begin(); }

    void saysTerminatedOnlyOnceTheProviderDoes()
    {
        const QString name =
            RentingRig::storedJob(m_rig->project("runpod", {"sleep 600"}).start(agreeing)).target;
        VERIFY_CONTAINS(runSortie({"machine", "terminate", name}).err, "is still running");
        cloud().refuseTerminate("runpod", 1'000'000);
        QProcess terminating;
        terminating.start(buildPath("bin/sortie"), {"machine", "terminate", name, "--yes"});
        AWAIT_TRUE(cloud().requests("runpod", "terminate") > 14);
        terminating.kill();
        terminating.waitForFinished();
        const QJsonValue listed = runSortie({"machine", "list", "--json"}).json()[0];
        QCOMPARE(listed["state"].toString(), "terminating");
        QVERIFY(!listed["problem"].toString().isEmpty());
        QVERIFY(RentingRig::stored(name).isBilled());

        cloud().clearFaults();
        AWAIT_TRUE(RentingRig::stored(name).isTerminated());
        QCOMPARE(cloud().machine(name).state, "terminated");
        QCOMPARE(newestJob()["reason"].toString(), "machine_released");
    }

    void anOrderWithNoClearAnswerIsNotRepeated()
    {
        for (const auto fault :
             {MockCloud::Fault::ErrorAfter, MockCloud::Fault::DroppedReply, MockCloud::Fault::ServerError}) {
            m_rig->begin();
            cloud().fail("lambda", "create", fault);
            VERIFY_STATUS(m_rig->project("lambda", {"true"}).run(agreeing), 0);
            QCOMPARE(cloud().machines().size(), 1);
        }
    }

    void aKilledLaunchLeavesNothing_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("killed") << SIGKILL;
        QTest::newRow("Ctrl+C") << SIGINT;
    }

    void aKilledLaunchLeavesNothing()
    {
        QFETCH(int, number);
        std::ignore = std::signal(SIGINT, SIG_DFL); // A test in the background would pass on SIG_IGN.
        cloud().setBootSeconds("runpod", 600);
        const auto launch = RentingRig::startLaunch(m_rig->project("runpod", {"true"}), "runpod");
        AWAIT_EQUAL(cloud().machines().size(), 1);
        QVERIFY(launch->processId() > 0);
        ::kill(int(launch->processId()), number);
        AWAIT_EQUAL(launch->state(), QProcess::NotRunning);
        AWAIT_EQUAL(cloud().machines().first().state, "terminated");
        QCOMPARE(newestJob()["reason"].toString(), "launch_interrupted");
    }

    void cancelWorksInEveryPhase_data()
    {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("phase");
        QTest::newRow("booting") << "boot_seconds" << "Waiting for";
        QTest::newRow("connecting") << "ssh_delay" << "Connecting";
    }

    void cancelWorksInEveryPhase()
    {
        QFETCH(QString, setting);
        QFETCH(QString, phase);
        cloud().set("lambda", setting, 600);
        const auto launch = RentingRig::startLaunch(m_rig->project("lambda", {"true"}), "lambda");
        AWAIT_TRUE(
            RentingRig::storedJobs().value(0).status.message.english().starts_with(phase.toStdString()));
        VERIFY_STATUS(runSortie({"job", "cancel", RentingRig::storedJobs().first().id}), 0);
        QVERIFY(launch->waitForFinished(timeout) || launch->state() == QProcess::NotRunning);
        QCOMPARE(newestJob()["state"].toString(), "cancelled");
        AWAIT_EQUAL(cloud().machines().first().state, "terminated");
    }

    void cancelWorksWhileTheOrderIsTurnedAway()
    {
        const auto pace = pacedAt("1");
        cloud().fail("lambda", "create", MockCloud::Fault::TooManyRequests, 1000);
        const auto launch = RentingRig::startLaunch(m_rig->project("lambda", {"true"}), "lambda");
        AWAIT_TRUE(cloud().requests("lambda", "create") > 0);
        VERIFY_STATUS(runSortie({"job", "cancel", RentingRig::storedJobs().first().id}), 0);
        AWAIT_EQUAL(launch->state(), QProcess::NotRunning);
        QCOMPARE(newestJob()["state"].toString(), "cancelled");
        QVERIFY(cloud().machines().isEmpty());
    }

    void cancelDuringTheUploadReleasesTheMachine()
    {
        const Project project = m_rig->project("lambda", {"sleep 600"});
        QVERIFY(QFile::resize(project.write("large", {}), qint64(2) << 30));
        const auto launch = RentingRig::startLaunch(project, "lambda");
        // The job is given its machine's name just before the upload.
        AWAIT_TRUE(RentingRig::storedJobs().value(0).target.startsWith("sortie-"));
        VERIFY_STATUS(runSortie({"job", "cancel", RentingRig::storedJobs().first().id}), 0);
        VERIFY_CONTAINS(newestJob()["message"].toString(), "cancelled before it started");
        AWAIT_EQUAL(cloud().machines().first().state, "terminated");
    }

    void aCancelledJobsMachineIsReleased_data()
    {
        QTest::addColumn<QByteArray>("setup");
        QTest::newRow("in setup") << QByteArray("setup: {script: [echo begun, sleep 600]}");
        QTest::newRow("in run") << QByteArray();
    }

    void aCancelledJobsMachineIsReleased()
    {
        QFETCH(QByteArray, setup);
        const QString id =
            m_rig->project("lambda", {"echo begun", "sleep 600"}, autostopAfter(2) + setup).start(agreeing);
        AWAIT_TRUE(logOf(id).contains("begun"));
        VERIFY_STATUS(runSortie({"job", "cancel", id}), 0);
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
        QCOMPARE(askAboutJob("show", id)["state"].toString(), "cancelled");
    }

    void withTheComputerOffEachProviderEndsItsBillAndKeepsWhatItCan()
    {
        m_rig->turnComputerOff();
        QMap<QString, QString> ids;
        for (const QString name : {"aws", "lambda", "paperspace", "runpod", "vast"})
            ids[name] =
                m_rig->project(name, {"echo " + name + " >best.pt"}, autostopAfter(2)).start(agreeing);
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
        for (const MockMachine &machine : cloud().machines()) {
            QCOMPARE(machine.state, machine.cloud == "lambda" ? "terminated" : "stopped");
            QCOMPARE(machine.releasedBy, machine.cloud == "aws" ? "poweroff" : "machine");
        }

        m_rig->turnComputerOn();
        for (const QJsonValue listed : runSortie({"machine", "list", "--json"}).json().array()) {
            if (listed["cloud"] == "lambda")
                continue;
            const QString name = listed["name"].toString();
            const QString id = ids[listed["cloud"].toString()];
            QCOMPARE(listed["state"].toString(), "stopped");
            QVERIFY(listed["disk_price_per_month"].toDouble() > 0);
            VERIFY_CONTAINS(runSortie({"job", "wait", id}).err, "sortie machine fetch " + name);
            VERIFY_CONTAINS(runSortie({"machine", "terminate", name}).err, "have not been fetched");
            VERIFY_STATUS(runSortie({"machine", "fetch", name, "--yes"}), 0);
            AWAIT_EQUAL(cloud().machine(name).state, "terminated");
            QCOMPARE(askAboutJob("show", id)["state"].toString(), "succeeded");
            QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()).trimmed(),
                     listed["cloud"].toString());
        }
    }

    void theGraceHoldsUntilTheOutputsAreFetched()
    {
        m_rig->turnComputerOff();
        const QString id =
            m_rig->project("lambda", {"echo 1 >best.pt"}, autostopAfter(1)).start({"--yes", "--grace", "1"});
        const QString other =
            m_rig->project("lambda", {"sleep 2"}, "resources: {storage: 200}\n" + autostopAfter(2))
                .start(agreeing);
        AWAIT_EQUAL(cloud().machine(RentingRig::storedJob(other).target).state, "terminated");
        QCOMPARE(cloud().billedMachines().size(), 1);
        m_rig->turnComputerOn();
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
        QVERIFY(RentingRig::storedJob(id).hasOutputs);
    }

    void aBucketKeepsTheOutputsAndTheLogOfAMachineThatIsGone()
    {
        const Minio minio(m_rig->scratch);
        minio.exportVariables();
        minio.makeBucket("results");
        m_rig->turnComputerOff();
        const QString id =
            m_rig
                ->project("lambda", {"echo trained", "echo 1 >best.pt"},
                          "io: {outputs: [{from: best.pt, to: 's3://results/run/'}]}\n" + autostopAfter(1))
                .start({"--yes"});
        AWAIT_EQUAL(cloud().machines().first().state, "terminated");
        QCOMPARE(minio.get("results/run/best.pt"), "1\n");

        m_rig->turnComputerOn();
        QCOMPARE(askAboutJob("wait", id)["state"].toString(), "succeeded");
        VERIFY_CONTAINS(logOf(id), "trained");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()), "1\n");

        const Project misspelt =
            m_rig->project("lambda", {"true"}, "io: {outputs: [{from: a, to: 's3://resluts/'}]}");
        VERIFY_CONTAINS(misspelt.run(agreeing).err, "resluts");
        QCOMPARE(cloud().machines().size(), 1);
    }

    void aPersistentDiskIsKeptAndStartsAgain()
    {
        const Project project = m_rig->project("paperspace", {"echo run >>~/runs", "cat ~/runs"},
                                               "resources: {persistent_disk: 50}\n" + autostopAfter(3));
        const QString name = project.run(agreeing + QStringList{"--json"}).json()["target"].toString();
        AWAIT_TRUE(RentingRig::stored(name).isStopped());
        QCOMPARE(runSortie({"run", "--on", name, "--yes"}, project.path()).out, "run\nrun\n");
        AWAIT_EQUAL(cloud().machine(name).state, "stopped");
    }

    void aTimerThatDidNotStartIsStartedOrTheMachineGoes()
    {
        m_rig->turnComputerOff();
        cloud().setSkipsBootScript("lambda");
        VERIFY_STATUS(m_rig->project("lambda", {"true"}, autostopAfter(2)).run(agreeing), 0);
        AWAIT_EQUAL(cloud().machines().first().releasedBy, "machine");

        cloud().setUnprivileged("lambda");
        VERIFY_CONTAINS(m_rig->project("lambda", {"true"}, "resources: {storage: 200}").run(agreeing).err,
                        "could not be armed");
        QVERIFY(cloud().billedMachines().isEmpty());
    }

    void anOrdinaryLoginCannotReadTheKey()
    {
        cloud().setUnprivileged("lambda");
        const Outcome ran =
            m_rig->project("lambda", {"cat /var/lib/sortie-guard/release 2>&1 || true"}, autostopAfter(2))
                .run(agreeing);
        VERIFY_CONTAINS(ran.out + ran.err, "release: Permission denied");
        AWAIT_EQUAL(cloud().machines().first().releasedBy, "machine");
    }

    void aPodThatBreaksDownIsNotTakenForFree()
    {
        const QString id = m_rig->project("runpod", {"true"}).start(agreeing);
        const QString idle = RentingRig::storedJob(id).target;
        AWAIT_EQUAL(RentingRig::stored(idle).collected.size(), 1);
        cloud().preempt(idle);
        AWAIT_EQUAL(cloud().machine(idle).state, "terminated");

        m_rig->turnComputerOff();
        const QString busy =
            RentingRig::storedJob(m_rig->project("runpod", {"sleep 600"}).start(agreeing)).target;
        cloud().preempt(busy);
        VERIFY_CONTAINS(runSortie({"machine", "list", "--json"}).out, "It has broken down");
        QVERIFY(RentingRig::stored(busy).isBilled());
    }

    void setUpAndConsolesAreActivity()
    {
        const Project project =
            m_rig->project("runpod", {"true"}, "setup: {script: [sleep 7]}\n" + autostopAfter(3));
        const QString name = project.run(agreeing + QStringList{"--json"}).json()["target"].toString();
        QCOMPARE(newestJob()["state"].toString(), "succeeded");
        VERIFY_CONTAINS(runSortie({"ssh", name, "--", "sleep 7; echo still here"}).out, "still here");
        AWAIT_EQUAL(cloud().machine(name).state, "terminated");
    }

    void downloadsAreActivity()
    {
        m_rig->turnComputerOff();
        const QString id =
            m_rig->project("runpod", {"truncate -s 128M frames"}, autostopAfter(6)).start(agreeing);
        QCOMPARE(askAboutJob("wait", id)["state"].toString(), "succeeded");
        for (const QDeadlineTimer end(15'000); !end.hasExpired();) {
            const Outcome fetched = runSortie({"job", "fetch", id, "--file", "frames"});
            VERIFY_STATUS(fetched, 0);
            QVERIFY(QFile::remove(QString(fetched.out.trimmed())));
        }
        QCOMPARE(cloud().machines().first().state, "running");
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
    }

    void largeOutputsNeitherKeepADiskNorGoWithIt()
    {
        const QString id = m_rig
                               ->project("runpod", {"truncate -s 2049M frames"},
                                         autostopAfter(10) + "\nio: {outputs: [frames]}")
                               .start(agreeing);
        AWAIT_TRUE(RentingRig::storedJob(id).hasOutputs);
        AWAIT_EQUAL(cloud().machines().first().state, "terminated");
        VERIFY_STATUS(runSortie({"job", "remove", id, "--yes", "--force"}), 0);
    }

    void capsStopAHungJobAndReleaseItsMachine()
    {
        const QStringList hung{"trap 'echo saved >last.pt; exit 0' TERM", "sleep 600 & wait"};
        const QString byBudget =
            m_rig->project("runpod", hung, "job: {budget: 0.002, autostop: {enabled: false}}")
                .start(agreeing);
        const QString byTime =
            m_rig->project("vast", hung, "job: {max_hours: 0.002, autostop: {enabled: false}}")
                .start(agreeing);
        QProcess forgotten;
        forgotten.start(buildPath("bin/sortie"), {"ssh", byTime, "--", "echo open; sleep 600"});
        QVERIFY(forgotten.waitForReadyRead(timeout));
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
        forgotten.kill();
        forgotten.waitForFinished();
        QCOMPARE(askAboutJob("show", byBudget)["reason"].toString(), "budget");
        QCOMPARE(askAboutJob("show", byTime)["reason"].toString(), "time_limit");
        for (const QString &id : {byBudget, byTime})
            QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()), "saved\n");
    }

    void aSlowBootGetsItsProvidersOwnTime()
    {
        // At this pace the boot takes 25 minutes: more than AWS is given, and less than Lambda.
        const auto pace = pacedAt("0.02");
        cloud().setBootSeconds("lambda", 30);
        VERIFY_STATUS(m_rig->project("lambda", {"true"}).run(agreeing), 0);
        QCOMPARE(cloud().machines().size(), 1);
    }

    /// Two long waits, side by side.
    void aMachineThatIsNeverReachedEndsItselfAndASlowBootIsNamed()
    {
        m_rig->turnComputerOff();
        cloud().set("lambda", "blocks_ssh", true);
        cloud().setBootSeconds("vast", 600);
        const auto killed = RentingRig::startLaunch(m_rig->project("lambda", {"true"}), "lambda");
        AWAIT_EQUAL(cloud().machines().value(0).state, "running");
        killed->kill();
        killed->waitForFinished();

        const Outcome slow = m_rig->project("vast", {"true"}).run(agreeing);
        VERIFY_CONTAINS(slow.err, "gave us a machine, but it was not ready");
        QCOMPARE(newestJob()["reason"].toString(), "launch_failed");
        AWAIT_TRUE(cloud().billedMachines().isEmpty());
        QCOMPARE(cloud().machines().first().releasedBy, "machine");
    }
};

QTEST_GUILESS_MAIN(TestMoney)
#include "tst_money.moc"
