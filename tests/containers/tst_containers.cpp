#include "keyring.h"
#include "services.h"
#include "sshserver.h"
#include "workflows/launch/access.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

#include <csignal>
#include <unistd.h>

using namespace sortie;
using namespace sortie::test;

/// Jobs with `environment.image`, over SSH, in real runtimes and from real registries.
class TestContainers : public QObject {
    Q_OBJECT

    Keyring m_keyring;
    Scratch m_scratch;
    std::optional<SshServer> m_server;
    Services m_services{m_scratch};
    const QString m_box = plainRegistry + "/team/box:1";

    static QByteArray inImage(const QString &image, const QString &runtime = "docker")
    {
        return "environment: {image: '" + image.toUtf8() +
               "'}\nenv: {SORTIE_CONTAINER_RUNTIME: " + runtime.toUtf8() + "}\n";
    }

    static void addRuntimes()
    {
        QTest::addColumn<QString>("runtime");
        for (const char *runtime : {"docker", "podman", "apptainer"}) {
            if (QFile::exists(depsPath("apptainer")) || runtime != std::string_view("apptainer"))
                QTest::newRow(runtime) << runtime;
        }
    }

    static bool noContainerIsLeft()
    {
        return processesWith("/.sortie-agent").isEmpty() &&
               runProgram("docker", {"ps", "-aq"}).out.isEmpty() &&
               runProgram("podman", {"ps", "-aq"}).out.isEmpty();
    }

    QString writeProgram(const QString &path, const QByteArray &script) const
    {
        const QString file = m_scratch.write(path, script);
        QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return file;
    }

    static Result<core::Access> checkBeforeRenting(const QString &image)
    {
        const core::Plan plan{.request = {.image = image.toStdString()}};
        return core::checkAccess({.plan = plan, .target = "cheapest", .capabilities = {.rents = true}});
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Services::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost({"--dir", m_server->home() + "/a folder, with a comma"});
        // Without the right to raise its own limits, podman starts no container unless it asks for none,
        // and apptainer none for root unless it asks for no privileges.
        const QString settings =
            m_scratch.write("containers.conf",
                            "[containers]\ndefault_ulimits = [\"nofile=1024:1024\", \"nproc=4096:4096\"]\n");
        m_scratch.write(
            "box/home/.profile",
            "PATH=~/bin:/usr/bin:/bin:/usr/sbin:" + depsPath("apptainer/bin").toUtf8() +
                "\nexport FROM_HOST=yes APPTAINER_NO_PRIVS=1 CONTAINERS_CONF=" + settings.toUtf8() + '\n');
        m_services.startGit();
        m_services.startDocker();
    }

    void privateImageNeedsItsLogin()
    {
        const Project project(m_scratch, "private", "box");
        project.setScript({"cat /etc/image-name"}, inImage(m_box));
        const Outcome without = project.run();
        VERIFY_STATUS(without, 1);
        VERIFY_CONTAINS(without.err, "add a login for its registry");
        QCOMPARE(newestJob()["reason"].toString(), "image_failed");

        const QString lastJob = newestJob()["id"].toString();
        VERIFY_STATUS(addLogin("registry", plainRegistry, "wrong"), 0);
        VERIFY_CONTAINS(project.run().err, "localhost:5000 refuses your login");
        QCOMPARE(newestJob()["id"].toString(), lastJob);

        VERIFY_STATUS(addLogin("registry", m_box), 0);
        const Outcome with = project.run();
        VERIFY_STATUS(with, 0);
        VERIFY_CONTAINS(with.err, "which docker first downloads");
        VERIFY_CONTAINS(with.out, "Pull complete");
        VERIFY_CONTAINS(with.out, "the box\n");
        QCOMPARE(tracesOfPassword(m_scratch.path()), QStringList());
    }

    void imageIsCheckedBeforeRenting()
    {
        const QString image = tokenRegistry + "/team/box:1";
        const Project project(m_scratch, "rented", "runpod");
        project.setScript({"true"}, inImage(image));
        const QString lastJob = newestJob()["id"].toString();
        VERIFY_CONTAINS(project.run({"--yes"}).err, "is private, or does not exist");
        QCOMPARE(newestJob()["id"].toString(), lastJob);
        VERIFY_STATUS(addLogin("registry", tokenRegistry, "wrong"), 0);
        VERIFY_CONTAINS(failureOf(checkBeforeRenting(image)).c_str(), "refuses your login");
        VERIFY_STATUS(addLogin("registry", tokenRegistry), 0);
        const Result<core::Access> access = checkBeforeRenting(image);
        VERIFY_OK(access);
        QCOMPARE(access->warnings, QStringList());
        VERIFY_CONTAINS(failureOf(checkBeforeRenting(tokenRegistry + "/team/box:2")).c_str(),
                        "has no localhost:5001/team/box:2");

        const Result<core::Access> unreachable = checkBeforeRenting("localhost:5002/team/box");
        VERIFY_OK(unreachable);
        VERIFY_CONTAINS(unreachable->warnings.join(' '), "could not be checked");
    }

    void stepsShareOneContainer_data() { addRuntimes(); }
    void stepsShareOneContainer()
    {
        QFETCH(QString, runtime);
        const Project project(m_scratch, "steps-" + runtime, "box");
        project.write("code.txt", "code\n");
        m_scratch.write("data/sent.txt", "sent\n");
        m_scratch.write("box/home/there/kept.txt", "kept\n");
        qputenv("TOKEN", servicePassword.toUtf8() + "\nline two");
        project.setScript(
            {"echo start; cat /etc/image-name code.txt data/sent.txt there/kept.txt /tmp/$SORTIE_JOB_ID",
             "echo $FROM_IMAGE ${FROM_HOST:-no} $SORTIE_ATTEMPT", "echo \"$TOKEN\" | wc -l",
             "nc 127.0.0.1 2222 </dev/null | head -c 8; echo",
             "dd if=/dev/zero of=/dev/shm/big bs=1M count=100 2>/dev/null",
             "rm /dev/shm/big; echo weights >last.pt; touch there/waiting", waitForFile("there/go"),
             "exit 7"},
            inImage(tokenRegistry + "/team/box:1", runtime) +
                "secrets: [TOKEN]\nsetup: {script: ['echo from setup >/tmp/$SORTIE_JOB_ID']}\n"
                "io: {inputs: [{from: ../data, to: data}, {from: 'host:~/there', to: there}]}");
        const QString id = project.start();
        qunsetenv("TOKEN");
        const QString waiting = m_server->home() + "/there/waiting";
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(waiting) || askAboutJob("show", id)["state"] == "failed",
                                 timeout);
        QVERIFY2(QFile::exists(waiting), logOf(id) + QJsonDocument(newestJob()).toJson());

        for (const QString &folder : {m_scratch.path(), QString("/run"),
                                      QString("/var/lib/docker/containers"), QString("/var/lib/containers")})
            QCOMPARE(tracesOfPassword(folder), QStringList());
        QCOMPARE(runSortie({"ssh", id, "--", "cat /etc/image-name last.pt; echo $FROM_IMAGE"}).out,
                 "the box\nweights\nyes\n");
        QCOMPARE(runSortie({"ssh", id, "--", "exit 3"}).status, 3);

        const QString go = m_scratch.write("box/home/there/go", "");
        QCOMPARE(askAboutJob("wait", id)["exit_code"].toInt(), 7);
        QVERIFY(QFile::remove(go) && QFile::remove(waiting));
        VERIFY_CONTAINS(logOf(id), "start\nthe box\ncode\nsent\nkept\nfrom setup\nyes no 1\n2\nSSH-2.0-\n");
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", project.path("out")}), 0);
        QCOMPARE(contentsOf(project.path("out/last.pt")), "weights\n");
        QVERIFY(noContainerIsLeft());
        QCOMPARE(runSortie({"ssh", id, "--", "cat last.pt"}).out, "weights\n");
    }

    void cancelReachesEveryProcess_data() { addRuntimes(); }
    void cancelReachesEveryProcess()
    {
        QFETCH(QString, runtime);
        const Project project(m_scratch, "cancel-" + runtime, "box");
        project.write("saver.sh",
                      "trap 'sleep 1; echo $1 saved; exit' TERM; echo $1 ready; while :; do sleep 0.1; done");
        project.setScript(
            {"sh saver.sh trainer"},
            inImage(tokenRegistry + "/team/box:1", runtime) +
                "setup: {script: ['setsid sh saver.sh daemon &']}\nteardown: {script: ['cat /etc/image-name']}");
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(id).count("ready") == 2, timeout);
        VERIFY_STATUS(runSortie({"job", "cancel", id}), 0);
        QCOMPARE(askAboutJob("wait", id)["state"].toString(), "cancelled");
        QCOMPARE(logOf(id).count("saved"), 2);
        QVERIFY2(logOf(id).endsWith("saved\nthe box\n"), logOf(id));
        QVERIFY(noContainerIsLeft());
    }

    void capEndsTheContainer()
    {
        const Project project(m_scratch, "cap", "box");
        project.setScript({"setsid sleep 4321 &", "sleep 4321"}, inImage(m_box) + "job: {max_hours: 0.0005}");
        VERIFY_STATUS(project.run(), 1);
        QCOMPARE(newestJob()["reason"].toString(), "time_limit");
        QVERIFY(processesWith("sleep 4321").isEmpty() && noContainerIsLeft());
    }

    void containerEndsWithAKilledAgent_data() { addRuntimes(); }
    void containerEndsWithAKilledAgent()
    {
        QFETCH(QString, runtime);
        const Project project(m_scratch, "killed-" + runtime, "box");
        project.setScript({"sleep 4322"}, inImage(tokenRegistry + "/team/box:1", runtime));
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(!processesWith("sleep 4322").isEmpty(), timeout);
        const QList<int> runners = processesWith(" run " + m_server->home().toUtf8());
        QCOMPARE(runners.size(), 1);
        ::kill(runners.first(), SIGKILL);
        QTRY_VERIFY_WITH_TIMEOUT(processesWith("sleep 4322").isEmpty() && noContainerIsLeft(), timeout);
        QCOMPARE(askAboutJob("wait", id)["reason"].toString(), "agent_killed");
    }

    void consoleHasATerminalInside()
    {
        const Project project(m_scratch, "console", "box");
        project.setScript({"echo ready; sleep 4323"}, inImage(m_box));
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(id).contains("ready"), timeout);
        QProcess terminal;
        QByteArray screen;
        const auto shows = [&](const char *text) { return (screen += terminal.readAll()).contains(text); };
        terminal.start("env",
                       {"TERM=xterm", "script", "-qec", buildPath("bin/sortie") + " ssh " + id, "/dev/null"});
        terminal.write("cat /etc/image-name; sleep 4324\n");
        QTRY_VERIFY2_WITH_TIMEOUT(shows("the box") && !processesWith("sleep 4324").isEmpty(), screen,
                                  timeout);
        terminal.write("\x03");
        QTRY_VERIFY_WITH_TIMEOUT(processesWith("sleep 4324").isEmpty(), timeout);
        terminal.write("exit 5\n");
        QVERIFY(terminal.waitForFinished(timeout));
        QCOMPARE(terminal.exitCode(), 5);
        QCOMPARE(askAboutJob("show", id)["state"].toString(), "running");
        runSortie({"job", "cancel", id});
        askAboutJob("wait", id);
    }

    /// The image was built on the machine, and is in no registry.
    void pipAddsToTheImageAsTheUser()
    {
        const QStringList asUser{"--reuid=1234", "--regid=1234", "--groups=0"};
        if (runProgram("setpriv", asUser + QStringList{buildPath("bin/sortie"), "--version"}).status != 0)
            QSKIP("Other users cannot run this build.");
        const Scratch own;
        const Project project(own, "pip");
        project.write("w/tiny.py",
                      "import getpass, os; print('tiny runs as', getpass.getuser(), os.getuid())");
        project.write("w/tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n");
        project.write("w/tiny-1.dist-info/WHEEL",
                      "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
        project.write("w/tiny-1.dist-info/RECORD", "");
        runProgram("/usr/bin/python3",
                   {"-m", "zipfile", "-c", "../tiny-1-py3-none-any.whl", "tiny.py", "tiny-1.dist-info"},
                   project.path("w"));
        project.write("needs.txt", "--no-index\n./tiny-1-py3-none-any.whl\n");
        project.setScript({"python -m tiny | tee said", "stat -c 'owned by %u' said"},
                          "environment: {image: homemade, pip: needs.txt}");
        runProgram("chown", {"-R", "1234", own.path()});
        const Outcome outcome =
            runProgram("setpriv",
                       asUser + QStringList{"env", "-u", "DBUS_SESSION_BUS_ADDRESS", "-u", "LOGNAME",
                                            "HOME=" + own.path(), "USER=trainer", buildPath("bin/sortie"),
                                            "run", "--on", "local"},
                       project.path());
        qputenv("SORTIE_HOME", m_scratch.path("sortie-home").toUtf8());
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.out, "tiny runs as trainer 1234\nowned by 1234\n");
        QVERIFY(!outcome.out.contains("Pulling"));
    }

    /// There is no GPU here, so the daemon refuses. That it does shows that it was asked.
    void gpusAreAskedFor()
    {
        const QString tool =
            writeProgram("box/home/bin/nvidia-smi", contentsOf(sourcePath("tests/support/nvidia-smi")));
        const auto removal = qScopeGuard([&] { QFile::remove(tool); });
        m_scratch.write("box/home/bin/gpus.csv", "0, GPU-a, 16000, 0, 0, 30, 10, Tesla T4\n");
        if (QFile::exists("/usr/bin/nvidia-container-runtime-hook"))
            QSKIP("This machine has NVIDIA's toolkit.");
        const Project project(m_scratch, "gpus", "box");
        project.setScript({"true"}, inImage(m_box));
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.err, "could not select device driver");
        QCOMPARE(outcome.err.count("without the NVIDIA Container Toolkit"),
                 2); // At the review, and at the end.
        QVERIFY(noContainerIsLeft());
    }

    void imageFileRunsWhereThereIsOnlyOneOfThese_data()
    {
        QTest::addColumn<QString>("runtime");
        QTest::newRow("apptainer") << "apptainer";
        QTest::newRow("singularity") << "singularity"; // 3.8, which has no --mount, --no-eval or --authfile.
    }

    void imageFileRunsWhereThereIsOnlyOneOfThese()
    {
        QFETCH(QString, runtime);
        if (!QFile::exists(depsPath(runtime)))
            QSKIP("It is not installed. Run packaging/setup.sh test.");
        const SshServer server(m_scratch, runtime, 2223);
        server.addAsHost();
        // All the usual programs, but for docker and podman.
        const QString programs = server.home() + "/bin";
        VERIFY_STATUS(
            runProgram("sh", {"-c", R"(cp -rs /usr/bin "$0" && rm "$0"/docker "$0"/podman)", programs}), 0);
        m_scratch.write(runtime + "/home/.profile",
                        "PATH=~/bin:/usr/sbin:" + depsPath(runtime + "/bin").toUtf8() +
                            "\nexport APPTAINER_NO_PRIVS=1 SINGULARITY_NO_PRIVS=1\n");
        VERIFY_STATUS(addLogin("registry", tokenRegistry), 0);
        const Project project(m_scratch, "file-" + runtime, runtime);
        const auto runIn = [&](const QString &image, const QStringList &options = {}) {
            project.setScript({"cat /etc/image-name"}, "environment: {image: '" + image.toUtf8() + "'}");
            return project.run(options);
        };
        const Outcome pulled = runIn(tokenRegistry + "/team/box:1");
        VERIFY_STATUS(pulled, 0);
        VERIFY_CONTAINS(pulled.err, "which " + runtime + " first downloads");
        VERIFY_CONTAINS(pulled.out, "the box\n");

        const QString file = server.home() + "/My Box.sif";
        VERIFY_CONTAINS(runIn(file).err, "The machine has no image file " + file);
        QVERIFY(QFile::rename(
            QDir(server.home() + "/.sortie/images").entryInfoList({"*.sif"}).first().filePath(), file));
        for (const QString &image : {file, QString("~/My Box.sif")}) {
            const Outcome outcome = runIn(image);
            VERIFY_STATUS(outcome, 0);
            QCOMPARE(outcome.out, "the box\n");
        }
        VERIFY_STATUS(runSortie({"check"}, project.path()), 0);
        VERIFY_CONTAINS(runIn("box.sif").err, "Give the full path");
        VERIFY_CONTAINS(failureOf(checkBeforeRenting(file)).c_str(), "is a file for Apptainer");
        m_scratch.write(runtime + "/home/.profile", "PATH=/usr/bin");
        VERIFY_CONTAINS(runIn(file).err, "needs apptainer or singularity");
    }

    void machineWithNoRuntimeIsRefusedAtReview()
    {
        const QString lastJob = newestJob()["id"].toString();
        m_scratch.write("box/home/.profile", "PATH=/nowhere");
        const Project project(m_scratch, "bare", "box");
        project.setScript({"true"}, "environment: {image: homemade}");
        VERIFY_CONTAINS(project.run().err,
                        "the machine has no docker, podman, apptainer or singularity. Install one");

        m_scratch.write("box/home/.profile", "PATH=/usr/bin; export DOCKER_HOST=unix://$HOME/no.sock");
        project.setScript({"true"}, inImage("homemade"));
        VERIFY_CONTAINS(project.run().err, "docker does not work on the machine");
        QCOMPARE(newestJob()["id"].toString(), lastJob);
    }
};

QTEST_GUILESS_MAIN(TestContainers)
#include "tst_containers.moc"
