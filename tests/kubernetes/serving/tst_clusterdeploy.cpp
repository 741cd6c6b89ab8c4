#include "cluster.h"
#include "lineproject.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace sortie::test;

namespace {

/// A program that forwards a port, and prints its address first.
class Forward {
public:
    Forward(const QString &program, const QStringList &arguments)
    {
        m_process.start(program, arguments);
        m_process.waitForReadyRead(timeout);
        m_address = QRegularExpression(R"(127\.0\.0\.1:\d+)").match(m_process.readLine()).captured();
    }
    ~Forward()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    [[nodiscard]] QJsonObject predict(int x) const
    {
        return runProgram("curl", {"-s", "-H", "Content-Type: application/json", "-d",
                                   QString(R"({"x": %1})").arg(x), m_address + "/predict"})
            .json()
            .object();
    }

private:
    QProcess m_process;
    QString m_address;
};

QJsonObject deployment()
{
    return runSortie({"deploy", "show", "line", "--json"}).json().object();
}

QString summary()
{
    return QJsonDocument(deployment()).toJson() + runSortie({"deploy", "logs", "line"}).out.right(2000);
}

} // namespace

/// Trains, tests, registers, deploys and queries, on the real node. Each function goes on from the last.
class TestClusterDeploy : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<Namespace> m_space;
    std::optional<LineProject> m_project;
    std::optional<Forward> m_tunnel;
    QString m_first;

    [[nodiscard]] Outcome deploy(const QStringList &arguments) const
    {
        return runSortie(QStringList{"deploy", "--json", "--on", m_space->target()} + arguments, {}, 300);
    }

    /// The pods to which the cluster's Service sends requests.
    [[nodiscard]] QStringList endpoints() const
    {
        QStringList pods =
            m_space
                ->must({"get", "endpointslices", "--selector=kubernetes.io/service-name=line",
                        "--output=go-template={{range .items}}{{range .endpoints}}{{if .conditions.ready}}"
                        "{{.targetRef.name}} {{end}}{{end}}{{end}}"})
                .split(' ', Qt::SkipEmptyParts);
        pods.sort();
        return pods;
    }

private slots:
    void initTestCase()
    {
        if (!clusterObstacle().isEmpty())
            QSKIP(qPrintable(clusterObstacle()));
        if (!QFile::exists(depsPath("trainers/bin/python")))
            QSKIP("There are no trainers. Run packaging/setup.sh test.");
        m_space.emplace("ml");
        m_project.emplace(m_scratch, "line", m_space->target());
        m_project->edit("sortie.yml", "port: 8000}",
                        "port: 8000, replicas: 2}\nresources: {accelerators: {name: [T4]}}\n" +
                            trainersInPod());
    }

    void servesFromEveryReplica()
    {
        m_project->train({"slope=3"});
        const Outcome deployed = deploy({"line:1"});
        VERIFY_STATUS(deployed, 0);
        QCOMPARE(deployed.json()["state"], "healthy");
        m_first = deployed.json()["job"].toString();
        AWAIT_SLOWLY(endpoints().size() == 2, summary());
        // It was trained with a GPU, and is served with none.
        QVERIFY(!m_space->must({"get", "deployments", "--output=yaml"}).contains("nvidia.com/gpu"));

        const QJsonObject answer{{"y", 15}, {"version", "line:1"}};
        m_tunnel.emplace(buildPath("bin/sortie"), QStringList{"deploy", "tunnel", "line"});
        QCOMPARE(m_tunnel->predict(5), answer);
        QCOMPARE(m_tunnel->predict(5), answer);
        const QString log = runSortie({"deploy", "logs", "line"}).out;
        for (const QString replica : {"1", "2"})
            VERIFY_CONTAINS(log, QRegularExpression("\\[" + replica + "\\] .*POST /predict"));
        QCOMPARE(Forward("kubectl", {"--namespace=ml", "port-forward", "service/line", ":8000"}).predict(5),
                 answer);
        VERIFY_CONTAINS(runSortie({"ssh", m_first, "--", "ls weights"}).out, "best.pkl");
    }

    void killedServiceAndDeletedPodComeBack()
    {
        const QStringList pods = m_space->podsOf(m_first);
        QCOMPARE(pods.size(), 2);
        const int process = m_space->kubectl({"exec", pods[0], "--", "/bin/wget", "-qO-", "127.0.0.1:8000"})
                                .json()["pid"]
                                .toInt();
        QVERIFY(process > 1);
        m_space->must({"exec", pods[0], "--", "/bin/kill", "-9", QString::number(process)});
        m_space->must({"delete", "pod", pods[1], "--wait=false"});
        AWAIT_SLOWLY(deployment()["restarts"] == 2 && endpoints().size() == 2, summary());
        QVERIFY(endpoints().contains(pods[0]) && !endpoints().contains(pods[1]));
        AWAIT_FIELD(m_first, "reason", "");
        QCOMPARE(deployment()["state"], "healthy");
        QCOMPARE(m_tunnel->predict(1)["y"], 3);
    }

    void brokenVersionNeverTakesTraffic()
    {
        m_project->edit("sortie.yml", "params:", "env: {SORTIE_START_MINUTES: '0.1'}\nparams:");
        m_project->train({"fault=sick"});
        const QStringList before = endpoints();
        VERIFY_STATUS(deploy({"line:2", "--detach"}), 0);
        const QString id = deployment().value("jobs")[0]["id"].toString();
        // Only the cluster is asked, so it is the supervisor that removes the pods.
        for (const QDeadlineTimer giveUp(2 * timeout); !m_space->objects("sortie/job=" + id).isEmpty();
             QTest::qWait(1000)) {
            QCOMPARE(endpoints(), before);
            QCOMPARE(m_tunnel->predict(1)["version"], "line:1");
            QVERIFY2(!giveUp.hasExpired(), qPrintable(describe(id)));
        }
        QCOMPARE(show(id, "reason"), "never_healthy");
        QCOMPARE(deployment()["version"], "line:1");
    }

    void healthyVersionTakesOver()
    {
        m_project->edit("sortie.yml", "env: {SORTIE_START_MINUTES: '0.1'}\n", "");
        m_project->train({"slope=4"});
        VERIFY_STATUS(deploy({"line:3", "--detach"}), 0);
        for (const QDeadlineTimer giveUp(2 * timeout); !m_space->objects("sortie/job=" + m_first).isEmpty();
             QTest::qWait(500)) {
            QVERIFY(!endpoints().isEmpty());
            QVERIFY(m_tunnel->predict(1).contains("version"));
            QVERIFY2(!giveUp.hasExpired(), qPrintable(summary()));
        }
        QCOMPARE(m_tunnel->predict(1), QJsonObject({{"y", 4}, {"version", "line:3"}}));
        AWAIT_SLOWLY(endpoints().size() == 2, summary());
    }

    void capRemovesThePods()
    {
        const Outcome deployed = deploy({"line:1", "--name", "brief", "--max-hours", "0.001", "--detach"});
        VERIFY_STATUS(deployed, 0);
        const QString id = deployed.json()["job"].toString();
        AWAIT_CLEAN(*m_space, "sortie/job=" + id);
        QCOMPARE(show(id, "reason"), "time_limit");
    }

    void stoppingLeavesOnlyTheClaim()
    {
        m_tunnel.reset();
        QCOMPARE(runSortie({"deploy", "stop", "line", "--json"}).json()["state"], "stopped");
        AWAIT_CLEAN(*m_space, "sortie/job");
        AWAIT_CLEAN(*m_space, "sortie/deployment");
        VERIFY_STATUS(runSortie({"job", "remove", m_first, "--yes"}), 0);
        QCOMPARE(QDir(m_space->volume() + "/home/jobs").entryList({m_first + '*'}), QStringList());
    }
};

QTEST_GUILESS_MAIN(TestClusterDeploy)
#include "tst_clusterdeploy.moc"
