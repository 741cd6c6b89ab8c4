#include "runningapp.h"
#include "support/paths.h"
#include "support/settings.h"

#include <QListView>
#include <QSettings>

#include <list>

using namespace sortie;
using namespace sortie::test;

/// One window in this process, one in another, and many commands, all on one home folder.
class TestTwoCopies : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::list<QProcess> m_commands;

    void startCommand(const QStringList &words, const QString &folder = {})
    {
        QProcess &command = m_commands.emplace_back();
        command.setWorkingDirectory(folder);
        command.start(buildPath("bin/sortie"), words);
    }

    /// Returns what the failed ones said.
    QByteArray awaitCommands()
    {
        QByteArray failures;
        for (QProcess &command : m_commands) {
            if (!QTest::qWaitFor([&] { return command.state() == QProcess::NotRunning; }, timeout) ||
                command.exitStatus() != QProcess::NormalExit || command.exitCode() != 0)
                failures += command.arguments().join(' ').toUtf8() + ": " + command.readAllStandardError();
        }
        m_commands.clear();
        return failures;
    }

    static QJsonArray listOf(const QString &what)
    {
        return runSortie({what, "list", "--json"}).json().array();
    }

private slots:
    void allWorkAtOnceFromTheFirstStart()
    {
        constexpr int each = 4;
        const Project project(m_scratch, "shared");
        project.setScript(
            {"seq 2000", waitForFile(m_scratch.path("go")), "seq 2001 4000", "seq 900000 > best.pt"});
        const QString weights = m_scratch.write("other.pt", "weights");

        QProcess other;
        other.start(buildPath("bin/sortie-desktop"), {project.path()});
        for (int number = 0; number < each; ++number) {
            startCommand({"run", "--on", "local", "--detach"}, project.path());
            startCommand({"host", "add", QString("box-%1").arg(number), "me@127.0.0.1:1"});
            startCommand({"model", "add", weights, "--project", "shared"});
            startCommand({"notices", "set", "--port", "2525"});
        }
        const RunningApp app;
        for (int number = 0; number < 50; ++number)
            VERIFY_OK(saveSettings({{QString("counted/%1").arg(number), number}}));
        app.launch(project.path(), "local");
        QCOMPARE(awaitCommands(), "");
        const auto *list = app.await<QListView>("jobList");
        QTRY_COMPARE_WITH_TIMEOUT(list->model()->rowCount(), each + 1, timeout);

        const QJsonArray jobs = listOf("job");
        for (const QJsonValue job : jobs)
            startCommand({"job", "attach", job["id"].toString()});
        m_scratch.write("go", "");
        QCOMPARE(awaitCommands(), "");
        for (const QJsonValue job : jobs)
            startCommand({"job", "fetch", job["id"].toString(), "--to", m_scratch.path("fetched")});
        QCOMPARE(awaitCommands(), "");

        QVERIFY(contentsOf(m_scratch.path("fetched/best.pt")) == runProgram("seq", {"900000"}).out);
        for (const QJsonValue job : jobs)
            QCOMPARE(logOf(job["id"].toString()), runProgram("seq", {"4000"}).out);
        QSet<int> numbers;
        const QJsonArray versions = listOf("model");
        for (const QJsonValue version : versions)
            numbers.insert(version["number"].toInt());
        QCOMPARE(versions.size(), 2 * each + 1);
        QCOMPARE(numbers.size(), versions.size());
        QCOMPARE(runSortie({"host", "list"}).out.count("box-"), each);

        QSettings settings(paths::settingsFile(), QSettings::IniFormat);
        QCOMPARE(settings.value("notices/port").toInt(), 2525);
        QCOMPARE(settings.value("project/recent").toStringList(), QStringList{project.path("sortie.yml")});
        settings.beginGroup("counted");
        QCOMPARE(settings.childKeys().size(), 50);

        QCOMPARE(other.state(), QProcess::Running);
        QVERIFY(contentsOf(QString("/proc/%1/maps").arg(other.processId())).contains("sortie.db-shm"));
        other.kill();
        other.waitForFinished();
        QVERIFY(!project.start().isEmpty());
        QTRY_COMPARE_WITH_TIMEOUT(list->model()->rowCount(), each + 2, timeout);
    }

    void anAgentFindsItselfAfterTheOtherCopyInstalledOverIt()
    {
        const QString agent = buildPath("bin/sortie-agent");
        const QString script =
            "cp \"$0\" old; exec 3<old; cp old new; mv new old; exec /proc/self/fd/3 digest";
        const Outcome replaced = runProgram("sh", {"-ec", script, agent}, m_scratch.path());
        VERIFY_STATUS(replaced, 0);
        QCOMPARE(replaced.out, runProgram(agent, {"digest"}).out);
    }
};

QTEST_MAIN(TestTwoCopies)
#include "tst_twocopies.moc"
