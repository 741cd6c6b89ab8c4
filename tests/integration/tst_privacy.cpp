#include "jobtestsupport.h"
#include "sshserver.h"

#include <QDir>
#include <QTest>

using namespace sortie::test;

/// Secrets in a job's output, and who can read Sortie's folders.
class TestPrivacy : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;

    /// The files below the folder that a user with no rights of their own can read.
    static QByteArray readableIn(const QString &folder)
    {
        return runProgram("setpriv",
                          {"--reuid=1234", "--regid=1234", "--clear-groups", "find", folder, "-type", "f",
                           "-readable", "-printf", "%P\n"},
                          "/")
            .out;
    }

    static QByteArray modeOf(const QString &path)
    {
        return runProgram("stat", {"-c", "%a", path}).out.trimmed();
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost({"--dir", m_scratch.path("shared")});
        runProgram("chmod", {"755", m_scratch.path()});
    }

    void aSharedFolderKeepsItsModeAndShowsNothingOfSorties()
    {
        const QString shared = m_scratch.path("shared");
        m_scratch.write("shared/projects/thesis/notes.txt", "the user's own");
        const Project project(m_scratch, "private", "box");
        project.write("code.py", "mine");
        m_scratch.write("data/rows", "mine");
        project.setScript({"echo w > best.pt"}, "io: {inputs: [{from: ../data, to: data}]}");
        for (int round = 0; round < 2; ++round) {
            VERIFY_STATUS(project.run(), 0);
            QCOMPARE(readableIn(shared), "projects/thesis/notes.txt\n");
            QCOMPARE(modeOf(shared) + modeOf(shared + "/projects") + modeOf(shared + "/jobs"), "755755700");
            QCOMPARE(readableIn(m_scratch.path("sortie-home")), "");
            // As an earlier version left them.
            runProgram("chmod", {"-R", "go+rX", shared, m_scratch.path("sortie-home")});
        }
    }

    void secretsAreMaskedBeforeAnythingIsStored()
    {
        qputenv("TOKEN", "it's-tok-3f9a7c");
        qputenv("KEY", "-----BEGIN KEY-----\nMIIEvQIBADANBg\n-----END KEY-----\n");
        const Project project(m_scratch, "leaky", "box");
        project.setScript({"printf %s \"${TOKEN:0:8}\"; sleep 0.8; echo \"${TOKEN:8}\"",
                           "echo \"$KEY\" | sed 's/^/> /'", "echo \"$TOKEN loss=0.5\"",
                           "set -x; false --token \"$TOKEN\""},
                          "secrets: [TOKEN, KEY]\nprepare: {where: local, script: ['echo here $TOKEN']}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.out, "here ***\n***\n> ***\n> ***\n> ***\n> \n*** loss=0.5\n");
        VERIFY_CONTAINS(outcome.err, "false --token '***'");
        QCOMPARE(runProgram("grep", {"-rlE", "3f9a7c|MIIEvQ", m_scratch.path()}).out, "");
    }

    void aPromptShowsAtOnce()
    {
        qputenv("TOKEN", "? is how it starts");
        const Project project(m_scratch, "prompt", "box");
        project.setScript({"printf 'Go on? '", waitForFile(m_scratch.path("answer")), "printf '? is how'"},
                          "secrets: [TOKEN]");
        const QString id = project.start();
        QTRY_COMPARE_WITH_TIMEOUT(logOf(id), "Go on? ", timeout);
        m_scratch.write("answer", {});
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        QCOMPARE(logOf(id), "Go on? ? is how");
    }

    void aPipelineOnThisComputerCountsToo()
    {
        const Project project(m_scratch, "piped", "box");
        project.setScript({"true"}, "prepare: {where: local, script: ['yes | head -n 1', 'exit 3 | cat']}");
        const Outcome outcome = project.run();
        QCOMPARE(outcome.out, "y\n");
        VERIFY_CONTAINS(outcome.err, "failed on this computer with exit status 3");
    }
};

QTEST_GUILESS_MAIN(TestPrivacy)
#include "tst_privacy.moc"
