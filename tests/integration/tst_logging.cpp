#include "accounts/credentials.h"
#include "jobtestsupport.h"
#include "keyring.h"
#include "support/logging.h"
#include "workflows/diagnostics.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTcpServer>
#include <QTest>

#include <sys/stat.h>

using namespace sortie;
using namespace sortie::test;

namespace {

Outcome runWithInput(const QString &input, const QStringList &arguments)
{
    return runProgram("sh", QStringList{"-c", R"(input=$1; shift; echo "$input" | "$0" "$@")",
                                        buildPath("bin/sortie"), input} +
                                arguments);
}

unsigned modeOf(const QString &path)
{
    struct stat status{};
    ::stat(qPrintable(path), &status);
    return status.st_mode & 0777;
}

QByteArray agentLogOf(const QString &id)
{
    return runSortie({"job", "logs", id, "--agent"}).out;
}

QJsonValue entryOf(const QJsonValue &list, const char *key, const QString &name)
{
    for (const QJsonValue entry : list.toArray()) {
        if (entry[key] == name)
            return entry;
    }
    return {};
}

} // namespace

/// The log, --verbose and the doctor, through the real programs.
class TestLogging : public QObject {
    Q_OBJECT

    Keyring m_keyring;
    std::optional<Scratch> m_scratch;
    QProcess m_server;

    void verifyHidden(const QStringList &secrets, const QByteArray &more = {})
    {
        const QString all = contentsOf(logFile()) + more + runSortie({"doctor", "--json"}).out;
        for (const QString &secret : secrets)
            VERIFY_SHOWING(!all.contains(secret), qPrintable(secret + " is in:\n" + all));
        VERIFY_CONTAINS(all, "***");
    }

private slots:
    void initTestCase()
    {
        m_server.start("/usr/bin/python3", {sourcePath("tests/integration/echo_server.py")});
        QVERIFY(m_server.waitForReadyRead(timeout));
    }

    void cleanupTestCase()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    void init() { m_scratch.emplace(); }

    void aQuietCommandMakesNoFile()
    {
        for (const QStringList &words : {QStringList{"job", "list"}, {"schema"}, {"job", "list", "surplus"}})
            runSortie(words);
        QVERIFY(!QFileInfo::exists(m_scratch->path("sortie-home/state")));
    }

    void withoutSortieHomeItIsInTheStateFolder()
    {
        const QStringList words{
            "-u",         "SORTIE_HOME", "XDG_STATE_HOME=" + m_scratch->path("xdg"), buildPath("bin/sortie"),
            "completion", "csh"};
        VERIFY_STATUS(runProgram("env", words), 2);
        VERIFY_CONTAINS(contentsOf(m_scratch->path("xdg/sortie/sortie.log")), "no completion for \"csh\"");
    }

    void aHealthyLaunchIsToldWithoutAWarning()
    {
        const Project project(*m_scratch, "fine");
        project.setScript({"echo done > result.txt"});
        VERIFY_STATUS(project.run(), 0);
        const QString id = newestJob()["id"].toString();
        const QString client = contentsOf(logFile());
        for (const char *piece :
             {"started, on Qt", "Installing the agent", "Connected to local", "succeeded"})
            VERIFY_CONTAINS(client, piece);
        const QString agent = agentLogOf(id);
        VERIFY_CONTAINS(agent, "The step run ended with status 0");
        const QRegularExpression form(
            R"(^\d{4}-\d\d-\d\dT[\d:.]{12}Z sortie[-/a-z]+\[\d+\] info [a-z.]+: \S)");
        for (const QString &line : (client + agent).split('\n', Qt::SkipEmptyParts))
            QVERIFY2(line.contains(form), qPrintable(line));
        QCOMPARE(modeOf(logFile()), 0600U);
        QCOMPARE(modeOf(QFileInfo(logFile()).path()), 0700U);
        QCOMPARE(modeOf(askAboutJob("show", id)["folder"].toString().section("/projects/", 0, 0) + "/jobs/" +
                        id + "/agent.log"),
                 0600U);
    }

    void verboseGoesToStandardErrorOnly()
    {
        for (const QStringList &words : {QStringList{"host", "test", "local", "--json", "--verbose"},
                                         {"--verbose", "host", "test", "local", "--json"}}) {
            const Outcome outcome = runSortie(words);
            VERIFY_STATUS(outcome, 0);
            QVERIFY(outcome.json().isObject());
            VERIFY_CONTAINS(outcome.err, "debug sortie.link: Request: describe");
        }
        VERIFY_CONTAINS(contentsOf(logFile()), "Request: describe");
        QVERIFY(!runSortie({"host", "test", "local"}).err.contains("sortie.link"));
        VERIFY_CONTAINS(runSortie({"run", "--help"}).out, "--verbose");
        VERIFY_CONTAINS(runSortie({"manual"}).out, "verbose");
    }

    void aLogThatCannotBeWrittenBreaksNothing()
    {
        m_scratch->write("sortie-home/state", "a file in the folder's place");
        const Outcome outcome = runSortie({"host", "test", "local", "--json"});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.err, "");
        const QJsonDocument report = runSortie({"doctor", "--json"}).json();
        QVERIFY(!report["log"]["problem"].toString().isEmpty());

        QFile::remove(m_scratch->path("sortie-home/state"));
        QCOMPARE(::mkfifo(qPrintable(makeLogFolder() + "/sortie.log"), 0600), 0);
        VERIFY_STATUS(runSortie({"host", "test", "local"}), 0);
    }

    void theSupervisorLogsWhatItPrints()
    {
        runSortie({"job", "list"});
        constexpr qsizetype formatVersionAt = 60; // A store from a newer Sortie makes it give up.
        m_scratch->write(
            "sortie-home/data/sortie.db",
            contentsOf(m_scratch->path("sortie-home/data/sortie.db")).replace(formatVersionAt, 1, "x"));
        VERIFY_STATUS(runSortie({"supervise"}), 2);
        VERIFY_CONTAINS(contentsOf(logFile()),
                        QRegularExpression(R"(supervise\[\d+\] warning .*sortie\.db)"));

        // The dynamic loader stands for any library that prints: it reports SQLite's first call.
        const Outcome outcome =
            runProgram("env", {"LD_DEBUG=bindings", buildPath("bin/sortie"), "supervise"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(contentsOf(logFile()), QRegularExpression("Printed: .*binding file"));
    }

    void aJobsSecretsStayOut()
    {
        const QStringList secrets{"dotenv-51c9e7a2",   "keychain-7b3d90f4", "pw-81c3",
                                  "variable-c07e55d1", "mail-6a1f83be",     "postmaster-4417",
                                  "t0k3n-9e2c61aa"};
        VERIFY_STATUS(runWithInput(secrets[1], {"secret", "set", "KEPT"}), 0);
        VERIFY_STATUS(
            runWithInput(secrets[4], {"notices", "set", "--server", "127.0.0.1", "--port", "9", "--user",
                                      secrets[5], "--from", "a@example.com", "--to", "b@example.com",
                                      "--webhook", "http://127.0.0.1:9/" + secrets[6]}),
            0);
        qputenv("EXPORTED", secrets[3].toUtf8());
        const Project project(*m_scratch, "leaky");
        project.write(".env", ("LISTED=" + secrets[0] + "\nSHORT=" + secrets[2]).toUtf8());
        const QByteArray names = "secrets: [LISTED, KEPT, SHORT, EXPORTED]\n";
        project.setScript({"cat " + m_scratch->write("planted", secrets.join(' ').toUtf8()), "exit 3"},
                          names);
        VERIFY_STATUS(project.run({"--yes"}), 1);
        const QByteArray agent = agentLogOf(newestJob()["id"].toString());
        VERIFY_CONTAINS(agent, "*** *** *** *** *** *** ***");

        // An error that quotes the job's secrets is shown as it is, and masked in the log.
        const QByteArray path = secrets.first(4).join('/').toUtf8();
        project.setScript({"true"}, names + "io: {inputs: [{from: \"http://me:l0gin-3fa8@127.0.0.1:8099/" +
                                        path + "?sig=5igned-d41b&a=$KEPT&b=$EXPORTED\", to: data}]}");
        VERIFY_CONTAINS(project.run({"--yes"}).err, path);
        VERIFY_CONTAINS(contentsOf(logFile()), "127.0.0.1:8099/***/***/***/***");
        verifyHidden(secrets + QStringList{"l0gin-3fa8", "5igned-d41b"}, agent + core::recentLog().toUtf8());
    }

    void cloudAndBucketKeysStayOut()
    {
        const QStringList secrets{"AKIAPLANTED0000001", "bucket-2e8d47c0b1", "cloud-90ab33e7f5"};
        VERIFY_STATUS(runWithInput(secrets[0] + ':' + secrets[1], {"auth", "aws", "--no-check"}), 0);
        qputenv("AWS_ENDPOINT_URL", "http://127.0.0.1:8099");
        const Project project(*m_scratch, "bucket");
        project.setScript({"true"},
                          ("io: {inputs: [\"s3://birds/" + secrets[0] + '/' + secrets[1] + "\"]}").toUtf8());
        VERIFY_CONTAINS(project.run({"--yes"}).err, secrets[1]);
        VERIFY_CONTAINS(contentsOf(logFile()), "s3://birds/***/***");

        qputenv("SORTIE_LAMBDA_URL", "http://127.0.0.1:8099");
        QVERIFY(runWithInput(secrets[2], {"auth", "lambda"}).status > 0);
        VERIFY_CONTAINS(contentsOf(logFile()), "Not known");
        VERIFY_STATUS(runSortie({"auth", "lambda", secrets[2]}), 2);
        VERIFY_STATUS(runSortie({"secret", "set", "NAME", secrets[2]}), 2);
        verifyHidden(secrets);
        const QJsonDocument report = runSortie({"doctor", "--json"}).json();
        QCOMPARE(entryOf(report["keys"], "provider", "aws")["source"], "the keychain");
        QCOMPARE(entryOf(report["keys"], "provider", "lambda")["state"], "none");
    }

    void aTypedPassphraseIsHidden()
    {
        struct Typist : jobs::Prompter {
            Result<void> confirmHostKey(const link::HostKey &) override { return {}; }
            Result<jobs::TypedSecret> askSecret(const link::SecretPrompt &) override
            {
                return jobs::TypedSecret{"correct horse"};
            }
            void warn(const QString &) override {}
        } typist;
        const auto store = store::Store::open();
        jobs::SecretMemory memory;
        VERIFY_OK(jobs::Credentials(*store, memory, &typist).secret({}));
        QCOMPARE(maskedForLog("not correct horse"), "not ***");
    }

    void aFailedJobsAgentLogOutlivesItsFolder()
    {
        const Project project(*m_scratch, "failing");
        project.setScript({"exit 3"});
        VERIFY_STATUS(project.run(), 1);
        const QJsonObject job = newestJob();
        QVERIFY(QDir(job["folder"].toString().section("/projects/", 0, 0) + "/jobs").removeRecursively());
        const Outcome outcome = runSortie({"job", "logs", job["id"].toString(), "--agent", "--json"});
        VERIFY_CONTAINS(outcome.json()["agent_log"].toString(), "The step run ended with status 3");
    }

    void theDoctorKnocksAtEachHost()
    {
        QTcpServer listener;
        QVERIFY(listener.listen(QHostAddress::LocalHost, 2299));
        VERIFY_STATUS(runSortie({"host", "add", "up", "me@127.0.0.1:2299"}), 0);
        VERIFY_STATUS(runSortie({"host", "add", "down", "me@127.0.0.1:9"}), 0);
        VERIFY_STATUS(runSortie({"host", "add", "behind", "me@127.0.0.1", "--jump", "127.0.0.1:2299"}), 0);
        const QJsonDocument report = runSortie({"doctor", "--json"}).json();
        QCOMPARE(report["versions"]["sortie"], QCoreApplication::applicationVersion());
        QCOMPARE(report["log"]["path"], logFile());
        QCOMPARE(report["store"]["problem"], "");
        QCOMPARE(report["keychain"]["state"], "unlocked");
        QCOMPARE(entryOf(report["hosts"], "name", "up")["state"], "reachable");
        QCOMPARE(entryOf(report["hosts"], "name", "down")["state"], "unreachable");
        QCOMPARE(entryOf(report["hosts"], "name", "behind")["state"], "unchecked");
    }

    void theDoctorDoesNotWaitForWhatHangs()
    {
        VERIFY_STATUS(runSortie({"host", "add", "box", "me@127.0.0.1:9"}), 0);
        QFile::setPermissions(m_scratch->write("bin/ssh", "#!/bin/sh\nexec sleep 600\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
        m_scratch->write("home/.ssh/config", "Host box\n");
        const Outcome outcome = runProgram("env", {"HOME=" + m_scratch->path("home"),
                                                   "PATH=" + m_scratch->path("bin:") + qgetenv("PATH"),
                                                   buildPath("bin/sortie"), "doctor"});
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.out, "It gave no answer within");
    }

    void theDoctorReportsADamagedStore()
    {
        runSortie({"job", "list"});
        const QByteArray sound = contentsOf(m_scratch->path("sortie-home/data/sortie.db"));
        QVERIFY(sound.size() > 8192);
        for (const QByteArray &bytes :
             QByteArrayList{"no database at all", sound.chopped(4096) + QByteArray(4096, 'x')}) {
            m_scratch->write("sortie-home/data/sortie.db", bytes);
            const Outcome outcome = runSortie({"doctor"});
            VERIFY_STATUS(outcome, 0);
            VERIFY_CONTAINS(outcome.out, "Restore it from a backup");
            VERIFY_CONTAINS(outcome.out, "sortie.log");
        }
    }

    /// Last, since the keyring stays locked.
    void theDoctorLeavesALockedKeychainAlone()
    {
        QVERIFY(Keyring::lock());
        qputenv("VAST_API_KEY", "vast-0c5e71d9");
        const Outcome outcome = runSortie({"doctor", "--json"});
        const QJsonDocument report = outcome.json();
        QCOMPARE(report["keychain"]["state"], "locked");
        QCOMPARE(entryOf(report["keys"], "provider", "lambda")["state"], "unknown");
        QCOMPARE(entryOf(report["keys"], "provider", "vast")["source"], "VAST_API_KEY");
        QVERIFY(!outcome.out.contains("vast-0c5e71d9"));
    }
};

QTEST_GUILESS_MAIN(TestLogging)
#include "tst_logging.moc"
