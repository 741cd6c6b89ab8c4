#include "cluster.h"
#include "minio.h"

#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// Several nodes, and data in a bucket, on the real node.
class TestClusterWorkflows : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<Namespace> m_space;

    /// Returns the checkpoint's path.
    QString trainOn(const QString &target, int nodes)
    {
        const Project project(m_scratch, "ddp" + QString::number(nodes), target);
        runSortie({"init", "--template", "ddp"}, project.path());
        QByteArray spec = contentsOf(project.path("sortie.yml"));
        spec.replace("environment: {conda: conda.yml}", trainersInPod());
        project.write("sortie.yml", spec.replace("nodes: 1", "nodes: " + QByteArray::number(nodes)));
        const Outcome ran = project.run(
            {"--param", "epochs=1", "--param", "num_samples=128", "--param", "skip_export=true", "--json"});
        if (ran.status != 0)
            qFatal("%s\n%s", ran.out.constData(), ran.err.constData());
        const QString id = ran.json()["id"].toString();
        runSortie({"job", "fetch", id, "--to", project.path("fetched")});
        return project.path("fetched/output/last.pt");
    }

private slots:
    void initTestCase()
    {
        if (!clusterObstacle().isEmpty())
            QSKIP(qPrintable(clusterObstacle()));
        m_space.emplace("ml");
    }

    void twoPodsTrainTheWeightsOfOne()
    {
        const QString python = depsPath("trainers/bin/python");
        if (!QFile::exists(python))
            QSKIP("There are no trainers. Run packaging/setup.sh test.");
        const QString one = trainOn(m_space->target(), 1);
        const QString two = trainOn(m_space->target(), 2);
        const QString id = newestJob()["id"].toString();
        VERIFY_CONTAINS(logOf(id), "Process 0 of 2");
        VERIFY_CONTAINS(logOf(id + ".1"), "Process 1 of 2");
        QVERIFY(askAboutJob("metrics", id).value("series")["train/loss"].isArray());
        const Outcome compared =
            runProgram(python, {"-c",
                                "import sys, torch\n"
                                "a, b = (torch.load(path)['model'] for path in sys.argv[1:])\n"
                                "torch.testing.assert_close(a, b, rtol=0, atol=1e-5)",
                                one, two});
        VERIFY_STATUS(compared, 0);
        AWAIT_CLEAN(*m_space, "sortie/job");
    }

    void allRanksStopWithTheFirst_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("rank fails") << "exit status 7";
        QTest::newRow("pod deleted") << "deleted";
    }
    void allRanksStopWithTheFirst()
    {
        QFETCH(QString, cause);
        const Project project(m_scratch, "pair", m_space->target());
        project.setScript(
            {"echo rank $SORTIE_NODE_RANK meets at $MASTER_ADDR", waitForFile("/tmp/fail"), "exit 7"},
            "distributed: {nodes: 2}\nresources: {accelerators: {name: [T4]}}");
        const QString id = project.start();
        AWAIT_LOG(id + ".1", "rank 1 meets at 10.88.0.");
        const QString name = "pair-" + id;
        QCOMPARE(m_space->must({"get", "job", name, "--output=jsonpath={.spec.completionMode}"}), "Indexed");
        QCOMPARE(m_space->must({"get", "service", name, "--output=jsonpath={.spec.clusterIP}"}), "None");
        const QString second = m_space->podsOf(id).filter(name + "-1-").value(0);
        m_space->must(cause == "deleted" ? QStringList{"delete", "pod", second, "--wait=false"}
                                         : QStringList{"exec", second, "--", "touch", "/tmp/fail"});
        const QJsonObject ended = askAboutJob("wait", id);
        QCOMPARE(ended["state"], "failed");
        VERIFY_CONTAINS(ended["message"].toString().toLower(), "rank 1");
        VERIFY_CONTAINS(ended["message"].toString(), cause);
        AWAIT_CLEAN(*m_space, "sortie/job");
    }

    void saysWhichRankWaitsAndRunsRoles()
    {
        m_space->takeGpus(2);
        const Project project(m_scratch, "roles", m_space->target());
        project.setScript(
            {"echo working for $SORTIE_ADDRESSES_PS"},
            "distributed:\n  roles:\n    worker: {count: 1}\n"
            "    ps: {count: 1, script: [sleep 1000], resources: {accelerators: {name: [T4]}}}");
        const QString id = project.start();
        AWAIT_SLOWLY(show(id, "message").contains("Rank 1: Waiting for GPUs"), describe(id));
        m_space->releaseGpus();
        AWAIT_FIELD(id, "state", "succeeded");
        VERIFY_CONTAINS(logOf(id), "working for 10.88.0.");
        AWAIT_CLEAN(*m_space, "sortie/job");
    }

    /// The data is made once on this computer, the configuration is uploaded, and variables are passed on.
    void trainsFromDataMadeOnceIntoABucket()
    {
        if (!Minio::obstacle().isEmpty())
            QSKIP(qPrintable(Minio::obstacle()));
        const Minio minio(m_scratch, clusterAddress);
        minio.exportVariables();
        minio.makeBucket("lab");
        qputenv("WANDB_API_KEY", "hush-4f9c-hush");
        const Project project(m_scratch, "flow", m_space->target());
        project.write("sortie.yml", contentsOf(sourcePath("tests/kubernetes/cluster/flow.yml")));
        for (const QByteArray &configuration : {"rate: 1\n"_qba, "rate: 2\n"_qba}) {
            project.write("cbc.yaml", configuration);
            const Outcome ran = project.run();
            VERIFY_STATUS(ran, 0);
            VERIFY_CONTAINS(ran.out, "to s3://lab/first at 9000 with 14");
            // The prefix holds the data, so each job has a folder of its own there.
            QCOMPARE(minio.get("lab/first/" + newestJob()["id"].toString() + "/model.pt"),
                     "strain\n" + configuration);
        }
        QCOMPARE(contentsOf(m_scratch.path("times-made")), "made\n");
        AWAIT_CLEAN(*m_space, "sortie/job");
        QVERIFY(!anyFileHolds(m_space->volume(), Minio::secret));
        QVERIFY(!anyFileHolds(m_space->volume(), "hush-4f9c"));
    }
};

QTEST_GUILESS_MAIN(TestClusterWorkflows)
#include "tst_clusterworkflows.moc"
