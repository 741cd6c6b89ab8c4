#include "lineproject.h"
#include "sshserver.h"

#include <QJsonArray>
#include <QScopeGuard>
#include <QTest>

#include <csignal>

using namespace sortie::test;

namespace {

QStringList curlArguments(int port, const QString &json)
{
    QStringList arguments{"-s", "--noproxy", "*", "http://127.0.0.1:" + QString::number(port) + "/predict"};
    return json.isEmpty() ? arguments : arguments << "-H" << "Content-Type: application/json" << "-d" << json;
}

/// With no `json`, the service tells of itself.
QJsonObject ask(int port, const QString &json = {})
{
    return runProgram("curl", curlArguments(port, json)).json().object();
}

QJsonObject shown(const QString &name)
{
    return runSortie({"deploy", "show", name, "--json"}).json().object();
}

/// `sortie deploy tunnel`, for as long as it lives.
class Tunnel {
public:
    explicit Tunnel(const QString &name)
    {
        m_process.start(buildPath("bin/sortie"), {"deploy", "tunnel", name});
        m_process.waitForReadyRead(timeout);
        port = QUrl(QString::fromUtf8(m_process.readLine().trimmed())).port();
    }
    ~Tunnel()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    int port = 0;

private:
    QProcess m_process;
};

class SteadyClients {
public:
    SteadyClients(int port, const QString &folder) : m_folder(folder)
    {
        m_folder.mkpath(".");
        m_process.start("python3",
                        {sourcePath("tests/deploy/steady_clients.py"), QString::number(port), folder});
    }

    [[nodiscard]] bool allSaw(const QString &version) const
    {
        return QDir(m_folder.path()).entryList({"?-" + version}).size() == 4;
    }

    /// The versions that answered, and the kinds of failure.
    QStringList finish()
    {
        QFile(m_folder.filePath("stop")).open(QIODevice::WriteOnly);
        m_process.waitForFinished(timeout);
        return QJsonDocument::fromJson(m_process.readAllStandardOutput()).object().keys();
    }

private:
    QDir m_folder;
    QProcess m_process;
};

} // namespace

/// Trains, tests, registers, deploys and queries, over real sshd.
class TestDeploy : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_box;
    std::optional<SshServer> m_gpuBox;

    static Outcome deploy(const QStringList &arguments)
    {
        return runSortie(QStringList{"deploy", "--json"} + arguments, {}, 600);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_box.emplace(m_scratch, "box", 2222);
        m_box->addAsHost();
        m_gpuBox.emplace(m_scratch, "gpu-box", 2223);
        const QString smi =
            m_scratch.write("gpu/nvidia-smi", contentsOf(sourcePath("tests/support/nvidia-smi")));
        QFile::setPermissions(smi, QFile::ReadOwner | QFile::ExeOwner);
        m_scratch.write(
            "gpu/gpus.csv",
            "0, GPU-a, 16000, 7000, 0, 40, 30, Tesla T4\n1, GPU-b, 16000, 0, 0, 40, 30, Tesla T4\n");
        QFile profile(m_gpuBox->home() + "/.bash_profile");
        QVERIFY(profile.open(QIODevice::WriteOnly));
        profile.write("PATH=" + m_scratch.path("gpu").toUtf8() + ":$PATH\n");
        profile.close();
        m_gpuBox->addAsHost();
    }

    void cleanup()
    {
        for (const QJsonValue deployment : runSortie({"deploy", "list", "--json"}).json().array()) {
            if (deployment["state"] != "stopped" && deployment["state"] != "failed")
                runSortie({"deploy", "stop", deployment["name"].toString()});
        }
    }

    void servesTheVersionAsItWasTrained()
    {
        const LineProject project(m_scratch, "first", "box");
        const QString job = project.train({"slope=3"});
        VERIFY_STATUS(runSortie({"job", "remove", job, "--yes"}), 0);
        QVERIFY(QDir(project.path()).removeRecursively());

        const QJsonValue request = deploy({"first:1", "--on", "box", "--dry-run"}).json()["request"];
        QCOMPARE(request["service"]["port"], 8000);
        QCOMPARE(request["steps"].toArray().size(), 1);
        QCOMPARE(runSortie({"deploy", "list", "--json"}).json().array(), QJsonArray());

        const Outcome deployed = deploy({"first:1", "--on", "box"});
        VERIFY_STATUS(deployed, 0);
        QCOMPARE(deployed.json()["state"], "healthy");
        const Tunnel tunnel("first");
        QVERIFY(tunnel.port != 8000);
        QCOMPARE(ask(tunnel.port, R"({"x": 5})"), QJsonObject({{"y", 15}, {"version", "first:1"}}));
        const QString model = ask(tunnel.port)["SORTIE_MODEL"].toString();
        QVERIFY(model.startsWith(m_box->home()) && model.endsWith("/weights/best.pkl"));
        VERIFY_CONTAINS(runSortie({"deploy", "logs", "first"}).out, "POST /predict");
        VERIFY_CONTAINS(runProgram("ss", {"-Hltn", "sport = 8000"}).out, "127.0.0.1:8000");

        VERIFY_CONTAINS(runSortie({"deploy", "remove", "first", "--yes"}).err, "Stop it first");
        const int process = ask(8000)["pid"].toInt();
        QCOMPARE(runSortie({"deploy", "stop", "first", "--json"}).json()["state"], "stopped");
        QVERIFY(::kill(process, 0) != 0);
        QCOMPARE(ask(8000), QJsonObject());
        VERIFY_STATUS(runSortie({"deploy", "remove", "first", "--yes"}), 0);
        QCOMPARE(runSortie({"deploy", "list", "--json"}).json().array(), QJsonArray());
    }

    void killedOrHungServiceComesBack()
    {
        const LineProject project(m_scratch, "killed", "box");
        project.edit("sortie.yml", "params:", "env: {SORTIE_UNHEALTHY_MINUTES: '0.001'}\nparams:");
        project.train();
        VERIFY_STATUS(deploy({"killed", "--on", "box"}), 0);
        m_box->stop(); // No client can reach the agent now.
        auto restart = qScopeGuard([this] { m_box->start(); });
        for (const int signal : {SIGKILL, SIGSTOP}) {
            const int before = ask(8000)["pid"].toInt();
            QVERIFY(before > 0);
            ::kill(before, signal);
            QTRY_VERIFY_WITH_TIMEOUT(ask(8000)["pid"].toInt(before) != before, timeout);
        }
        QCOMPARE(ask(8000, R"({"x": 2})")["y"], 4);
        restart.dismiss();
        m_box->start();
        QCOMPARE(shown("killed")["restarts"], 2);
        const QByteArray log = runSortie({"deploy", "logs", "killed"}).out;
        VERIFY_CONTAINS(log, "ended with exit status 137");
        VERIFY_CONTAINS(log, "/health gives no HTTP answer");
    }

    void newVersionTakesOverWithoutDroppingRequests()
    {
        const LineProject project(m_scratch, "rolled", "box");
        project.train();
        const QString go = m_scratch.path("rolled-go");
        project.edit("sortie.yml", "service: {script: [",
                     "service: {script: [\"" + waitForFile(go).toUtf8() + "\", ");
        project.train({"slope=4"});
        VERIFY_STATUS(deploy({"rolled:1", "--on", "box"}), 0);
        const int old = ask(8000)["pid"].toInt();
        SteadyClients clients(8000, m_scratch.path("rolled-clients"));
        QTRY_VERIFY_WITH_TIMEOUT(clients.allSaw("rolled:1"), timeout);
        const QString release = m_scratch.path("rolled-release");
        QProcess slow;
        slow.start("curl", curlArguments(8000, QString(R"({"x": 1, "wait": "%1"})").arg(release)));
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(release + ".asked"), timeout);

        QCOMPARE(deploy({"rolled:2", "--detach"}).json()["state"], "updating");
        QCOMPARE(ask(8000, R"({"x": 1})")["version"], "rolled:1");
        {
            m_box->stop(); // The agents hand over with no client.
            const auto restart = qScopeGuard([this] { m_box->start(); });
            m_scratch.write("rolled-go", {});
            QTRY_VERIFY_WITH_TIMEOUT(clients.allSaw("rolled:2"), timeout);
            m_scratch.write("rolled-release", {});
            QVERIFY(slow.waitForFinished(timeout));
            QCOMPARE(QJsonDocument::fromJson(slow.readAll())["version"], "rolled:1");
            QTRY_VERIFY_WITH_TIMEOUT(::kill(old, 0) != 0, timeout);
        }
        QCOMPARE(clients.finish(), QStringList({"rolled:1", "rolled:2"}));
        QTRY_COMPARE_WITH_TIMEOUT(shown("rolled").value("jobs")[1]["reason"], "replaced", timeout);
        QCOMPARE(shown("rolled")["version"], "rolled:2");
    }

    void brokenVersionNeverTakesTraffic()
    {
        const LineProject project(m_scratch, "broken", "box");
        project.train();
        project.train({"fault=crash"});
        project.edit("sortie.yml", "params:", "env: {SORTIE_START_MINUTES: '0.05'}\nparams:");
        project.train({"fault=sick"});
        VERIFY_STATUS(deploy({"broken:1", "--on", "box"}), 0);
        const Tunnel tunnel("broken");
        SteadyClients clients(tunnel.port, m_scratch.path("broken-clients"));
        QTRY_VERIFY_WITH_TIMEOUT(clients.allSaw("broken:1"), timeout);

        const Outcome crashed = deploy({"broken:2"});
        VERIFY_STATUS(crashed, 1);
        VERIFY_CONTAINS(crashed.err, "not to my taste");
        VERIFY_CONTAINS(crashed.err, "never took traffic: it ended with exit status 1");
        const Outcome sick = deploy({"broken:3"});
        VERIFY_STATUS(sick, 1);
        VERIFY_CONTAINS(sick.err, "never took traffic: it was not healthy for 3 s");
        VERIFY_CONTAINS(sick.err, "broken:1 goes on serving");
        QCOMPARE(sick.json()["state"], "healthy");
        QCOMPARE(sick.json()["jobs"][0]["reason"], "never_healthy");
        QCOMPARE(clients.finish(), QStringList{"broken:1"});
    }

    void tunnelFollowsAMoveToAnotherMachine()
    {
        const LineProject project(m_scratch, "moved");
        project.train();
        project.train({"slope=5"});
        VERIFY_STATUS(deploy({"moved:1", "--on", "box"}), 0);
        QCOMPARE(ask(8000)["SORTIE_DEVICE"], "cpu");
        const Tunnel tunnel("moved");
        SteadyClients clients(tunnel.port, m_scratch.path("moved-clients"));
        QTRY_VERIFY_WITH_TIMEOUT(clients.allSaw("moved:1"), timeout);
        // Both hosts are really this computer, so the port must differ.
        VERIFY_STATUS(deploy({"moved:2", "--on", "gpu-box", "--port", "8001", "--device", "gpu", "--detach"}),
                      0);
        QTRY_VERIFY_WITH_TIMEOUT(clients.allSaw("moved:2"), timeout);
        QTRY_VERIFY_WITH_TIMEOUT(ask(8000).isEmpty(), timeout);
        QCOMPARE(clients.finish(), QStringList({"moved:1", "moved:2"}));
        QCOMPARE(ask(tunnel.port)["SORTIE_DEVICE"], "gpu");
        QCOMPARE(ask(tunnel.port)["CUDA_VISIBLE_DEVICES"], "1");
    }

    void newVersionKeepsThePortTheDeviceAndTheTimeLimit()
    {
        LineProject(m_scratch, "kept").train();
        VERIFY_STATUS(
            deploy({"kept", "--on", "gpu-box", "--device", "gpu", "--port", "8002", "--max-hours", "2"}), 0);
        const QJsonValue next = deploy({"kept", "--dry-run"}).json()["request"];
        QCOMPARE(next["service"]["port"], 8002);
        QCOMPARE(next["variables"]["SORTIE_DEVICE"], "gpu");
        QVERIFY(next["maxHours"].toDouble() > 1 && next["maxHours"].toDouble() < 2);

        deploy({"kept", "--on", "local", "--name", "brief", "--max-hours", "0.0005"});
        QTRY_COMPARE_WITH_TIMEOUT(shown("brief")["state"], "stopped", timeout);
        QCOMPARE(shown("brief").value("jobs")[0]["reason"], "time_limit");
    }

    void scriptMayListenOnTheSpecsPortItself()
    {
        const LineProject project(m_scratch, "fixed", "box");
        project.edit("sortie.yml", "params.fault }}", "params.fault }} 8000");
        project.train();
        VERIFY_STATUS(deploy({"fixed", "--on", "box"}), 0);
        QCOMPARE(ask(Tunnel("fixed").port, R"({"x": 1})")["y"], 2);
        VERIFY_CONTAINS(deploy({"fixed"}).err, "Let it listen on $PORT");
        VERIFY_CONTAINS(deploy({"fixed", "--on", "box", "--name", "other"}).err,
                        "The deployment fixed has port 8000");

        project.edit("sortie.yml", "params.fault }} 8000", "params.fault }}");
        project.edit("app.py", "as trained", "as it is now");
        VERIFY_STATUS(deploy({"fixed", "--spec", project.path()}), 0);
        QCOMPARE(ask(8000)["code"], "as it is now");
    }

    void trainsOnAGpuAndServesOnACpuWithTheSamePackages()
    {
        if (runProgram("/usr/bin/python3", {"-c", "import ensurepip"}).status != 0)
            QSKIP("This needs python3-venv.");
        const auto publish = [this](const QString &version) {
            for (const QString build : {"cpu", "cu121"})
                runProgram("python3", {sourcePath("tests/deploy/make_wheel.py"),
                                       m_scratch.path("whl/" + build), "tensors", version + '+' + build});
        };
        publish("1.0");
        const LineProject project(m_scratch, "pinned", "gpu-box");
        project.write("requirements.txt",
                      "--no-index\n--find-links " + m_scratch.path("whl/cu121").toUtf8() + "\ntensors\n");
        project.edit("sortie.yml", "params:", "environment: {pip: requirements.txt}\nparams:");
        project.edit("app.py", "\"as trained\"", "__import__('tensors').VERSION");
        project.train();
        const QJsonDocument version = runSortie({"model", "show", "pinned", "--json"}).json();
        QCOMPARE(version["gpus"], QJsonArray{"Tesla T4"});
        VERIFY_CONTAINS(QJsonDocument(version["packages"].toArray()).toJson(), "1.0+cu121");

        publish("2.0");
        VERIFY_STATUS(deploy({"pinned", "--on", "box"}), 0);
        QCOMPARE(ask(8000)["code"], "1.0+cpu");
        const Outcome reused =
            deploy({"pinned", "--on", "gpu-box", "--device", "gpu", "--name", "fast", "--port", "8001"});
        VERIFY_STATUS(reused, 0);
        QCOMPARE(ask(8001)["code"], "1.0+cu121");
        QCOMPARE(reused.json()["jobs"][0]["steps"][0]["skipped"], true);
    }

    void badRequestsAreRefused_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("no such version") << QStringList{"nothing:1", "--on", "box"} << "There is no version";
        QTest::newRow("no target") << QStringList{"bare"} << "Say where";
        QTest::newRow("no service") << QStringList{"bare", "--on", "box"} << "has no service. Add one";
        QTest::newRow("bad name") << QStringList{"bare", "--on", "box", "--name", "../Up"}
                                  << "cannot name a deployment";
        QTest::newRow("bad port") << QStringList{"bare", "--on", "box", "--port", "70000"} << "65535";
        QTest::newRow("no such deployment") << QStringList{"stop", "nothing"} << "There is no deployment";
    }

    void badRequestsAreRefused()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, message);
        if (const Project bare(m_scratch, "bare"); !QFile::exists(bare.path("sortie.yml"))) {
            bare.setScript({"echo 1 > best.pt"});
            VERIFY_STATUS(bare.run(), 0);
        }
        const Outcome refused = runSortie(QStringList{"deploy"} + arguments);
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.err, message);
    }
};

QTEST_GUILESS_MAIN(TestDeploy)
#include "tst_deploy.moc"
