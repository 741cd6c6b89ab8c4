#include "jobtestsupport.h"
#include "sshserver.h"
#include "store/store.h"
#include "store/tables.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <csignal>

using namespace sortie::test;

/// Jobs while clients, connections, agents and machines go away.
class TestSurvival : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;

    static void killAll(const QByteArray &argumentsHolding, int signal = SIGKILL)
    {
        for (const int process : processesWith(argumentsHolding))
            ::kill(process, signal);
    }

    static QByteArray runnerOf(const QString &id) { return ".sortie " + id.toUtf8(); }

    /// Prints a line and logs a point for each step, and pauses before each hundredth until it is let go.
    QString startCounting(const QString &name, int hundreds)
    {
        const Project project(m_scratch, name, "box");
        project.setScript({"echo epoch,loss > results.csv",
                           QString("for i in $(seq 0 %1); do").arg(hundreds * 100 - 1),
                           "until [ $((i % 100)) != 0 ] || [ -e " + m_scratch.path(name) +
                               "-$((i / 100)) ]; do sleep 0.05; done",
                           "echo line $i; echo $i,$i.5 >> results.csv; sleep 0.002", "done"});
        return project.start();
    }

    static QByteArray countedLines(int count)
    {
        QByteArray lines;
        for (int index = 0; index < count; ++index)
            lines += "line " + QByteArray::number(index) + '\n';
        return lines;
    }

    static void verifyEverythingOnce(const QString &id, int count)
    {
        QJsonArray points;
        for (int index = 0; index < count; ++index)
            points.append(QJsonArray{index, index + 0.5});
        QCOMPARE(logOf(id), countedLines(count));
        QCOMPARE(askAboutJob("metrics", id)["series"].toObject()["loss"].toArray(), points);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
    }

    void attachedClientRidesOutEveryBreak()
    {
        const QString id = startCounting("breaks", 4);
        QProcess client;
        client.start(buildPath("bin/sortie"), {"job", "attach", id});
        QByteArray seen;
        const QList<std::function<void()>> breaks{
            [this] { m_server->dropConnections(); }, [] { killAll(" serve "); },
            [this] { m_server->stop(), QTest::qWait(500), m_server->start(); }, [] {}};
        for (int phase = 0; phase < breaks.size(); ++phase) {
            m_scratch.write("breaks-" + QString::number(phase), "");
            const QByteArray awaited = "line " + QByteArray::number(phase * 100) + '\n';
            QTRY_VERIFY_WITH_TIMEOUT((seen += client.readAllStandardOutput()).contains(awaited), timeout);
            breaks[phase]();
        }
        QTRY_COMPARE_WITH_TIMEOUT(client.state(), QProcess::NotRunning, timeout);
        QCOMPARE(client.exitCode(), 0);
        QCOMPARE(seen + client.readAllStandardOutput(), countedLines(400));
        VERIFY_CONTAINS(client.readAllStandardError(), "Connected again");
        verifyEverythingOnce(id, 400);
    }

    void silentNetworkIsNoticed()
    {
        const QString id = startCounting("silence", 2);
        QProcess client;
        client.start(buildPath("bin/sortie"), {"job", "attach", id});
        QByteArray seen;
        m_scratch.write("silence-0", "");
        QTRY_VERIFY_WITH_TIMEOUT((seen += client.readAllStandardOutput()).contains("line 0"), timeout);
        killAll("sshd: root", SIGSTOP); // The connection stays open and carries nothing.
        m_scratch.write("silence-1", "");
        QTRY_COMPARE_WITH_TIMEOUT(client.state(), QProcess::NotRunning, timeout);
        QCOMPARE(seen + client.readAllStandardOutput(), countedLines(200));
        m_server->dropConnections();
    }

    void killedClientsLoseNothing()
    {
        const QString id = startCounting("kills", 3);
        for (int phase = 0; phase < 3; ++phase) {
            std::array<QProcess, 2> clients;
            for (QProcess &client : clients)
                client.start(buildPath("bin/sortie"), {"job", "attach", id});
            m_scratch.write("kills-" + QString::number(phase), "");
            QByteArray seen;
            QTRY_VERIFY_WITH_TIMEOUT((seen += clients[0].readAllStandardOutput())
                                         .contains("line " + QByteArray::number(phase * 100 + 20)),
                                     timeout);
            for (QProcess &client : clients) {
                client.kill();
                client.waitForFinished();
            }
        }
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        m_server->stop(); // A finished job stays readable without its machine.
        verifyEverythingOnce(id, 300);
        m_server->start();
    }

    void outputWithNoLineEndStreams()
    {
        const Project project(m_scratch, "bar", "box");
        project.setScript({"printf '10%%'", "sleep 1000"});
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(id), "10%", timeout);
        QCOMPARE(askAboutJob("cancel", id)["state"], "cancelled");
    }

    void cancelEndsTheWholeTree()
    {
        const Project project(m_scratch, "tree", "box");
        project.write(
            "saver.sh",
            "trap 'sleep 0.3; echo saved > last.pt; exit' TERM; echo ready; while :; do sleep 0.1; done");
        project.setScript({"sleep 7771 &", "(setsid env -i sleep 7772 &)",
                           "sh -c 'trap \"\" TERM; exec sleep 7773' &", "bash saver.sh"},
                          "teardown: {script: [echo down]}");
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(id).contains("ready") && processesWith("sleep 777").size() == 3,
                                 timeout);
        const QJsonObject job = askAboutJob("cancel", id);
        QCOMPARE(job["state"], "cancelled");
        QVERIFY(processesWith("sleep 777").isEmpty());
        QVERIFY(logOf(id).endsWith("down\n"));
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()), "saved\n");
    }

    void cancelWaitsForAnUnreachableHost()
    {
        const Project project(m_scratch, "later", "box");
        project.setScript({"sleep 1000"});
        const QString id = project.start();
        VERIFY_CONTAINS(runSortie({"host", "add", "box", m_server->address(), "--dir", "elsewhere"}).err,
                        "has unfinished jobs");
        m_server->stop();
        const Outcome cancelled = runSortie({"job", "cancel", id});
        VERIFY_STATUS(cancelled, 1);
        VERIFY_CONTAINS(cancelled.err, "when Sortie next reaches");
        QCOMPARE(askAboutJob("show", id)["state"], "running");
        m_server->start();
        QCOMPARE(askAboutJob("wait", id)["state"], "cancelled");
    }

    void jobThatDiedWithItsMachineHasFailed()
    {
        const Project project(m_scratch, "reboot", "box");
        project.setScript({"echo w > last.pt", "echo ready", "exec sleep 7774"});
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(id).contains("ready") && !processesWith("sleep 7774").isEmpty(),
                                 timeout);

        // A power cut, as the agent meets it: every process gone at once, and another boot id.
        m_server->stop();
        killAll(runnerOf(id));
        killAll("sleep 7774");
        m_scratch.write("box/home/.sortie/jobs/" + id + "/boot", "an earlier boot");
        m_server->start();

        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", id)["state"], "failed", timeout);
        QCOMPARE(askAboutJob("show", id)["reason"], "machine_restarted");
        QCOMPARE(logOf(id), "ready\n");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()), "w\n");
    }

    void killedRunnerLeavesNoProcesses()
    {
        const Project project(m_scratch, "orphans", "box");
        project.setScript({"exec sleep 7775"});
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(!processesWith("sleep 7775").isEmpty(), timeout);
        killAll(runnerOf(id));
        QCOMPARE(askAboutJob("wait", id)["reason"], "agent_killed");
        QTRY_VERIFY_WITH_TIMEOUT(processesWith("sleep 7775").isEmpty(), timeout);
    }

    void interruptedUpload_data()
    {
        QTest::addColumn<bool>("isKilled");
        QTest::addColumn<QString>("reason");
        QTest::newRow("killed") << true << "launch_interrupted";
        QTest::newRow("cancelled from elsewhere") << false << "cancelled";
    }

    void interruptedUpload()
    {
        QFETCH(bool, isKilled);
        const Project project(m_scratch, QTest::currentDataTag(), "box");
        project.setScript({"stat -c %s large"});
        QCOMPARE(runProgram("truncate", {"-s", "900M", project.path("large")}).status, 0);
        QProcess client;
        client.setWorkingDirectory(project.path());
        client.start(buildPath("bin/sortie"), {"run", "--on", "box"});
        const QStringList findPart{m_server->home(),     "-name", "*.part", "-size", "+1M", "-newer",
                                   project.path("large")};
        QTRY_VERIFY_WITH_TIMEOUT(!runProgram("find", findPart).out.isEmpty(), timeout);
        ::kill(int(client.processId()), SIGSTOP);
        const QJsonObject job = newestJob();
        QCOMPARE(job["state"], "uploading");

        if (!isKilled)
            m_scratch.write("sortie-home/data/jobs/" + job["id"].toString() + "/cancel", "");
        ::kill(int(client.processId()), isKilled ? SIGKILL : SIGCONT);
        QVERIFY(client.waitForFinished(timeout));
        QTEST(askAboutJob("wait", job["id"].toString())["reason"].toString(), "reason");
    }

    void outputsCountAsFetchedAfterAKillAtTheEndOfTheFetch()
    {
        const Project project(m_scratch, "fetched");
        project.setScript({"echo weights > best.pt"});
        const QString id = project.start();
        VERIFY_STATUS(runSortie({"job", "wait", id}), 0);
        VERIFY_STATUS(runSortie({"job", "fetch", id}, m_scratch.path()), 0);
        VERIFY_OK(
            (*sortie::store::openDatabase())->query("UPDATE jobs SET has_outputs = 0 WHERE id = ?", {id}));
        VERIFY_STATUS(runSortie({"job", "fetch", id}, m_scratch.path()), 0);
        QVERIFY(sortie::store::Store::open()->job(id)->hasOutputs);
    }
};

QTEST_GUILESS_MAIN(TestSurvival)
#include "tst_survival.moc"
