#include "jobtestsupport.h"
#include "sshserver.h"
#include "usertools.h"

#include <QDir>
#include <QJsonDocument>
#include <QUrl>

using namespace sortie::test;

/// A job's lasting path, and the ways to it for ssh and for editors.
class TestVisits : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    UserTools m_tools{m_scratch};
    std::optional<SshServer> m_server;

    struct Job {
        QString id;
        QString path;
        QString workspace;
        QString command;
    };

    /// It writes its name to mine.txt and into its dataset.
    Job run(const QString &project, const QString &name, const QString &target = "box")
    {
        const Project folder(m_scratch, project, target);
        folder.write("train.py", "original\n");
        const QString data = QFileInfo(m_scratch.write("sets/data/image", "pixels\n")).path();
        folder.setScript({"echo " + name + " | tee mine.txt >data/cache"},
                         "io:\n  inputs:\n    - from: " + data.toUtf8());
        const Outcome ran = folder.run({"--json"});
        if (ran.status != 0)
            qFatal("%s", ran.err.constData());
        const QJsonObject job = askAboutJob("show", ran.json()["id"].toString());
        // The runner lets go of its workspace just after it has told of the end.
        (void)QTest::qWaitFor([&] { return processesWith(' ' + job["id"].toString().toUtf8()).isEmpty(); },
                              timeout);
        return {job["id"].toString(), job["path"].toString(), job["folder"].toString(),
                job["ssh_command"].toString()};
    }

    QStringList edit(const Job &job, const QStringList &options = {})
    {
        const Outcome opened = runSortie(QStringList{"job", "edit", job.id} + options);
        return opened.status == 0 ? m_tools.takeStart() : QStringList{opened.err};
    }

    static void overwrite(const QString &path, const QByteArray &bytes)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

    static QByteArray inodeOf(const QString &path) { return runProgram("stat", {"-c%i", path}).out; }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost({"--dir", "~/it's 100% $mine"});
    }

    void init()
    {
        m_tools.addRecorder("code");
        QFile::remove(m_scratch.path("home/.ssh/config"));
    }

    void thePathFollowsTheJobsFiles()
    {
        const Job first = run("follows", "first");
        QCOMPARE(first.path, m_server->home() + "/it's 100% $mine/jobs/" + first.id + "/folder");
        VERIFY_CONTAINS(runSortie({"job", "show", first.id}).out, first.command);
        QCOMPARE(contentsOf(first.path + "/mine.txt"), "first\n");
        overwrite(first.path + "/train.py", "edited\n");

        const Job second = run("follows", "second");
        QCOMPARE(second.workspace, first.workspace);
        QCOMPARE(contentsOf(second.path + "/train.py"), "original\n");
        QCOMPARE(contentsOf(first.path + "/train.py"), "edited\n");
        QCOMPARE(typeInto(first.command, "pwd; cat mine.txt").out, first.path.toUtf8() + "\nfirst\n");
        QCOMPARE(run("follows", "third").workspace, first.workspace);

        VERIFY_STATUS(runSortie({"job", "remove", first.id, "--yes"}), 0);
        QVERIFY(!QFileInfo(first.path).isSymLink());
    }

    void aVisitedJobKeepsItsWorkspace_data()
    {
        QTest::addColumn<bool>("usesEditor");
        QTest::newRow("editor") << true;
        QTest::newRow("ssh") << false;
    }

    void aVisitedJobKeepsItsWorkspace()
    {
        QFETCH(bool, usesEditor);
        const QString project = QTest::currentDataTag();
        const Job first = run(project, "first");
        if (usesEditor)
            QCOMPARE(edit(first, {"--yes"}).first(), "code");
        else
            QCOMPARE(typeInto(first.command, "pwd; cat mine.txt").out, first.path.toUtf8() + "\nfirst\n");
        const QString resolved = QFileInfo(first.path).canonicalFilePath();
        const QByteArray image = inodeOf(resolved + "/data/image");

        const Job second = run(project, "second");
        QVERIFY(second.workspace != first.workspace);
        QCOMPARE(QFileInfo(first.path).canonicalFilePath(), resolved);
        QCOMPARE(typeInto(first.command, "cat train.py mine.txt data/cache; ls data").out,
                 "original\nfirst\nfirst\ncache\n");
        QCOMPARE(inodeOf(second.path + "/data/image"), image); // The dataset was not copied again.
        overwrite(resolved + "/train.py", "edited\n");
        QCOMPARE(contentsOf(second.path + "/train.py"), "original\n");
        VERIFY_STATUS(runSortie({"job", "fetch", first.id, "--file", "train.py"}), 0);

        VERIFY_STATUS(runSortie({"job", "remove", first.id, "--yes"}), 0);
        QCOMPARE(run(project, "third").workspace, second.workspace);
        QVERIFY(!QFileInfo::exists(resolved));
    }

    void anEditorMayOutlastItsJob()
    {
        const Job first = run("outlasts", "first");
        QCOMPARE(edit(first, {"--yes"}).first(), "code");
        VERIFY_STATUS(runSortie({"job", "remove", first.id, "--yes"}), 0);
        run("outlasts", "second");
        QVERIFY(!QFileInfo::exists(first.workspace));
    }

    void aProcessInTheFolderHoldsIt()
    {
        const Job first = run("holds", "first");
        QProcess shell;
        shell.setWorkingDirectory(first.path + "/data");
        shell.start("sh", {"-c", "read line; cat cache image"});
        QVERIFY(shell.waitForStarted());
        QVERIFY(run("holds", "second").workspace != first.workspace);
        shell.closeWriteChannel();
        QVERIFY(shell.waitForFinished(timeout));
        QCOMPARE(shell.readAll(), "first\npixels\n");
        QCOMPARE(run("holds", "third").workspace, first.workspace);
    }

    void jobsOfAnEarlierReleaseGetTheirPaths()
    {
        const Job first = run("earlier", "first");
        const Job second = run("earlier", "second");
        QVERIFY(QFile::remove(first.path) && QFile::remove(second.path));
        QCOMPARE(edit(second, {"--yes"}).first(), "code");
        QCOMPARE(contentsOf(second.path + "/mine.txt"), "second\n");
        QTRY_COMPARE_WITH_TIMEOUT(contentsOf(first.path + "/mine.txt"), "first\n", timeout);
    }

    void sshConfigChangesOnlyWithConsent()
    {
        const Job job = run("consent", "first");
        const QByteArray own = "Host *\n    User somebody\n";
        const QString dotfile = m_scratch.write("dotfiles/ssh", own);
        QVERIFY(QFile::link(dotfile, m_scratch.path("home/.ssh/config")));
        VERIFY_CONTAINS(edit(job).first(), "Include " + m_scratch.path("sortie-home"));
        QCOMPARE(contentsOf(dotfile), own);

        const QStringList started = edit(job, {"--yes", "--file", "data/cache"});
        const QString address =
            "vscode-remote://ssh-remote+box.sortie" + QUrl::toPercentEncoding(job.path, "/");
        QCOMPARE(started,
                 QStringList({"code", "--folder-uri", address, "--file-uri", address + "/data/cache"}));
        const QByteArray changed = contentsOf(dotfile);
        QVERIFY(changed.startsWith("Include ") && changed.endsWith("\n\n" + own));
        QCOMPARE(runProgram("ssh", {"box.sortie", "id -un"}).out, "root\n");
        QCOMPARE(edit(job).first(), "code");
        QCOMPARE(contentsOf(dotfile), changed);
        QVERIFY(!runSortie({"host", "list"}).out.contains("box.sortie"));
        VERIFY_CONTAINS(edit(job, {"--file", "absent.py"}).first(), "has no file absent.py");
        VERIFY_CONTAINS(edit(job, {"--file", "../other"}).first(), "not inside");
    }

    void jumpHostsGetTheHostsKey()
    {
        const QString key = m_scratch.path("my keys/50%");
        QVERIFY(QDir().mkpath(m_scratch.path("my keys")) && QFile::copy(m_server->keyFile(), key));
        m_scratch.write("home/.ssh/known_hosts",
                        "[127.0.0.1]:2222 " + contentsOf(m_server->path("host.pub")));
        VERIFY_STATUS(runSortie({"host", "add", "Far Away", m_server->address(), "--identity", key, "--jump",
                                 m_server->address() + ',' + m_server->address()}),
                      0);
        const Job job = run("jumps", "first", "Far Away");
        const qsizetype before = contentsOf(m_server->path("log")).count("Accepted");
        const Outcome typed = typeInto(job.command, "cat mine.txt");
        VERIFY_SHOWING(typed.out == "first\n", qPrintable(job.command + typed.err));
        QCOMPARE(contentsOf(m_server->path("log")).count("Accepted"), before + 3);
        const QString alias = edit(job, {"--yes"}).value(2).section('+', 1).section('/', 0, 0);
        QCOMPARE(runProgram("ssh", {alias, "cat " + job.path + "/mine.txt"}).out, "first\n");
    }

    void anAliasNeedsNothing()
    {
        const QByteArray config = "Host lab Lab2\nHostName 127.0.0.1\nPort 2222\nUser root\nIdentityFile " +
                                  m_server->keyFile().toUtf8() + '\n';
        const QString file = m_scratch.write("home/.ssh/config", config);
        m_scratch.write("home/.ssh/known_hosts",
                        "[127.0.0.1]:2222 " + contentsOf(m_server->path("host.pub")));
        const Job job = run("alias", "first", "lab");
        QVERIFY(job.command.startsWith("ssh -t lab '"));
        QCOMPARE(typeInto(job.command, "cat mine.txt").out, "first\n");
        QCOMPARE(edit(job).value(2), "vscode-remote://ssh-remote+lab" + job.path);
        VERIFY_CONTAINS(edit(run("alias", "second", "Lab2")).value(2),
                        "ssh-remote+" + QByteArray(R"({"hostName":"Lab2"})").toHex() + '/');
        QCOMPARE(contentsOf(file), config);

        m_tools.remove("code");
        m_tools.addRecorder("xdg-open");
        m_tools.add("xdg-mime", "case $3 in */cursor) echo cursor.desktop;; esac");
        VERIFY_CONTAINS(edit(job).first(), "cannot start VS Code");
        QCOMPARE(
            edit(job, {"--editor", "cursor", "--file", "mine.txt"}),
            QStringList({"xdg-open", "cursor://vscode-remote/ssh-remote+lab" + job.path + "/mine.txt:1"}));
        VERIFY_CONTAINS(edit(job, {"--editor", "vi"}).first(), "code, code-insiders, cursor, codium");
    }

    void thisComputerNeedsNoSsh()
    {
        const Job job = run("here", "first", "local");
        QCOMPARE(runProgram("sh", {"-c", job.command + "; cat mine.txt"}).out, "first\n");
        QCOMPARE(edit(job), QStringList({"code", job.path}));
    }
};

QTEST_GUILESS_MAIN(TestVisits)
#include "tst_visits.moc"
