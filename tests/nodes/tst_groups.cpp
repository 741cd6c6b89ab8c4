#include "lab.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>

using namespace sortie::test;

/// Jobs on several SSH hosts, each with a network of its own.
class TestGroups : public QObject {
    Q_OBJECT

    std::optional<Lab> m_lab;
    const QByteArray m_twoNodes = "distributed: {nodes: 2}\n";
    const QByteArray m_shortTimeout = m_twoNodes + "env: {SORTIE_NODE_TIMEOUT: 3}\n";

    QString startSleepers(const QByteArray &more)
    {
        const QString id = m_lab->project("alpha,beta", {"echo asleep", "sleep 100$NODE_RANK"}, more).start();
        std::ignore = QTest::qWaitFor([&] { return logOf(id).count("asleep") == 2; }, timeout);
        return id;
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_lab.emplace();
    }

    void cleanup() { QTRY_VERIFY_WITH_TIMEOUT(processesWith("sleep 100").isEmpty(), timeout); }

    void nodesStartTogetherAndKnowWhereTheyAre()
    {
        const QString ready = m_lab->scratch.path("ready");
        const Outcome ran =
            m_lab
                ->project("alpha,beta",
                          {"test -e " + ready,
                           "echo $SORTIE_NODE_RANK of $SORTIE_NUM_NODES at $SORTIE_NODE_ADDRESS on "
                           "$GLOO_SOCKET_IFNAME $NCCL_SOCKET_IFNAME, led by $SORTIE_DIST_URL"},
                          m_twoNodes + "setup: {script: ['[ $SORTIE_NODE_RANK = 0 ] || { sleep 1; touch " +
                              ready.toUtf8() + "; }']}\ntest: {script: [echo tested]}")
                .run();
        VERIFY_STATUS(ran, 0);
        const QByteArray first = "0 of 2 at 10.99.0.11 on wire0 =wire0, led by tcp://10.99.0.11:29400\n";
        const QByteArray second = "1 of 2 at 10.99.0.12 on wire0 =wire0, led by tcp://10.99.0.11:29400\n";
        VERIFY_CONTAINS(ran.out, "[0] " + first);
        VERIFY_CONTAINS(ran.out, "[1] " + second);
        QCOMPARE(ran.out.count("tested"), 1);

        QCOMPARE(runSortie({"job", "list", "--json"}).json().array().size(), 1);
        const QString id = newestJob()["id"].toString();
        QCOMPARE(runSortie({"job", "logs", id, "--rank", "0"}).out, first + "tested\n");
        QCOMPARE(runSortie({"job", "logs", id, "--rank", "1"}).out, second);
        VERIFY_STATUS(runSortie({"job", "logs", id, "--rank", "2"}), 2);
        QCOMPARE(askAboutJob("show", id)["ranks"][1]["target"], "beta");
        VERIFY_CONTAINS(runSortie({"ssh", id + ".1", "--", "ip -br addr show wire0"}).out, "10.99.0.12");
        VERIFY_CONTAINS(runSortie({"job", "again", id}).out, "[1] " + second);

        VERIFY_STATUS(runSortie({"job", "remove", id, "--yes"}), 0);
        QVERIFY(!QFile::exists(m_lab->scratch.path("beta/home/.sortie/jobs/" + id + ".1")));
    }

    void logsAreMergedByTime()
    {
        const QString turn = m_lab->scratch.path("turn");
        const QString id =
            m_lab
                ->project("alpha,beta",
                          {"for n in $((1 - RANK)) $((3 - RANK)); do",
                           "until [ $n = 0 -o -e " + turn + "$n ]; do sleep 0.05; done",
                           "sleep 0.1; echo turn $n; sleep 0.2; touch " + turn + "$((n + 1))", "done"},
                          m_twoNodes)
                .start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        QCOMPARE(logOf(id), "[1] turn 0\n[0] turn 1\n[1] turn 2\n[0] turn 3\n");
    }

    void outputsComeFromEveryNode()
    {
        const Outcome ran =
            m_lab
                ->project("alpha,beta",
                          {"echo same >same.pt", "echo $RANK >best.pt", "echo $RANK >shard$RANK.pt"},
                          m_twoNodes)
                .run({"--json"});
        VERIFY_STATUS(ran, 0);
        const QString folder = m_lab->scratch.path("fetched");
        const Outcome fetched = runSortie({"job", "fetch", ran.json()["id"].toString(), "--to", folder});
        QCOMPARE(QString(fetched.out).remove(folder + '/'),
                 "best.pt\nrank-1/best.pt\nsame.pt\nshard0.pt\nshard1.pt\n");
        QCOMPARE(contentsOf(folder + "/best.pt") + contentsOf(folder + "/rank-1/best.pt"), "0\n1\n");
        QCOMPARE(fetched.err, "");
        VERIFY_CONTAINS(ran.err, "/outputs/best.pt\n");
    }

    void serversEndWithTheirWorkers()
    {
        const Outcome ran =
            m_lab
                ->project("alpha,beta,beta",
                          {"echo $SORTIE_ROLE $SORTIE_ROLE_RANK of $WORLD_SIZE uses $SORTIE_ADDRESSES_PS"},
                          "distributed: {roles: {ps: {script: [sleep 1000]}, worker: {count: 2}}}")
                .run();
        VERIFY_STATUS(ran, 0);
        VERIFY_CONTAINS(ran.out, "[0] worker 0 of 2 uses 10.99.0.12\n");
        VERIFY_CONTAINS(ran.out, "[1] worker 1 of 2 uses 10.99.0.12\n");
    }

    void theFirstFailureIsNamed_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<int>("rank");
        QTest::newRow("the last, while training") << "run" << 2;
        QTest::newRow("the leader") << "run" << 0;
        QTest::newRow("before the start") << "setup" << 1;
    }

    void theFirstFailureIsNamed()
    {
        QFETCH(QString, step);
        QFETCH(int, rank);
        const QString line = QString("[ $SORTIE_NODE_RANK != %1 ] || { echo broken; exit 7; }").arg(rank);
        const Outcome ran =
            m_lab
                ->project("alpha,beta,alpha", {line, "sleep 1000"},
                          "distributed: {nodes: 3}\n" +
                              (step == "setup" ? "setup: {script: ['" + line.toUtf8() + "']}" : ""))
                .run({"--json"});
        VERIFY_STATUS(ran, 1);
        VERIFY_CONTAINS(ran.json()["message"].toString(),
                        QString("Rank %1 (%2) failed first. The %3 step failed with exit status 7")
                            .arg(QString::number(rank), rank == 1 ? "beta" : "alpha", step));
        QCOMPARE(ran.json()["exit_code"], 7);
        for (const QJsonValue node : askAboutJob("show", ran.json()["id"].toString())["ranks"].toArray())
            QCOMPARE(node["state"], "failed");
    }

    void aKilledRankStopsAll()
    {
        const QString id = startSleepers(m_twoNodes);
        QTRY_COMPARE_WITH_TIMEOUT(processesWith("sleep 1001").size(), 1, timeout);
        ::kill(processesWith("sleep 1001").first(), SIGKILL);
        VERIFY_CONTAINS(askAboutJob("wait", id)["message"].toString(), "Rank 1 (beta) failed first");
    }

    void aKilledAgentStopsAll()
    {
        const QString id = startSleepers(m_twoNodes);
        ::kill(processesWith(' ' + id.toUtf8() + ".1 ").first(), SIGKILL);
        VERIFY_CONTAINS(askAboutJob("wait", id)["message"].toString(),
                        "Rank 1 (beta) failed first. Its agent was killed");
    }

    void aCutLinkStopsBothSides()
    {
        const QString id = startSleepers(m_shortTimeout);
        m_lab->run("ip link set beta down");
        const QJsonObject ended = askAboutJob("wait", id);
        const bool bothStopped =
            QTest::qWaitFor([] { return processesWith("sleep 100").isEmpty(); }, timeout);
        m_lab->run("ip link set beta up");
        QVERIFY(bothStopped);
        QCOMPARE(ended["reason"], "node_lost");
        VERIFY_CONTAINS(ended["message"].toString(), "Rank 1 (beta) failed first. It did not answer");
        EVENTUALLY_CONTAINS(askAboutJob("show", id + ".1")["reason"].toString(), "node_lost");
    }

    void aBlockedPortIsNamed_data()
    {
        QTest::addColumn<QString>("blocked");
        QTest::addColumn<QString>("named");
        QTest::newRow("the agents'") << "29399" << "port 29399";
        QTest::newRow("the rendezvous") << "29400" << "port 29400";
        QTest::newRow("those that gloo picks") << "32768-65535" << "cannot reach port";
    }

    void aBlockedPortIsNamed()
    {
        QFETCH(QString, blocked);
        QFETCH(QString, named);
        m_lab->run(
            "ip netns exec alpha nft 'add table ip wall; add chain ip wall in { type filter hook input "
            "priority 0; }; add rule ip wall in tcp dport " +
            blocked + " drop'");
        const Outcome ran = m_lab->project("alpha,beta", {"echo started"}, m_shortTimeout).run({"--json"});
        m_lab->run("ip netns exec alpha nft delete table ip wall");
        QCOMPARE(ran.json()["reason"], "node_unreachable");
        VERIFY_CONTAINS(ran.json()["message"].toString(), named);
        VERIFY_CONTAINS(ran.json()["message"].toString(), "firewalls");
        QVERIFY(!ran.err.contains("] started"));
    }

    void twoJobsShareTheHostsAndAreCancelled()
    {
        const QStringList ids{startSleepers(m_twoNodes), startSleepers(m_twoNodes)};
        for (const QString &id : ids) {
            QCOMPARE(logOf(id).count("asleep"), 2);
            QCOMPARE(askAboutJob("cancel", id)["state"], "cancelled");
            QCOMPARE(askAboutJob("show", id + ".1")["state"], "cancelled");
        }
    }

    void oneMachineRunsAllNodesUnlessItsGpusAreTooFew()
    {
        const Project project = m_lab->project("local", {"echo $MASTER_ADDR"}, m_twoNodes);
        const Outcome ran = project.run();
        VERIFY_CONTAINS(ran.out, "[1] 127.0.0.1\n");
        VERIFY_CONTAINS(ran.err, "All 2 nodes run on this one machine");

        m_lab->scratch.write("tools/gpus.csv", "0, GPU-aa, 15360, 3, 0, 40, 20, Tesla T4\n");
        QVERIFY(QFile::copy(sourcePath("tests/support/nvidia-smi"), m_lab->scratch.path("tools/nvidia-smi")));
        const Outcome refused =
            runProgram("env", {"PATH=" + m_lab->scratch.path("tools:") + qgetenv("PATH"),
                               buildPath("bin/sortie"), "run", project.path(), "--on", "local"});
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.err, "need 2 GPUs, and it has 1");
    }

    void groupsHaveNames()
    {
        VERIFY_STATUS(runSortie({"group", "add", "my pair", "beta", "alpha"}), 0);
        VERIFY_CONTAINS(m_lab->project("my pair", {"echo $MASTER_ADDR"}, m_twoNodes).run().out,
                        "[1] 10.99.0.12");
        VERIFY_CONTAINS(m_lab->project("my pair", {"true"}).run().err, "leaves out alpha");

        const QString newest = newestJob()["id"].toString();
        VERIFY_CONTAINS(m_lab->project("my pair", {"true"}, "distributed: {nodes: 3}").run().err,
                        "has 2 machines");
        VERIFY_CONTAINS(m_lab->project("alpha,gamma", {"true"}, m_twoNodes).run().err,
                        "no machine named \"gamma\"");
        QCOMPARE(newestJob()["id"], newest);
        for (const QString name : {"alpha", "local", "aws", "a,b", "slurm:x", ""})
            VERIFY_STATUS(runSortie({"group", "add", name, "alpha", "beta"}), 2);
        VERIFY_STATUS(runSortie({"group", "add", "lone", "alpha"}), 2);
        VERIFY_STATUS(runSortie({"host", "add", "my pair", "example.com"}), 2);

        VERIFY_STATUS(runSortie({"group", "add", "trio", "alpha", "login", "beta"}), 0);
        VERIFY_STATUS(runSortie({"group", "remove", "my pair"}), 0);
        VERIFY_STATUS(runSortie({"host", "remove", "login"}), 0);
        QCOMPARE(runSortie({"group", "list", "--json"}).json().toJson(QJsonDocument::Compact),
                 R"([{"hosts":["alpha","beta"],"name":"trio"}])");
    }
};

QTEST_GUILESS_MAIN(TestGroups)
#include "tst_groups.moc"
