#include "jobtestsupport.h"
#include "keyring.h"
#include "sanitized.h"
#include "sshserver.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <sys/mount.h>

using namespace sortie::test;

/// Mail through real Mailpit, and webhooks through Python's HTTPS server, sent by an agent with no client.
class TestNotifications : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<Keyring> m_keyring;
    std::optional<SshServer> m_server;
    std::array<QProcess, 4> m_servers;

    static QJsonObject askMailpit(const QString &path, int port = 8025)
    {
        return runProgram("busybox", {"wget", "-Y", "off", "-qO-",
                                      QString("http://127.0.0.1:%1/api/v1/").arg(port) + path})
            .json()
            .object();
    }

    static int mailCount() { return askMailpit("messages")["total"].toInt(); }

    [[nodiscard]] QList<QJsonObject> webhookCalls() const
    {
        QList<QJsonObject> calls;
        for (const QByteArray &line : contentsOf(m_scratch.path("calls")).split('\n'))
            calls += line.isEmpty() ? QList<QJsonObject>() : QList{QJsonDocument::fromJson(line).object()};
        return calls;
    }

    static Outcome setUpMail(const QString &password, const QStringList &options = {})
    {
        return runProgram(
            "sh", QStringList{"-c", R"(password=$1; shift; echo "$password" | "$0" notices set "$@")",
                              buildPath("bin/sortie"), password, "--server", "mail.test", "--port", "2525",
                              "--security", "starttls", "--user", "u", "--from", "sortie@example.com"} +
                      options);
    }

    void startMailpit(QProcess &process, int port, const QString &encryption)
    {
        const QString api = QString::number(port + 5500);
        process.start(depsPath("servers/bin/mailpit"),
                      {"--smtp", "127.0.0.1:" + QString::number(port), "--listen", "127.0.0.1:" + api,
                       "--database", m_scratch.path(api + ".db"), "--smtp-auth-file",
                       m_scratch.write("auth", "u:pw-81c3\n"), "--smtp-tls-cert", m_scratch.path("cert"),
                       "--smtp-tls-key", m_scratch.path("key"), encryption, "--disable-version-check",
                       "--smtp-disable-rdns"});
        QTRY_VERIFY_WITH_TIMEOUT(askMailpit("messages", api.toInt()).contains("total"), timeout);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        if (!QFile::exists(depsPath("servers/bin/mailpit")))
            QSKIP("There is no mailpit. Run packaging/setup.sh test.");
        m_keyring.emplace();
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
        QCOMPARE(::mount(qPrintable(m_scratch.write("hosts",
                                                    "127.0.0.1 localhost mail.test hook.test other.test\n")),
                         "/etc/hosts", nullptr, MS_BIND, nullptr),
                 0);
        VERIFY_STATUS(runProgram("openssl",
                                 {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out",
                                  "cert", "-days", "2", "-subj", "/CN=test", "-addext",
                                  "subjectAltName=DNS:mail.test,DNS:hook.test,DNS:asked.test"},
                                 m_scratch.path()),
                      0);
        qputenv("SSL_CERT_FILE",
                m_scratch.path("cert").toUtf8()); // Only the client has it, and must pass it on.
        for (const char *name : {"https_proxy", "HTTPS_PROXY"})
            qunsetenv(name);
        startMailpit(m_servers[0], 2525, "--smtp-require-starttls");
        startMailpit(m_servers[1], 2526, "--smtp-require-tls");
        m_servers[2].setWorkingDirectory(m_scratch.path());
        m_servers[2].start("/usr/bin/python3", {sourcePath("tests/integration/webhook_server.py")});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_scratch.path("calls")), timeout);
    }

    void cleanupTestCase()
    {
        for (QProcess &server : m_servers) {
            server.kill();
            server.waitForFinished();
        }
    }

    void reviewSaysWhatCannotBeSent()
    {
        const Project project(m_scratch, "review", "box");
        project.setScript(
            {"true"},
            "job: {notification: {email_recipient: me@example.com, webhook: 'https://other.test:8443/hook'}}");
        const Outcome unconfigured = project.run();
        VERIFY_STATUS(unconfigured, 0);
        VERIFY_CONTAINS(unconfigured.err, "No e-mail will be sent to me@example.com. Name a mail server");
        VERIFY_CONTAINS(unconfigured.err, "The certificate of other.test is not trusted (hostname mismatch)");
        VERIFY_STATUS(setUpMail("wrong"), 0);
        VERIFY_CONTAINS(project.run({"--detach"}).err, "mail.test refused the user name or password");
        askAboutJob("wait", newestJob()["id"].toString());
        QCOMPARE(mailCount(), 0);
        QCOMPARE(webhookCalls().size(), 0);
    }

    void agentSendsThemAlone()
    {
        VERIFY_STATUS(setUpMail("pw-81c3"), 0);
        const Project project(m_scratch, "alone", "box");
        project.setScript(
            {waitForFile(m_scratch.path("go")), "echo loss=nan", "sleep 1",
             "printf 'last words\\n.\\nQUIT\\n'", "exit 3"},
            "project: {name: \"héllo <!channel>\\r\\nBcc: x@example.com\"}\n"
            "job: {notification: {email_recipient: me@example.com, webhook: 'https://hook.test:8443/hook'}}");
        QVERIFY(!project.start().isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT(processesWith(" serve ").isEmpty(), timeout);
        m_scratch.write("go", "");
        QTRY_COMPARE_WITH_TIMEOUT(mailCount(), 2, timeout);
        QTRY_COMPARE_WITH_TIMEOUT(webhookCalls().size(), 2, timeout);

        const QJsonArray found = askMailpit("search?query=subject:failed")["messages"].toArray();
        QCOMPARE(found.size(), 1);
        const QJsonObject mail = askMailpit("message/" + found[0]["ID"].toString());
        VERIFY_CONTAINS(mail["Subject"].toString(), "héllo <!channel>");
        VERIFY_CONTAINS(mail["Text"].toString(), "last words\n.\nQUIT");
        QCOMPARE(mail["To"].toArray().size() + mail["Bcc"].toArray().size(), 1);
        QCOMPARE((QSet{webhookCalls()[0]["event"].toString(), webhookCalls()[1]["event"].toString()}),
                 (QSet<QString>{"nan_loss", "failed"}));
        VERIFY_CONTAINS(webhookCalls()[1]["text"].toString(), "&lt;!channel&gt;");
        QCOMPARE(
            runProgram("grep", {"-rl", "pw-81c3", m_server->home(), m_scratch.path("sortie-home")}).status,
            1);
    }

    void aTracedSecretIsNeitherSentNorStored()
    {
        qputenv("TOK", "tok-5be1d07c");
        const int mails = mailCount();
        const qsizetype calls = webhookCalls().size();
        const Project project(m_scratch, "traced", "box");
        project.setScript(
            {"set -x; false --token $TOK"},
            "secrets: [TOK]\n"
            "job: {notification: {email_recipient: me@example.com, webhook: 'https://hook.test:8443/hook'}}");
        VERIFY_STATUS(project.run(), 1);
        QTRY_COMPARE_WITH_TIMEOUT(mailCount(), mails + 1, timeout);
        QTRY_COMPARE_WITH_TIMEOUT(webhookCalls().size(), calls + 1, timeout);

        const QByteArray stored = contentsOf(m_scratch.path("sortie-home/data/sortie.db")) +
                                  contentsOf(m_scratch.path("sortie-home/data/sortie.db-wal"));
        for (const QByteArray &text : {QJsonDocument(askMailpit("message/latest")).toJson(),
                                       QJsonDocument(webhookCalls().last()).toJson(), stored}) {
            QVERIFY(text.contains("false --token ***"));
            QVERIFY(!text.contains("5be1d07c"));
        }
    }

    void successCanBeLeftOut()
    {
        const int before = mailCount();
        const Project project(m_scratch, "quiet", "box");
        project.setScript({"true"},
                          "job: {notification: {email_recipient: me@example.com, email_on_success: false}}");
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(mailCount(), before);
        project.setScript({"true"}, "job: {notification: {email_recipient: me@example.com}}");
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(mailCount(), before + 1);
    }

    void testNotificationReportsHowItWent()
    {
        VERIFY_STATUS(setUpMail("pw-81c3", {"--port", "2526", "--security", "tls", "--to",
                                            "a@example.com, b@example.com"}),
                      0);
        VERIFY_STATUS(runSortie({"notices", "test"}), 0);
        QCOMPARE(askMailpit("messages", 8026).value("messages")[0]["To"].toArray().size(), 2);

        VERIFY_STATUS(
            runSortie({"notices", "set", "--to", "", "--webhook", "https://hook.test:8443/secret-path"}), 0);
        const Outcome refused = runSortie({"notices", "test", "--on", "box"});
        VERIFY_CONTAINS(refused.err, "404");
        QVERIFY(!refused.err.contains("secret-path"));
        VERIFY_STATUS(runSortie({"notices", "set", "--to", "a@example.com>\r\nRCPT TO:<b@example.com"}), 2);
        VERIFY_STATUS(runSortie({"notices", "set", "--security", "none"}), 2);
    }

    /// A root with nothing but busybox: no libraries, no certificates, no Python. Its settings name modules.
    void agentNeedsNothingOfItsMachine()
    {
        if (isSanitized)
            QSKIP("A sanitized agent is not static.");
        const QString root = m_scratch.path("bare");
        m_scratch.write("bare/etc/hosts", contentsOf("/etc/hosts"));
        m_scratch.write("bare/etc/nsswitch.conf", "hosts: mdns4_minimal resolve files\n");
        m_scratch.write("bare/etc/resolv.conf", "nameserver 127.0.0.1\n");
        m_scratch.write("bare/usr/lib/ssl/openssl.cnf",
                        "openssl_conf = all\n[all]\nproviders = providers\nalg_section = choice\n"
                        "[providers]\nfips = fips\n[fips]\nactivate = 1\n"
                        "[choice]\ndefault_properties = fips=yes\n");
        m_servers[3].setWorkingDirectory(m_scratch.path());
        m_servers[3].start("/usr/bin/python3", {sourcePath("tests/integration/name_server.py")});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_scratch.path("questions")), timeout);
        VERIFY_STATUS(
            runProgram(
                "sh",
                {"-ec",
                 "mkdir bin dev proc root; cp /bin/busybox bin; chroot . /bin/busybox --install -s /bin; mknod -m 666 dev/null c 1 3; mount -t proc proc proc"},
                root),
            0);
        const SshServer bare(m_scratch, "barebox", 2223,
                             {"ForceCommand chroot " + root +
                              " /bin/env -i HOME=/root PATH=/bin /bin/sh -c \"$SSH_ORIGINAL_COMMAND\""});
        bare.addAsHost();
        VERIFY_STATUS(setUpMail("pw-81c3"), 0);
        const int mails = mailCount();
        const qsizetype before = webhookCalls().size();
        const Project project(m_scratch, "bare-project", "barebox");
        project.setScript({"cd /bin", "for i in 1 2; do", "echo $i $PWD", "done"},
                          "job: {notification: {webhook: 'https://asked.test:8443/hook', "
                          "email_recipient: me@example.com}}");
        const Outcome outcome = project.run();
        runProgram("umount", {"-l", "proc"}, root);
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out, "1 /bin\n2 /bin\n");
        QCOMPARE(webhookCalls().size(), before + 1);
        QCOMPARE(mailCount(), mails + 1);
        const QByteArray questions = contentsOf(m_scratch.path("questions"));
        QVERIFY(questions.contains("asked"));
        QVERIFY(!questions.contains("mail")); // The hosts file has that name.
    }
};

QTEST_GUILESS_MAIN(TestNotifications)
#include "tst_notifications.moc"
