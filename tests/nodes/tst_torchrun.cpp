#include "lab.h"

#include <QJsonDocument>

#include <csignal>

using namespace sortie::test;

/// The shipped DDP template and a plain torchrun, with the real PyTorch on two nodes.
class TestTorchrun : public QObject {
    Q_OBJECT

    std::optional<Lab> m_lab;
    QProcess m_etcd;
    QString m_reference;

    /// With the Python on PATH, which saves building the template's own on each host.
    [[nodiscard]] QString start(const QString &target, int nodes, const QByteArray &rendezvous,
                                int epochs) const
    {
        const Project project(m_lab->scratch, QString("ddp-%1").arg(QTest::currentDataTag()), target);
        runSortie({"init", "--template", "ddp"}, project.path());
        QByteArray spec = contentsOf(project.path("sortie.yml"));
        spec.replace("environment: {conda: conda.yml}", "env: {OMP_NUM_THREADS: 1}")
            .replace("nodes: 1", "nodes: " + QByteArray::number(nodes))
            .replace("rendezvous: c10d", "rendezvous: " + rendezvous);
        project.write("sortie.yml", spec);
        return project.start({"--param", "epochs=" + QString::number(epochs), "--param", "num_samples=160",
                              "--param", "skip_export=true"});
    }

    [[nodiscard]] QString train(const QString &target, int nodes, const QByteArray &rendezvous) const
    {
        const QString id = start(target, nodes, rendezvous, 2);
        runSortie({"job", "wait", id}, {}, 600);
        return id;
    }

    static QString weightsOf(const QString &id)
    {
        return QString(runSortie({"job", "fetch", id}).out).split('\n').filter("output/last.pt").value(0);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_lab.emplace();
        m_lab->addToProfiles("export PATH=" + depsPath("trainers/bin") +
                             ":$PATH PYTHONPATH=" + depsPath("etcd-client"));
        const QString id = train("alpha", 1, "c10d");
        VERIFY_CONTAINS(logOf(id), "Process 0 of 1 is training");
        m_reference = weightsOf(id);
    }

    void cleanup()
    {
        m_etcd.kill();
        m_etcd.waitForFinished();
    }

    void twoNodesEndWithTheWeightsOfOne_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("rendezvous");
        // The leader has the higher address, which c10d would by itself give the later rank.
        QTest::newRow("c10d") << "beta,alpha" << "c10d";
        QTest::newRow("etcd") << "alpha,beta" << "etcd\n  endpoint: 10.99.0.1:2379";
        QTest::newRow("static") << "slurm:login" << "static";
    }

    void twoNodesEndWithTheWeightsOfOne()
    {
        QFETCH(QString, target);
        QFETCH(QString, rendezvous);
        const bool usesEtcd = rendezvous.startsWith("etcd");
        if (target.startsWith("slurm:"))
            m_lab->startSlurm();
        if (usesEtcd) {
            m_etcd.start(depsPath("kubernetes/bin/etcd"),
                         {"--enable-v2", "--data-dir=" + m_lab->scratch.path("etcd"),
                          "--listen-client-urls=http://10.99.0.1:2379",
                          "--advertise-client-urls=http://10.99.0.1:2379"});
            QTRY_COMPARE_WITH_TIMEOUT(
                runProgram("curl", {"-sf", "--noproxy", "*", "10.99.0.1:2379/health"}).status, 0, timeout);
        }
        const QString id = train(target, 2, rendezvous.toUtf8());
        QVERIFY2(askAboutJob("show", id)["state"] == "succeeded", logOf(id).constData());
        // etcd gives out ranks in the order of arrival.
        VERIFY_CONTAINS(logOf(id),
                        usesEtcd ? "Process 1 of 2 is training" : "[1] Process 1 of 2 is training");
        QVERIFY(usesEtcd || askAboutJob("metrics", id)["series"].toObject().contains("train/loss"));

        const Outcome compared =
            runProgram(depsPath("trainers/bin/python"),
                       {sourcePath("tests/nodes/weight_gap.py"), m_reference, weightsOf(id)});
        VERIFY_STATUS(compared, 0);
        qInfo("The largest difference between weights is %s", compared.out.trimmed().constData());
        QVERIFY(compared.out.toDouble() < 1e-5);
    }

    /// Rank 0 then fails too, for want of its peer, and may be the first to say so.
    void aKilledTrainerIsNamedAndNotItsPeer()
    {
        const QString id = start("alpha,beta", 2, "c10d", 100'000);
        EVENTUALLY_CONTAINS(logOf(id), "Epoch 1/");
        for (const int process : processesWith("-u train.py")) {
            if (contentsOf(QString("/proc/%1/environ").arg(process)).split('\0').contains("RANK=1"))
                ::kill(process, SIGKILL);
        }
        VERIFY_CONTAINS(askAboutJob("wait", id)["message"].toString(), "Rank 1 (beta) failed first");
        QCOMPARE(processesWith("train.py"), QList<int>());
    }

    /// Otherwise a finished training now and then aborts as Python exits.
    void theTemplateFreesItsProcessGroup()
    {
        const Project project(m_lab->scratch, "freed", "alpha");
        runSortie({"init", "--template", "ddp"}, project.path());
        const QString line = "cd " + project.path() + " && torchrun " +
                             sourcePath("tests/nodes/watch_group.py") + " --epochs 1 --num-samples 32";
        const Outcome ran = m_lab->project("alpha,beta", {line}, "distributed: {nodes: 2}").run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "[0] The group is freed");
        VERIFY_CONTAINS(ran.out, "[1] The group is freed");
    }

    void detectron2StartsFromTheVariables()
    {
        const QString line =
            "python " + sourcePath("tests/nodes/gather_ranks.py") +
            " --num-machines $SORTIE_NUM_NODES --machine-rank $SORTIE_NODE_RANK --dist-url $SORTIE_DIST_URL";
        const Outcome ran = m_lab->project("alpha,beta", {line}, "distributed: {nodes: 2}").run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "[1] ranks [0, 1]");
    }

    void aMissingEtcdIsNamed()
    {
        const Outcome ran =
            m_lab
                ->project("alpha,beta", {"true"},
                          "distributed: {nodes: 2, rendezvous: etcd, endpoint: '10.99.0.1:2379'}")
                .run();
        VERIFY_STATUS(ran, 1);
        VERIFY_CONTAINS(ran.err, "The etcd server in distributed.endpoint does not answer");
    }
};

QTEST_GUILESS_MAIN(TestTorchrun)
#include "tst_torchrun.moc"
