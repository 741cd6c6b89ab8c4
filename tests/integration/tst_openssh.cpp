#include "jobtestsupport.h"
#include "keyring.h"
#include "scripteduser.h"
#include "secrets/keychain.h"
#include "sshserver.h"
#include "support/logging.h"
#include "targets/ssh/hosts.h"
#include "targets/targets.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

#include <csignal>
#include <list>
#include <sys/mount.h>

using namespace sortie;
using namespace sortie::test;

/// Hosts that take the user's own ssh, against real sshd, PAM, ssh-agent, SoftHSM and MIT Kerberos.
class TestOpenSsh : public QObject {
    Q_OBJECT

    std::optional<Keyring> m_keyring;
    std::optional<Scratch> m_scratch;
    std::shared_ptr<ScriptedUser> m_user;
    std::function<void()> m_whileAsked;
    std::list<QProcess> m_daemons;
    QStringList m_overlaid;

    /// As a newly started Sortie would.
    Result<protocol::MachineFacts> connect(const QString &name, const QStringList &answers = {},
                                           jobs::Asking asking = jobs::Asking::Allowed,
                                           const std::stop_token &stop = {})
    {
        m_user = std::make_shared<ScriptedUser>();
        m_user->answers = answers;
        m_user->whileAsked = std::exchange(m_whileAsked, {});
        SORTIE_LET(context, targets::openContext(m_user));
        return context->describe(name, asking, stop);
    }

    Error failureToConnect(const QString &name, const QStringList &answers = {},
                           jobs::Asking asking = jobs::Asking::Allowed)
    {
        const Result<protocol::MachineFacts> facts = connect(name, answers, asking);
        return facts ? Error{ErrorCode::Failed, "It connected."} : facts.error();
    }

    /// What "sortie host test" says of the client, or of why it failed.
    static QString clientOf(const QString &name)
    {
        const Outcome tested = runSortie({"host", "test", name, "--json", "--yes"});
        return tested.status != 0
                   ? QString(tested.out + tested.err)
                   : tested.json()["client"].toString() + ": " + tested.json()["client_reason"].toString();
    }

    /// The mount is private to the test's namespace.
    void overlay(const QString &systemPath, const QString &contents)
    {
        const QString copy = m_scratch->write("overlays" + systemPath, contents.toUtf8());
        QCOMPARE(::mount(qPrintable(copy), qPrintable(systemPath), nullptr, MS_BIND, nullptr), 0);
        m_overlaid << systemPath;
    }

    void setAccount(const QString &shell)
    {
        overlay("/etc/passwd", "root:x:0:0::" + m_scratch->path("home") + ':' + shell +
                                   "\nsshd:x:999:65534::/run/sshd:/bin/false\n");
    }

    void setPassword(const QString &password)
    {
        overlay("/etc/shadow", "root:" + runProgram("openssl", {"passwd", "-6", password}).out.trimmed() +
                                   ":19000:0:99999:7:::\n");
    }

    /// For a server that wants a key, and then code(0), code(1) and so on.
    QStringList secondFactor()
    {
        overlay("/etc/pam.d/sshd", "auth required pam_oath.so digits=6 usersfile=" +
                                       m_scratch->write("oath-users", "HOTP root - 00\n") +
                                       "\naccount required pam_permit.so\nsession required pam_permit.so\n");
        return {"UsePAM yes", "KbdInteractiveAuthentication yes",
                "AuthenticationMethods publickey,keyboard-interactive"};
    }

    static QString code(int counter)
    {
        return runProgram("oathtool", {"-c", QString::number(counter), "00"}).out.trimmed();
    }

    static QString entry(const QString &alias, const SshServer &server, const QStringList &settings)
    {
        return "Host " + alias + "\nHostName 127.0.0.1\nPort " + server.address().right(4) + '\n' +
               settings.join('\n') + '\n';
    }

    void configure(const QString &text) const { m_scratch->write("home/.ssh/config", text.toUtf8()); }

    static QString keyOf(const SshServer &server) { return "IdentityFile " + server.keyFile(); }
    [[nodiscard]] QString sharing() const
    {
        return "ControlMaster auto\nControlPath " + m_scratch->path("master-%p");
    }
    /// The least that calls for OpenSSH.
    static QString needsOpenSsh() { return "BindAddress 127.0.0.1"; }

    static QByteArray knownHostsLine(const SshServer &server)
    {
        return "[127.0.0.1]:" + server.address().right(4).toUtf8() + ' ' +
               contentsOf(server.path("host.pub"));
    }

    static qsizetype timesLogged(const SshServer &server, const char *text)
    {
        return contentsOf(server.path("log")).count(text);
    }

    void startAgent()
    {
        m_daemons.emplace_back().start("ssh-agent", {"-D", "-a", m_scratch->path("agent")});
        qputenv("SSH_AUTH_SOCK", m_scratch->path("agent").toUtf8());
        QTRY_COMPARE_WITH_TIMEOUT(runProgram("ssh-add", {"-l"}).status, 1, timeout);
    }

    static void run(const QString &program, const QStringList &arguments)
    {
        VERIFY_STATUS(runProgram(program, arguments), 0);
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_keyring.emplace();
    }

    void init()
    {
        m_scratch.emplace();
        qputenv("KRB5CCNAME", m_scratch->path("tickets").toUtf8());
        setAccount("/bin/bash");
        overlay("/etc/ssh/ssh_config",
                "Host *\nSendEnv LANG LC_*\nHashKnownHosts yes\nGSSAPIAuthentication yes\n"); // Debian's.
    }

    void cleanup()
    {
        for (QProcess &daemon : m_daemons) {
            daemon.kill();
            daemon.waitForFinished();
        }
        m_daemons.clear();
        for (const QString &path : std::exchange(m_overlaid, {}))
            ::umount2(qPrintable(path), MNT_DETACH);
    }

    void ordinaryHostKeepsTheBuiltInClient()
    {
        const SshServer server(*m_scratch, "box", 2222, {"LogLevel DEBUG1"});
        configure(entry("box", server, {keyOf(server), "ServerAliveInterval 30", "ControlPath ~/.ssh/%C"}));
        VERIFY_CONTAINS(clientOf("box"), "libssh: ");
        VERIFY_CONTAINS(contentsOf(server.path("log")), "remote software version libssh");
        VERIFY_CONTAINS(runSortie({"host", "test", "box"}).err, "Sortie connects with its built-in client.");
    }

    void systemSettingsApply_data()
    {
        QTest::addColumn<bool>("hasOwnConfig");
        QTest::addColumn<bool>("hasMovedHome");
        QTest::newRow("alone") << false << false;
        QTest::newRow("after the user's") << true << false;
        QTest::newRow("with another HOME") << true << true;
    }

    void systemSettingsApply()
    {
        QFETCH(bool, hasOwnConfig);
        QFETCH(bool, hasMovedHome);
        const SshServer server(*m_scratch, "box", 2222);
        const QString included =
            m_scratch->write("site.conf", ("Match originalhost site\nPort 2222\n" + keyOf(server)).toUtf8());
        overlay("/etc/ssh/ssh_config",
                "Include " + included + (hasOwnConfig ? "\nHostName 127.0.0.9\n" : "\nHostName 127.0.0.1\n"));
        const QString home = hasMovedHome ? "another home" : "home";
        qputenv("HOME", m_scratch->path(home).toUtf8());
        if (hasOwnConfig)
            m_scratch->write(home + "/.ssh/config", "Host site\nHostName 127.0.0.1\nHost other\nPort 1\n");
        VERIFY_STATUS(runSortie({"host", "add", "box", "site"}), 0);
        VERIFY_CONTAINS(clientOf("box"), "libssh: ");
        overlay("/etc/ssh/ssh_config", contentsOf("/etc/ssh/ssh_config") + needsOpenSsh());
        VERIFY_CONTAINS(clientOf("box"), "openssh: Your SSH settings use BindAddress.");
    }

    void certificateSignsIn()
    {
        const QString authority = m_scratch->path("authority");
        makeSshKey(authority);
        const SshServer server(*m_scratch, "box", 2222,
                               {"AuthorizedKeysFile none", "TrustedUserCAKeys " + authority + ".pub"});
        const QString certificate = server.keyFile() + "-cert.pub";
        run("ssh-keygen", {"-s", authority, "-I", "me", "-n", "root", server.keyFile() + ".pub"});
        server.addAsHost();
        VERIFY_CONTAINS(clientOf("box"), "has a certificate");

        startAgent();
        run("ssh-add", {server.keyFile()});
        QVERIFY(QFile::rename(certificate, m_scratch->path("elsewhere")));
        configure(entry("held", server, {}) + entry("named", server,
                                                    {keyOf(server), "IdentityAgent none",
                                                     "CertificateFile " + m_scratch->path("elsewhere")}));
        VERIFY_CONTAINS(clientOf("held"), "openssh: Your ssh-agent holds a certificate.");
        VERIFY_CONTAINS(clientOf("named"), "openssh: Your SSH settings use CertificateFile.");

        run("ssh-keygen",
            {"-s", authority, "-I", "me", "-n", "root", "-V", "-2d:-1d", server.keyFile() + ".pub"});
        run("ssh-add", {"-D"});
        QCOMPARE(failureToConnect("box").code, ErrorCode::Denied);
    }

    void siteVouchesForItsHostKeys()
    {
        SshServer server(*m_scratch, "box", 2222,
                         {"HostCertificate " + m_scratch->path("box/host-cert.pub")});
        const QString authority = m_scratch->path("authority");
        makeSshKey(authority);
        configure(entry("box", server, {keyOf(server)}));
        VERIFY_OK(connect("box"));
        // The site's new key is good, though the user once agreed to another.
        server.stop();
        server.replaceHostKey();
        run("ssh-keygen", {"-s", authority, "-I", "box", "-h", "-n", "127.0.0.1", server.path("host.pub")});
        server.start();
        m_scratch->write("home/.ssh/known_hosts", "@cert-authority * " + contentsOf(authority + ".pub"));
        VERIFY_OK(connect("box"));
        QCOMPARE(m_user->asked, QStringList());

        m_scratch->write("home/.ssh/known_hosts", "");
        QCOMPARE(failureToConnect("box").code, ErrorCode::HostKeyChanged);
        configure(entry("box", server,
                        {keyOf(server), "KnownHostsCommand /bin/cat " +
                                            m_scratch->write("listed", knownHostsLine(server))}));
        VERIFY_OK(connect("box", {}, jobs::Asking::Never));
    }

    void publicKeyPicksTheAgentsEighth()
    {
        const SshServer server(*m_scratch, "box", 2222, {"MaxAuthTries 6"});
        startAgent();
        for (int index = 0; index < 7; ++index) {
            makeSshKey(m_scratch->path("other"));
            run("ssh-add", {m_scratch->path("other")});
        }
        run("ssh-add", {server.keyFile()});
        run("ssh-keygen", {"-p", "-a", "1", "-N", "secret", "-f", server.keyFile()});
        configure(entry("public", server, {keyOf(server) + ".pub"}) +
                  entry("locked", server, {keyOf(server)}) + entry("neither", server, {}));
        VERIFY_CONTAINS(clientOf("public"), "picks one of the keys in ssh-agent");
        VERIFY_CONTAINS(clientOf("locked"), "openssh: Your ssh-agent holds many keys");
        VERIFY_STATUS(
            runSortie({"host", "add", "added", server.address(), "--identity", server.keyFile() + ".pub"}),
            0);
        VERIFY_OK(connect("added"));
        QCOMPARE(timesLogged(server, "maximum authentication attempts"), 0);
        const Error tooMany = failureToConnect("neither");
        QCOMPARE(tooMany.code, ErrorCode::Denied);
        VERIFY_CONTAINS(tooMany.message, "Name the right key with IdentityFile");
    }

    void tokenAsksForItsPin()
    {
        const SshServer server(*m_scratch, "box", 2222);
        const QString module = "/usr/lib/softhsm/libsofthsm2.so";
        qputenv("SOFTHSM2_CONF",
                m_scratch->write("hsm/conf", "directories.tokendir = " + m_scratch->path("hsm").toUtf8())
                    .toUtf8());
        const QString key = m_scratch->path("key.pem");
        run("openssl", {"genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256", "-out", key});
        run("softhsm2-util",
            {"--init-token", "--free", "--label", "card", "--pin", "4321", "--so-pin", "8765"});
        run("softhsm2-util",
            {"--import", key, "--token", "card", "--label", "key", "--id", "01", "--pin", "4321"});
        m_scratch->write("box/user.pub", runProgram("ssh-keygen", {"-D", module}).out);
        configure(entry("box", server, {"PKCS11Provider " + module}));
        VERIFY_OK(connect("box", {"4321"}));
        VERIFY_CONTAINS(m_user->asked.last(), "Enter PIN for 'card'");
    }

    void securityKeyAsksForATouch()
    {
        const SshServer server(*m_scratch, "box", 2222);
        const QString provider = buildPath("test-bin/libsecuritykey.so");
        QVERIFY(QFile::remove(server.keyFile()));
        run("ssh-keygen", {"-t", "ed25519-sk", "-w", provider, "-N", "", "-f", server.keyFile()});
        configure(entry("box", server, {keyOf(server), "SecurityKeyProvider " + provider}));
        qputenv("TOUCH_FILE", m_scratch->path("touch").toUtf8());
        m_whileAsked = [this] { m_scratch->write("touch", ""); };
        VERIFY_OK(connect("box"));
        QCOMPARE(m_user->asked.last(), "Touch your security key to sign in to root@127.0.0.1:2222.");
        VERIFY_CONTAINS(failureToConnect("box", {}, jobs::Asking::Never).message, "It needs a touch");
    }

    void kerberosTicketSignsIn()
    {
        const QString folder = m_scratch->path("kdc");
        const QByteArray settings =
            "[libdefaults]\ndefault_realm = TEST\nrdns = false\ndns_canonicalize_hostname = false\nqualify_shortname = \"\"\n"
            "[realms]\nTEST = {\nkdc = 127.0.0.1:8888\nkdc_listen = 127.0.0.1:8888\nkdc_tcp_listen = 127.0.0.1:8888\n"
            "database_name = " +
            folder.toUtf8() + "/db\nkey_stash_file = " + folder.toUtf8() + "/stash\n}\n";
        for (const char *variable : {"KRB5_CONFIG", "KRB5_KDC_PROFILE"})
            qputenv(variable, m_scratch->write("kdc/conf", settings).toUtf8());
        qputenv("KRB5_KTNAME", folder.toUtf8() + "/keytab");
        qputenv("KRB5RCACHEDIR", folder.toUtf8());
        run("kdb5_util", {"create", "-s", "-P", "master"});
        for (const QString principal : {"root", "host/127.0.0.1"}) {
            run("kadmin.local", {"addprinc", "-randkey", principal});
            run("kadmin.local", {"ktadd", principal});
        }
        m_daemons.emplace_back().start("krb5kdc", {"-n"});
        const SshServer server(
            *m_scratch, "box", 2222,
            {"PubkeyAuthentication no", "GSSAPIAuthentication yes", "GSSAPIStrictAcceptorCheck no"});
        configure(entry("box", server, {}));
        VERIFY_CONTAINS(failureToConnect("box").message, "Get a ticket with kinit");
        QTRY_COMPARE_WITH_TIMEOUT(runProgram("kinit", {"-k", "root"}).status, 0, timeout);
        VERIFY_CONTAINS(clientOf("box"), "openssh: You have a Kerberos ticket.");
        QCOMPARE(timesLogged(server, "Accepted gssapi"), 1);
    }

    void oneSecondFactorLastsTheDay_data()
    {
        QTest::addColumn<QString>("more");
        QTest::newRow("persisting") << "ControlPersist 8h";
        QTest::newRow("not persisting") << "";
        QTest::newRow("always a master") << "ControlMaster yes";
        QTest::newRow("behind a jump host") << "ProxyJump gate";
        QTest::newRow("behind a proxy") << "ProxyCommand busybox nc %h %p";
    }

    void oneSecondFactorLastsTheDay()
    {
        QFETCH(QString, more);
        const SshServer gate(*m_scratch, "gate", 2223);
        const SshServer server(*m_scratch, "box", 2222, secondFactor());
        configure(entry("box", server, {more, keyOf(server), sharing()}) +
                  entry("gate", gate, {keyOf(gate)}));
        VERIFY_OK(connect("box", {code(0)}));
        VERIFY_CONTAINS(m_user->asked.last(), "One-time password");

        VERIFY_OK(connect("box", {}, jobs::Asking::Never));
        VERIFY_CONTAINS(clientOf("box"), "openssh: Your SSH settings share one connection");
        run("ssh", {"-o", "ControlMaster=no", "-o", "BatchMode=yes", "box", "true"});
        QCOMPARE(timesLogged(server, "Accepted keyboard-interactive"), 1);

        run("ssh", {"-o", "ControlMaster=no", "-O", "exit", "box"});
        const qsizetype prompts = timesLogged(server, "Postponed keyboard-interactive");
        const Error unattended = failureToConnect("box", {}, jobs::Asking::Never);
        QCOMPARE(unattended.code, ErrorCode::Denied);
        VERIFY_CONTAINS(unattended.message, "It needs a password, passphrase or code.");
        QCOMPARE(timesLogged(server, "Postponed keyboard-interactive"), prompts);
    }

    void jumpHostsMasterOutlivesAFailureBehindIt()
    {
        const SshServer outer(*m_scratch, "outer", 2223);
        const SshServer inner(*m_scratch, "inner", 2224, secondFactor());
        const SshServer server(*m_scratch, "box", 2222);
        configure(entry("outer", outer, {keyOf(outer)}) + entry("inner", inner, {keyOf(inner), sharing()}));
        VERIFY_STATUS(runSortie({"host", "add", "keyless", server.address(), "--jump", "outer,inner"}), 0);
        VERIFY_CONTAINS(failureToConnect("keyless", {code(0)}).message,
                        "Cannot sign in to " + server.address());
        server.addAsHost({"--jump", "outer,inner"});
        for (int round = 0; round < 2; ++round)
            VERIFY_OK(connect("box", {}, jobs::Asking::Never));
        QCOMPARE(timesLogged(outer, "Accepted"), 1);
    }

    void usersOwnMasterCarriesAJob()
    {
        const SshServer server(*m_scratch, "box", 2222, {"AcceptEnv LC_*"});
        m_scratch->write("home/.ssh/known_hosts", knownHostsLine(server));
        configure(entry("box", server, {keyOf(server), "ControlPath " + m_scratch->path("master")}));
        m_daemons.emplace_back().start("ssh", {"-MN", "box"});
        QTRY_COMPARE_WITH_TIMEOUT(runProgram("ssh", {"-O", "check", "box"}).status, 0, timeout);
        QVERIFY(QFile::remove(server.keyFile()));

        const Project project(*m_scratch, "project", "box");
        QByteArray bytes;
        for (int index = 0; index < 1'000'000; ++index)
            bytes += "\n~." + QByteArray(1, char(index));
        project.write("sent", bytes);
        project.setScript({"cp sent returned", "echo ${LC_PAPER:-none}"});
        qputenv("LC_PAPER", "C");
        const Outcome outcome = project.run();
        qunsetenv("LC_PAPER");
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out, "none\n");
        VERIFY_STATUS(
            runSortie({"job", "fetch", newestJob()["id"].toString(), "--to", m_scratch->path("got")}), 0);
        QVERIFY(contentsOf(m_scratch->path("got/returned")) == bytes);

        // The master saw the key in known_hosts, so it serves a host that is pinned to that one, and no
        // other.
        VERIFY_STATUS(runSortie({"host", "add", "same", "box", "--host-key", server.fingerprint()}), 0);
        VERIFY_OK(connect("same"));
        VERIFY_STATUS(runSortie({"host", "add", "other", "box", "--host-key", server.fingerprint("user")}),
                      0);
        QCOMPARE(failureToConnect("other").code, ErrorCode::HostKeyChanged);
    }

    void settingsForATerminalDoNotBreakThePipe()
    {
        const SshServer server(*m_scratch, "box", 2222,
                               {"Banner " + m_scratch->write("banner", "Be good.\n")});
        configure(entry("box", server,
                        {keyOf(server), needsOpenSsh(), "RequestTTY force", "RemoteCommand tmux attach",
                         "LocalForward 127.0.0.1:2222 127.0.0.1:1", "ExitOnForwardFailure yes",
                         "PermitLocalCommand yes", "LocalCommand touch " + m_scratch->path("ran"),
                         "EscapeChar S", "SessionType none", "StdinNull yes", "ForkAfterAuthentication yes",
                         "LogLevel QUIET", "FingerprintHash md5", "VisualHostKey yes"}));
        VERIFY_OK(connect("box"));
        QCOMPARE(m_user->asked, QStringList{server.fingerprint()});
        QVERIFY(!QFile::exists(m_scratch->path("ran")));
        QCOMPARE(processesWith("SORTIE-SIGNED-IN"), QList<int>());
    }

    void hostKeysAreJudgedAsWithLibssh()
    {
        makeSshKey(m_scratch->path("box/second"), "rsa");
        SshServer server(*m_scratch, "box", 2222, {"HostKey " + m_scratch->path("box/second")});
        configure(entry("box", server,
                        {keyOf(server), needsOpenSsh(), "StrictHostKeyChecking no",
                         "NoHostAuthenticationForLocalhost yes"}));
        QCOMPARE(failureToConnect("box", {}, jobs::Asking::Never).code, ErrorCode::NeedsConsent);
        VERIFY_OK(connect("box"));
        QCOMPARE(m_user->asked, QStringList{server.fingerprint()});
        VERIFY_OK(connect("box", {}, jobs::Asking::Never));
        QVERIFY(!QFile::exists(m_scratch->path("home/.ssh/known_hosts")));
        VERIFY_STATUS(runSortie({"host", "add", "pinned", "box", "--host-key", server.fingerprint("second")}),
                      0);
        VERIFY_OK(connect("pinned"));

        const QByteArray old = knownHostsLine(server);
        server.stop();
        server.replaceHostKey();
        server.start();
        m_scratch->write("home/.ssh/known_hosts", knownHostsLine(server));
        QCOMPARE(failureToConnect("box").code, ErrorCode::HostKeyChanged);
        VERIFY_STATUS(runSortie({"host", "remove", "pinned"}), 0);
        m_scratch->write("home/.ssh/known_hosts", old);
        const Error changed = failureToConnect("box");
        QCOMPARE(changed.code, ErrorCode::HostKeyChanged);
        VERIFY_CONTAINS(changed.message, "ssh-keygen -f ~/.ssh/known_hosts -R '[127.0.0.1]:2222'");
        m_scratch->write("home/.ssh/known_hosts", "@revoked " + knownHostsLine(server));
        VERIFY_CONTAINS(failureToConnect("box").message, "is revoked");
        QCOMPARE(timesLogged(server, "Accepted"), 0);
    }

    void secretsAreKeptAndShownNowhere()
    {
        const SshServer server(*m_scratch, "box", 2226,
                               {"PasswordAuthentication yes", "AuthenticationMethods publickey,password"});
        const QString password = "pässword $1";
        setPassword(password);
        makeSshKey(server.keyFile(), "ed25519", "open sesame");
        configure(entry("box", server, {keyOf(server), needsOpenSsh()}));
        VERIFY_OK(connect("box", {"wrong", "open sesame", password}));
        QCOMPARE(secrets::read("ssh-password/root@127.0.0.1:2226"), password);

        const Result<std::shared_ptr<jobs::Context>> context = targets::openContext(nullptr);
        VERIFY_OK(context);
        VERIFY_OK((*context)->connect("box", jobs::Asking::Never, {}));
        const QList<int> clients = processesWith("SORTIE-SIGNED-IN");
        QVERIFY(!clients.isEmpty());
        QByteArray visible = runSortie({"--verbose", "host", "test", "box"}).err + contentsOf(logFile());
        VERIFY_CONTAINS(visible, "Connected to box");
        for (const int client : clients)
            visible += contentsOf(QString("/proc/%1/cmdline").arg(client)) +
                       contentsOf(QString("/proc/%1/environ").arg(client));
        QVERIFY(!visible.contains(password.toUtf8()) && !visible.contains("open sesame"));
    }

    void noPasswordIsTriedThatTheUserDidNotGive()
    {
        const SshServer server(*m_scratch, "box", 2227, {"PasswordAuthentication yes"});
        setPassword("right");
        configure(entry("box", server, {needsOpenSsh(), "NumberOfPasswordPrompts 5"}));
        QCOMPARE(failureToConnect("box").code, ErrorCode::Cancelled);
        VERIFY_CONTAINS(runSortie({"host", "test", "box"}).err, "no terminal");

        std::stop_source stop;
        m_whileAsked = [&] {
            stop.request_stop();
            QTRY_COMPARE_WITH_TIMEOUT(processesWith("SORTIE-SIGNED-IN") + processesWith("sortie-askpass"),
                                      QList<int>(), timeout);
        };
        QCOMPARE(connect("box", {"wrong"}, jobs::Asking::Allowed, stop.get_token()).error().code,
                 ErrorCode::Cancelled);

        QCOMPARE(timesLogged(server, "Failed "), 0);

        // Sortie dies while the user is asked on its terminal.
        m_scratch->write("run/kept", "");
        qputenv("XDG_RUNTIME_DIR", m_scratch->path("run").toUtf8());
        QProcess &terminal = m_daemons.emplace_back();
        terminal.start("script", {"-qc", "exec " + buildPath("bin/sortie") + " host test box", "/dev/null"});
        QByteArray screen;
        QTRY_VERIFY_WITH_TIMEOUT((screen += terminal.readAll()).contains("(root@127.0.0.1:2227) Password"),
                                 timeout);
        ::kill(childrenOf(int(terminal.processId())).first(), SIGKILL);
        QTRY_COMPARE_WITH_TIMEOUT(processesWith("SORTIE-SIGNED-IN"), QList<int>(), timeout);
        QCOMPARE(timesLogged(server, "Failed "), 0);
        QCOMPARE(QDir(m_scratch->path("run")).entryList({"sortie-*"}), QStringList());

        QCOMPARE(failureToConnect("box", {"a", "b", "c", "right"}).code, ErrorCode::Denied);
        QCOMPARE(timesLogged(server, "Failed password"), 3);
        QVERIFY(!secrets::read("ssh-password/root@127.0.0.1:2227"));
    }

    void hostInFrontIsNotGivenTheKeptPassword_data()
    {
        QTest::addColumn<QString>("way");
        QTest::newRow("jump") << "ProxyJump gate";
        QTest::newRow("proxy") << "ProxyCommand ssh -W %h:%p gate";
    }

    void hostInFrontIsNotGivenTheKeptPassword()
    {
        QFETCH(QString, way);
        const SshServer gate(*m_scratch, "gate", 2228, {"PasswordAuthentication yes"});
        const SshServer server(*m_scratch, "box", 2229, {"PasswordAuthentication yes"});
        setPassword("pw");
        configure(entry("box", server, {way, needsOpenSsh()}) + entry("gate", gate, {"HostKeyAlias gate"}));
        const Result<link::SshEndpoint> endpoint = jobs::endpointOf({"box", "box"});
        VERIFY_OK(secrets::write(endpoint->passwordKey(), "pw"));
        VERIFY_OK(connect("box", {"pw"}));
        QCOMPARE(m_user->asked, (QStringList{gate.fingerprint(), "Password", server.fingerprint()}));
    }

    void onlyWhatMayPassIsRetried()
    {
        SshServer gate(*m_scratch, "gate", 2223);
        SshServer server(*m_scratch, "box", 2222);
        const SshServer closed(*m_scratch, "closed", 2224, {"ForceCommand echo No shell for you; exit 1"});
        configure(entry("box", server, {keyOf(server)}) + entry("keyless", server, {}) +
                  entry("gate", gate, {keyOf(gate)}) +
                  entry("behind", server, {"ProxyJump gate", sharing()}) +
                  entry("closed", closed, {keyOf(closed)}) + entry("odd", server, {"Ciphers 3des-cbc"}) +
                  entry("mute", server, {"ProxyCommand true"}) + "Host *\n" + needsOpenSsh());
        const auto fails = [this](const char *name, ErrorCode code, const char *words) {
            const Error error = failureToConnect(name);
            VERIFY_CONTAINS(failureOf<void>(error).c_str(), words);
            QCOMPARE(error.code, code);
        };
        fails("keyless", ErrorCode::Denied, "No key of yours was accepted.");
        fails("closed", ErrorCode::Denied, "No shell for you");
        fails("odd", ErrorCode::Unsupported, "no SSH algorithm in common");
        fails("mute", ErrorCode::Unreachable, "closed during the sign-in");
        server.stop();
        fails("box", ErrorCode::Unreachable, "refused the connection on port 2222");
        fails("behind", ErrorCode::Unreachable, "from the jump host 127.0.0.1:2223");
        gate.stop();
        fails("behind", ErrorCode::Unreachable, "refused the connection on port 2223");
    }

    void lostMasterIsMadeAgain()
    {
        const SshServer server(*m_scratch, "box", 2222);
        configure(entry("box", server, {keyOf(server), sharing()}));
        const Result<std::shared_ptr<jobs::Context>> context =
            targets::openContext(std::make_shared<ScriptedUser>());
        const auto link = (*context)->connect("box", jobs::Asking::Allowed, {});
        VERIFY_OK(link);
        server.dropConnections();
        QTRY_VERIFY_WITH_TIMEOUT(!(*link)->isOpen(), timeout);
        VERIFY_OK((*context)->describe("box", jobs::Asking::Never, {}));
    }

    void silentMasterIsPassedBy()
    {
        const SshServer server(*m_scratch, "box", 2222);
        configure(entry("box", server, {keyOf(server), sharing(), "ServerAliveInterval 3600"}));
        VERIFY_STATUS(runSortie({"host", "test", "box", "--yes"}), 0);
        const QList<int> carriers = processesWith("sshd: root");
        QVERIFY(!carriers.isEmpty());
        for (const int process : carriers)
            ::kill(process, SIGSTOP);
        VERIFY_STATUS(runSortie({"host", "test", "box"}), 0);
        QCOMPARE(timesLogged(server, "Accepted publickey"), 2);
    }

    void openSshIsTriedWhereLibsshCannotGetIn()
    {
        const SshServer server(*m_scratch, "box", 2222, {"Ciphers aes192-ctr"});
        configure(entry("box", server, {keyOf(server)}));
        for (int round = 0; round < 2; ++round)
            VERIFY_CONTAINS(clientOf("box"), "openssh: The built-in client did not get in.");
        QCOMPARE(timesLogged(server, "no matching cipher"), 1);

        const SshServer guarded(*m_scratch, "guarded", 2230, {"PasswordAuthentication yes"});
        setPassword("right");
        configure(entry("guarded", guarded, {}));
        QCOMPARE(failureToConnect("guarded", {"a", "b", "c", "d"}).code, ErrorCode::Denied);
        QCOMPARE(timesLogged(guarded, "Failed password"), 3);
    }

    void tcshReadsItsLoginFile_data()
    {
        QTest::addColumn<QString>("more");
        QTest::newRow("libssh") << "";
        QTest::newRow("openssh") << needsOpenSsh();
    }

    void tcshReadsItsLoginFile()
    {
        QFETCH(QString, more);
        setAccount("/usr/bin/tcsh");
        const SshServer server(*m_scratch, "box", 2222);
        configure(entry("box", server, {keyOf(server), more}));
        m_scratch->write("box/home/.login", "echo Welcome\nsetenv AT_LOGIN one\n");
        m_scratch->write("box/home/.cshrc", "if (! $?prompt) exit\nsetenv WHEN_TYPING two\n");
        const Project project(*m_scratch, "project", "box");
        project.setScript({"echo $AT_LOGIN $WHEN_TYPING"});
        const Outcome outcome = project.run({"--yes"});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out, "one two\n");
    }
};

QTEST_GUILESS_MAIN(TestOpenSsh)
#include "tst_openssh.moc"
