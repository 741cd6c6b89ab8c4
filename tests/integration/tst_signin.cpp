#include "jobtestsupport.h"
#include "keyring.h"
#include "scripteduser.h"
#include "secrets/keychain.h"
#include "sshserver.h"
#include "targets/ssh/hosts.h"
#include "targets/targets.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

#include <sys/mount.h>

using namespace sortie;
using namespace sortie::test;

/// Every way of getting into a host, against real sshd, PAM, ssh-agent and GNOME Keyring.
class TestSignIn : public QObject {
    Q_OBJECT

    std::optional<Keyring> m_keyring;
    std::optional<Scratch> m_scratch;
    std::shared_ptr<ScriptedUser> m_user;

    /// As a newly started Sortie would.
    Result<protocol::MachineFacts> connect(const store::Host &host, const QStringList &answers = {})
    {
        m_user = std::make_shared<ScriptedUser>();
        m_user->answers = answers;
        SORTIE_LET(context, targets::openContext(m_user));
        SORTIE_TRY(jobs::saveHost(*context, host));
        return context->describe(host.name, jobs::Asking::Allowed, {});
    }

    /// The mount is private to the test's namespace.
    void overlay(const QString &systemPath, const QByteArray &contents)
    {
        const QString copy = m_scratch->write("overlays" + systemPath, contents);
        QCOMPARE(::mount(qPrintable(copy), qPrintable(systemPath), nullptr, MS_BIND, nullptr), 0);
    }

    void setPassword(const QString &password)
    {
        overlay("/etc/shadow", "root:" + runProgram("openssl", {"passwd", "-6", password}).out.trimmed() +
                                   ":19000:0:99999:7:::\n");
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_keyring.emplace();
    }

    void cleanup()
    {
        for (const char *overlaid : {"/etc/shadow", "/etc/pam.d/sshd"}) {
            while (::umount2(overlaid, MNT_DETACH) == 0) {
            }
        }
    }

    void init() { m_scratch.emplace(); }

    void unknownKeyNeedsConsentAndChangedKeyIsRefused()
    {
        SshServer server(*m_scratch, "box", 2222);
        m_scratch->write("home/.ssh/config", "Host *\n  StrictHostKeyChecking no\n");
        VERIFY_STATUS(runSortie({"host", "add", "box", server.address(), "--identity", server.keyFile()}), 0);
        const Outcome unasked = runSortie({"host", "test", "box"});
        VERIFY_STATUS(unasked, 1);
        VERIFY_CONTAINS(unasked.err, server.fingerprint());
        VERIFY_STATUS(runSortie({"host", "test", "box", "--yes"}), 0);
        VERIFY_STATUS(runSortie({"host", "test", "box"}), 0);

        server.stop();
        server.replaceHostKey();
        server.start();
        const Outcome changed = runSortie({"host", "test", "box", "--yes"});
        VERIFY_STATUS(changed, 1);
        VERIFY_CONTAINS(changed.err, "has changed");
        QVERIFY(!contentsOf(server.path("log")).contains("Accepted"));

        VERIFY_STATUS(runSortie({"host", "remove", "box"}), 0);
        VERIFY_OK(connect({"box", server.address(), server.keyFile()}));
        QCOMPARE(m_user->asked, QStringList{server.fingerprint()});
    }

    void knownHostsFileIsHonoured()
    {
        SshServer server(*m_scratch, "box", 2222);
        const QByteArray line = "[127.0.0.1]:2222 " + contentsOf(server.path("host.pub"));
        const QString file = m_scratch->write("home/.ssh/known_hosts", line);
        QCOMPARE(runProgram("ssh-keygen", {"-H", "-f", file}).status, 0);
        const store::Host host{"box", server.address(), server.keyFile()};
        VERIFY_OK(connect(host));
        QCOMPARE(m_user->asked, QStringList());

        m_scratch->write("home/.ssh/known_hosts", "@revoked " + line + line);
        QCOMPARE(connect(host).error().code, ErrorCode::HostKeyChanged);
        m_scratch->write("home/.ssh/known_hosts",
                         "[127.0.0.1]:2222 " + contentsOf(server.keyFile() + ".pub"));
        VERIFY_CONTAINS(connect(host).error().message,
                        "ssh-keygen -f ~/.ssh/known_hosts -R '[127.0.0.1]:2222'");
    }

    void anyOfTheServersKeysCanBePinned()
    {
        makeSshKey(m_scratch->path("box/second"), "ecdsa");
        const SshServer server(*m_scratch, "box", 2222, {"HostKey " + m_scratch->path("box/second")});
        VERIFY_OK(connect({"box", server.address(), server.keyFile(), server.fingerprint("second")}));
        QCOMPARE(
            connect({"box", server.address(), server.keyFile(), server.fingerprint("user")}).error().code,
            ErrorCode::HostKeyChanged);
    }

    void eachFailureHasItsOwnMessage()
    {
        const SshServer server(*m_scratch, "box", 2222);
        makeSshKey(m_scratch->path("other"));
        VERIFY_CONTAINS(connect({"a", "127.0.0.1:2223"}).error().message,
                        "refused the connection on port 2223");
        VERIFY_CONTAINS(connect({"a", server.address(), m_scratch->path("other")}).error().message,
                        "It refused the key " + m_scratch->path("other"));
        VERIFY_CONTAINS(
            connect({"a", server.address(), server.keyFile(), {}, "/proc/nowhere"}).error().message,
            "The agent did not start");
        for (const char *address : {"-oProxyCommand=x", "a;b", "$(x)@h", "h:0", "h:70000", ""})
            VERIFY_CONTAINS(connect({"a", address}).error().message, "is not an SSH address");
    }

    void passphraseIsKeptInTheKeychain()
    {
        const SshServer server(*m_scratch, "box", 2222);
        makeSshKey(server.keyFile(), "ed25519", "open sésame");
        const store::Host host{"box", server.address(), server.keyFile(), server.fingerprint()};
        QCOMPARE(connect(host).error().code, ErrorCode::Cancelled);
        VERIFY_OK(connect(host, {"wrong", "open sésame"}));
        QCOMPARE(m_user->asked.size(), 2);
        VERIFY_STATUS(runSortie({"host", "test", "box"}), 0);
        QCOMPARE(runProgram("grep", {"-rl", "open sésame", m_scratch->path()}).status, 1);
    }

    void agentHoldsTheKey()
    {
        const SshServer server(*m_scratch, "box", 2222);
        QProcess agent;
        agent.start("ssh-agent", {"-D", "-a", m_scratch->path("agent")});
        qputenv("SSH_AUTH_SOCK", m_scratch->path("agent").toUtf8());
        QTRY_COMPARE_WITH_TIMEOUT(runProgram("ssh-add", {server.keyFile()}).status, 0, timeout);
        VERIFY_OK(connect({"box", server.address(), {}, server.fingerprint()}));
        agent.kill();
        agent.waitForFinished();
    }

    void passwordIsKeptAndAskedAgainWhenItChanges()
    {
        const SshServer server(*m_scratch, "box", 2224, {"PasswordAuthentication yes"});
        const store::Host host{"box", server.address(), {}, server.fingerprint()};
        setPassword("first $pw");
        VERIFY_OK(connect(host, {"first $pw"}));
        VERIFY_OK(connect(host));
        QCOMPARE(m_user->asked, QStringList());
        setPassword("second");
        VERIFY_OK(connect(host, {"second"}));
        QCOMPARE(secrets::read("ssh-password/root@127.0.0.1:2224"), "second");
        VERIFY_STATUS(runSortie({"host", "remove", "box"}), 0);
        QVERIFY(!secrets::read("ssh-password/root@127.0.0.1:2224"));
    }

    void secondFactorIsAskedEachTime()
    {
        const QString users = m_scratch->write("oath-users", "HOTP root - 00\n");
        setPassword("pw");
        overlay("/etc/pam.d/sshd",
                "auth required pam_unix.so nodelay\nauth required pam_oath.so usersfile=" + users.toUtf8() +
                    " digits=6\naccount required pam_permit.so\nsession required pam_permit.so\n");
        const SshServer server(*m_scratch, "box", 2225,
                               {"UsePAM yes", "KbdInteractiveAuthentication yes",
                                "AuthenticationMethods publickey,keyboard-interactive"});
        const store::Host host{"box", server.address(), server.keyFile(), server.fingerprint()};
        const auto code = [](int counter) {
            return QString(runProgram("oathtool", {"-c", QString::number(counter), "00"}).out.trimmed());
        };
        VERIFY_OK(connect(host, {"pw", code(0)}));
        VERIFY_OK(connect(host, {code(1)}));
        QCOMPARE(m_user->asked.size(), 1);
        VERIFY_CONTAINS(m_user->asked.first(), "One-time password");
        VERIFY_CONTAINS(runSortie({"host", "test", "box"}).err, "no terminal");
    }

    void aliasGoesThroughItsJumpHosts()
    {
        const SshServer outer(*m_scratch, "outer", 2222);
        const SshServer inner(*m_scratch, "inner", 2223);
        const SshServer gpu(*m_scratch, "gpu", 2224);
        const auto entry = [](const SshServer &server, const QString &alias) {
            return QString("Host %1\n  HostName 127.0.0.1\n  Port %2\n  IdentityFile %3\n")
                .arg(alias, server.address().right(4), server.keyFile())
                .toUtf8();
        };
        m_scratch->write("home/.ssh/config", "Include " + m_scratch->path("more/*").toUtf8() + '\n' +
                                                 entry(outer, "outer") + entry(inner, "inner") +
                                                 "Host *\n  User root\n");
        m_scratch->write("more/gpu", entry(gpu, "gpu") + "  ProxyJump outer,inner\n");
        QCOMPARE(runSortie({"host", "list", "--json"}).json()[0]["name"], "gpu");

        const Project project(*m_scratch, "project", "gpu");
        project.setScript({"echo $HOME"});
        const Outcome outcome = project.run({"--yes"});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out.trimmed(), gpu.home().toUtf8());
        for (const SshServer *server : {&outer, &inner, &gpu})
            VERIFY_CONTAINS(outcome.err, server->fingerprint());
    }

    void proxyCommandCarriesTheConnection()
    {
        const SshServer server(*m_scratch, "box", 2222);
        m_scratch->write("home/.ssh/config",
                         "Host proxied\n  Port 2222\n  ProxyCommand busybox nc 127.0.0.1 %p\n");
        VERIFY_OK(connect({"box", "root@proxied", server.keyFile(), server.fingerprint()}));
    }

    void jobSecretComesFromTheKeychain()
    {
        VERIFY_STATUS(
            runProgram("sh", {"-c", "echo 'a b' | \"$0\" secret set TOKEN", buildPath("bin/sortie")}), 0);
        const Project project(*m_scratch, "project");
        project.setScript({"echo \"$TOKEN\""}, "secrets: [TOKEN]");
        QCOMPARE(project.run().out, "a b\n");
        const Outcome noKeychain = runProgram(
            "sh", {"-c", "echo x | DBUS_SESSION_BUS_ADDRESS=unix:path=/none \"$0\" secret set TOKEN",
                   buildPath("bin/sortie")});
        VERIFY_STATUS(noKeychain, 1);
        VERIFY_CONTAINS(noKeychain.err, "There is no keychain");
    }
};

QTEST_GUILESS_MAIN(TestSignIn)
#include "tst_signin.moc"
