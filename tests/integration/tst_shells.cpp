#include "jobtestsupport.h"
#include "sshserver.h"

#include <QTest>

using namespace sortie::test;

/// The Python that a job gets on a host, and `sortie ssh` to it.
class TestShells : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;

    void writeProgram(const QString &path, const QByteArray &script) const
    {
        QFile(m_scratch.write(path, "#!/bin/sh\n" + script))
            .setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    /// A package with one module, which pip can install with no network.
    static void addWheel(const Project &project, const QString &version)
    {
        const QString info = "tiny-" + version + ".dist-info";
        project.write("w/tiny.py", "print('tiny " + version.toUtf8() + "')");
        project.write("w/" + info + "/METADATA",
                      "Metadata-Version: 2.1\nName: tiny\nVersion: " + version.toUtf8() + '\n');
        project.write("w/" + info + "/WHEEL",
                      "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
        project.write("w/" + info + "/RECORD", "");
        VERIFY_STATUS(
            runProgram("/usr/bin/python3",
                       {"-m", "zipfile", "-c", "../tiny-" + version + "-py3-none-any.whl", "tiny.py", info},
                       project.path("w")),
            0);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
    }

    void init()
    {
        m_scratch.write("box/home/.profile", "PATH=/usr/bin:/bin; export PIP_NO_INDEX=1; . ~/.bashrc");
        m_scratch.write("box/home/.bashrc", "printf 'Welcome, with no line end'");
    }

    void guardedStartUpFileStillGivesConda()
    {
        writeProgram("box/home/conda/bin/conda",
                     "[ \"$1\" = shell.bash ] && echo 'conda() { export ACTIVE=$2; }'");
        m_scratch.write("box/home/.bashrc",
                        "case $- in *i*) ;; *) return;; esac\nexport PATH=~/conda/bin:$PATH MINE=yes");
        const Project project(m_scratch, "conda", "box");
        project.setScript({"conda activate train", "echo $ACTIVE $MINE"});
        QCOMPARE(project.run().out, "train yes\n");
    }

    void pythonThatIsClosedToPipGetsAPrivateOne()
    {
        const Project project(m_scratch, "private", "box");
        addWheel(project, "1");
        project.setScript({"python -m tiny"}, "setup: {script: [pip install -q tiny-1-py3-none-any.whl]}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out, "tiny 1\n");
        QVERIFY(runProgram("/usr/bin/python3", {"-m", "tiny"}).status != 0);
    }

    void environmentIsBuiltOnceForWhatItAsks()
    {
        const Project project(m_scratch, "pip", "box");
        addWheel(project, "1");
        addWheel(project, "2");
        project.write("requirements.txt", "-r base.txt\n");
        project.write("base.txt", "./tiny-1-py3-none-any.whl\n");
        project.setScript({"python -m tiny"}, "environment: {pip: requirements.txt, download: 5M}");
        const Outcome first = project.run();
        VERIFY_CONTAINS(first.err, "downloads about 5 MB");
        VERIFY_CONTAINS(first.out, "Installed 1 package");
        QCOMPARE(project.run().out, "tiny 1\n");

        project.write("base.txt", "./tiny-2-py3-none-any.whl\n");
        QVERIFY(project.run().out.endsWith("tiny 2\n"));
        project.write("base.txt", "no-such-package\n");
        VERIFY_CONTAINS(project.run().err, "Building the environment failed");
    }

    void commandRunsInTheActiveJob()
    {
        const Project project(m_scratch, "active", "box");
        project.write("marker", "here\n");
        project.setScript({"echo ready", "sleep 1000"}, "env: {NOTE: 'a $b'}");
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(id), "ready\n", timeout);
        const Outcome outcome = runSortie({"ssh", "--", "cat marker; echo \"$NOTE\" >&2; exit 7"});
        QCOMPARE(outcome.status, 7);
        QCOMPARE(outcome.out, "here\n");
        QCOMPARE(outcome.err, "a $b\n");
        QCOMPARE(runSortie({"ssh", id, "--", "printf", "%s|", "a b", "$(x)", "--json"}).out,
                 "a b|$(x)|--json|");
        QCOMPARE(runSortie({"ssh", "nothing"}).status, 2);
        askAboutJob("cancel", id);
    }

    void inputPassesThroughWhole()
    {
        const Outcome outcome =
            runProgram("sh", {"-c", "seq 500000 | \"$0\" ssh box -- cat | cksum; seq 500000 | cksum",
                              buildPath("bin/sortie")});
        QCOMPARE(outcome.out.split('\n').size(), 3);
        QCOMPARE(outcome.out.split('\n')[0], outcome.out.split('\n')[1]);
    }

    void terminalFollowsTheUsersOwn()
    {
        const auto tmux = [this](const QStringList &arguments) {
            return runProgram("tmux", QStringList{"-S", m_scratch.path("tmux")} + arguments).out;
        };
        const auto shows = [&](const QString &keys, const QByteArray &text) {
            return QTest::qWaitFor(
                [&] {
                    return tmux({"send-keys", keys, "Enter"}), QTest::qWait(200),
                           tmux({"capture-pane", "-p"}).contains(text);
                },
                timeout);
        };
        tmux({"new-session", "-d", "-x", "90", "-y", "30", buildPath("bin/sortie"), "ssh", "box"});
        QVERIFY(shows("stty size; echo $HOME", "30 90\n" + m_server->home().toUtf8()));
        tmux({"resize-window", "-x", "70", "-y", "20"});
        QVERIFY(shows("stty size", "20 70"));
        tmux({"send-keys", "sleep 7776", "Enter"});
        QTRY_VERIFY_WITH_TIMEOUT(!processesWith("sleep 7776").isEmpty(), timeout);
        tmux({"kill-server"});
        QTRY_VERIFY_WITH_TIMEOUT(processesWith("sleep 7776").isEmpty(), timeout);
    }

    void forwardedPortReachesAServer()
    {
        QProcess forward;
        forward.start(buildPath("bin/sortie"), {"ssh", "box", "--forward", "6006"});
        QTRY_VERIFY_WITH_TIMEOUT(forward.canReadLine(), timeout);
        const QString url = forward.readLine().trimmed();
        QCOMPARE(url, "http://127.0.0.1:6006");
        forward.kill();
        forward.waitForFinished();

        // Both ends share one loopback here, so with the server up the forward must take another port.
        const QByteArray page(3'000'000, 'x');
        m_scratch.write("site/page", page);
        QProcess server;
        server.start("busybox", {"httpd", "-f", "-p", "127.0.0.1:6006", "-h", m_scratch.path("site")});
        const auto fetch = [](const QString &from) {
            return runProgram("busybox", {"wget", "-Y", "off", "-qO-", from + "/page"}).out;
        };
        QTRY_VERIFY_WITH_TIMEOUT(fetch(url) == page, timeout);
        forward.start();
        QTRY_VERIFY_WITH_TIMEOUT(forward.canReadLine(), timeout);
        const QString other = forward.readLine().trimmed();
        QVERIFY(other != url && fetch(other) == page);

        server.kill();
        server.waitForFinished();
        QVERIFY(fetch(other).isEmpty());
        QByteArray said;
        QTRY_VERIFY_WITH_TIMEOUT(
            (said += forward.readAllStandardError()).contains("Nothing is listening on port 6006"), timeout);
        forward.kill();
        forward.waitForFinished();
    }
};

QTEST_GUILESS_MAIN(TestShells)
#include "tst_shells.moc"
