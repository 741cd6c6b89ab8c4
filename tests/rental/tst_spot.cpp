#include "minio.h"
#include "rentingrig.h"
#include "store/tables.h"

using namespace sortie;
using namespace sortie::test;

/// Machines that the provider takes back.
class TestSpot : public QObject {
    Q_OBJECT

    std::unique_ptr<RentingRig> m_rig;

    [[nodiscard]] MockCloud &cloud() const { return m_rig->cloud; }

    /// Counts to six, from a checkpoint if there is one. The first attempt hangs after its third epoch.
    [[nodiscard]] Project trainer(const QByteArray &job) const
    {
        return m_rig->project("vast",
                              {"epoch=$(cat \"${SORTIE_RESUME:-/dev/null}\")", "cat note.txt",
                               "for e in $(seq $((${epoch:-0} + 1)) 6); do echo epoch $e; echo $e >last.pt; "
                               "[ $e$SORTIE_ATTEMPT != 31 ] || sleep 600; done"},
                              "resources: {spot: true}\njob: " + job);
    }

    /// The records of the jobs that may be retried.
    static QList<QJsonObject> chains()
    {
        QList<QJsonObject> found;
        for (const QStringList &row :
             *(*store::openDatabase())->query("SELECT body FROM records WHERE kind = 'retries'"))
            found.append(QJsonDocument::fromJson(row.first().toUtf8()).object());
        return found;
    }

    static bool hasCheckpoint(const QByteArray &contents)
    {
        const QJsonObject chain = chains().value(0);
        return chain.contains("checkpoint") && contentsOf(chain["checkpoint"].toString()) == contents;
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = MockCloud::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_rig = std::make_unique<RentingRig>();
    }

    void init() { m_rig->begin(); }

    void isNotBlamedOnTheScript_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("spec");
        QTest::newRow("in setup") << "vast"
                                  << QByteArray(
                                         "resources: {spot: true}\nsetup: {script: [echo begun, sleep 600]}");
        QTest::newRow("in run") << "aws" << QByteArray("resources: {spot: true}");
    }

    void isNotBlamedOnTheScript()
    {
        QFETCH(QString, target);
        QFETCH(QByteArray, spec);
        const QString id = m_rig->project(target, {"echo begun", "sleep 600"}, spec).start(agreeing);
        AWAIT_TRUE(logOf(id).contains("begun"));
        cloud().preempt(RentingRig::storedJob(id).target);
        QCOMPARE(askAboutJob("wait", id)["reason"].toString(), "preempted");
        VERIFY_CONTAINS(logOf(id), "begun");
        AWAIT_EQUAL(cloud().machines().first().state, "terminated");
    }

    void aFailingScriptIsNotRetried()
    {
        const Outcome ran =
            m_rig->project("vast", {"exit 3"}, "resources: {spot: true}\njob: {retries: 2}").run(agreeing);
        VERIFY_STATUS(ran, 1);
        AWAIT_TRUE(chains().isEmpty());
        QCOMPARE(RentingRig::storedJobs().size(), 1);
        QCOMPARE(newestJob()["exit_code"].toInt(), 3);
    }

    void theEpochsContinueOnANewMachine()
    {
        const Project project = trainer("{retries: 1, budget: 3}");
        project.write("note.txt", "as launched\n");
        QProcess run;
        run.setWorkingDirectory(project.path());
        run.start(buildPath("bin/sortie"), QStringList{"run", "--on", "vast"} + agreeing);
        AWAIT_TRUE(hasCheckpoint("3\n"));
        project.write("note.txt", "edited since\n");
        const QString first = RentingRig::storedJobs().first().id;
        AWAIT_TRUE(logOf(first).contains("epoch 3"));
        cloud().preempt(RentingRig::storedJob(first).target);
        AWAIT_EQUAL(run.state(), QProcess::NotRunning);
        QVERIFY2(run.exitCode() == 0, run.readAllStandardError());

        const store::Job second = RentingRig::storedJobs().first();
        QCOMPARE(second.request.attempt.previous, first.toStdString());
        QVERIFY(second.target != RentingRig::storedJob(first).target);
        QCOMPARE(second.request.billing.budget, 3 - RentingRig::storedJob(first).cost());
        QCOMPARE(logOf(first), "as launched\nepoch 1\nepoch 2\nepoch 3\n");
        QCOMPARE(logOf(second.id), "as launched\nepoch 4\nepoch 5\nepoch 6\n");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", first}).out.trimmed()), "3\n");
    }

    void aCheckpointFolderIsCarriedWhole()
    {
        const Project project =
            m_rig->project("vast", {"bash train.sh"}, "resources: {spot: true}\njob: {retries: 1}");
        project.write("train.sh", R"(
            [ -z "$SORTIE_RESUME" ] || { cd "$SORTIE_RESUME" && echo "${PWD##*/}:" *; exit; }
            mkdir -p out/checkpoint-5 out/checkpoint-10
            for f in model.safetensors rng_state.pth trainer_state.json; do echo {} >out/checkpoint-5/$f; done
            sleep 0.1; echo {} >out/checkpoint-10/model.safetensors
            sleep 600)");
        const QString first = project.start(agreeing);
        AWAIT_TRUE(chains().value(0).contains("checkpoint"));
        cloud().preempt(RentingRig::storedJob(first).target);
        AWAIT_TRUE(RentingRig::storedJobs().size() == 2 && RentingRig::storedJobs().first().isFinished());
        VERIFY_CONTAINS(logOf(RentingRig::storedJobs().first().id),
                        "checkpoint-5: model.safetensors rng_state.pth trainer_state.json\n");
        QCOMPARE(askAboutJob("fetch", first)["files"].toArray().size(), 3);
    }

    void aBucketHoldsTheCheckpointWhileTheComputerIsOff()
    {
        const Minio minio(m_rig->scratch);
        minio.exportVariables();
        minio.makeBucket("results");
        m_rig->turnComputerOff();
        const Project project =
            trainer("{retries: 1}\nio: {outputs: [{from: last.pt, to: 's3://results/'}]}");
        project.write("note.txt", {});
        const QString first = project.start(agreeing);
        AWAIT_EQUAL(minio.get("results/last.pt"), "3\n");
        cloud().preempt(RentingRig::storedJob(first).target);

        m_rig->turnComputerOn();
        AWAIT_TRUE(RentingRig::storedJobs().size() == 2 && RentingRig::storedJobs().first().isFinished());
        VERIFY_CONTAINS(logOf(RentingRig::storedJobs().first().id), "epoch 4\nepoch 5\nepoch 6\n");
        QVERIFY(!logOf(RentingRig::storedJobs().first().id).contains("epoch 3"));
        QCOMPARE(minio.get("results/last.pt"), "3\n");
    }

    void retriesRunOut()
    {
        const QString first =
            m_rig->project("vast", {"sleep 600"}, "resources: {spot: true}\njob: {retries: 1}")
                .start(agreeing);
        cloud().preempt(RentingRig::storedJob(first).target);
        AWAIT_TRUE(RentingRig::storedJobs().size() == 2 &&
                   RentingRig::storedJobs().first().status.state == protocol::JobState::Running);
        cloud().preempt(RentingRig::storedJobs().first().target);
        AWAIT_TRUE(processesWith("/sortie supervise").isEmpty());
        QCOMPARE(RentingRig::storedJobs().size(), 2);
        QCOMPARE(newestJob()["reason"].toString(), "preempted");
        for (const MockMachine &machine : cloud().machines())
            QCOMPARE(machine.state, "terminated");
    }
};

QTEST_GUILESS_MAIN(TestSpot)
#include "tst_spot.moc"
