#include "sshserver.h"

#include "jobtestsupport.h"

#include <QDir>
#include <QTest>

#include <csignal>
#include <sys/mount.h>

namespace sortie::test {

static const QString sshd = QStringLiteral("/usr/sbin/sshd");

void makeSshKey(const QString &path, const QString &type, const QString &passphrase)
{
    QFile::remove(path);
    QDir().mkpath(QFileInfo(path).path());
    if (runProgram("ssh-keygen", {"-q", "-t", type, "-a", "1", "-N", passphrase, "-f", path}).status != 0)
        qFatal("ssh-keygen failed");
}

QString SshServer::obstacle()
{
    if (!qEnvironmentVariableIsSet("SORTIE_TEST_OFFLINE"))
        return "Run this through tests/support/offline.sh.";
    if (!QFile::exists(sshd))
        return "There is no sshd.";
    return contentsOf("/proc/self/uid_map").contains("4294967295") ? "" : "sshd needs root.";
}

SshServer::SshServer(const Scratch &scratch, QString name, int port, const QStringList &settings)
    : m_scratch(scratch), m_name(std::move(name)), m_port(port)
{
    // The mount is private to the test's namespace.
    static const bool hasRunFolder =
        ::mount("tmpfs", "/run", "tmpfs", 0, "mode=755") == 0 && QDir().mkpath("/run/sshd");
    if (!hasRunFolder)
        qFatal("Cannot make /run/sshd");
    QDir().mkpath(home());
    QDir().mkpath(scratch.path("home/.ssh"));
    qputenv("HOME", scratch.path("home").toUtf8());
    qunsetenv("SSH_AUTH_SOCK");
    replaceHostKey();
    makeSshKey(keyFile());
    // For each keyword the first line wins.
    const QStringList defaults{"ListenAddress 127.0.0.1:" + QString::number(port),
                               "HostKey " + path("host"),
                               "AuthorizedKeysFile " + keyFile() + ".pub",
                               "PidFile none",
                               "StrictModes no",
                               "UsePAM no",
                               "PermitRootLogin yes",
                               "PasswordAuthentication no",
                               "KbdInteractiveAuthentication no",
                               "SetEnv HOME=" + home()};
    scratch.write(m_name + "/sshd_config", (settings + defaults).join('\n').toUtf8() + '\n');
    start();
}

SshServer::~SshServer()
{
    stop();
}

void SshServer::start()
{
    QFile::remove(path("log"));
    m_process.start(sshd, {"-D", "-E", path("log"), "-f", path("sshd_config")});
    if (!QTest::qWaitFor([this] { return contentsOf(path("log")).contains("Server listening"); }, 30'000))
        qFatal("sshd did not start: %s",
               (contentsOf(path("log")) + m_process.readAllStandardError()).constData());
}

void SshServer::stop()
{
    const QList<int> connections = childrenOf(int(m_process.processId()));
    m_process.kill();
    m_process.waitForFinished();
    for (const int process : connections)
        ::kill(process, SIGKILL);
}

void SshServer::dropConnections() const
{
    for (const int process : childrenOf(int(m_process.processId())))
        ::kill(process, SIGKILL);
}

void SshServer::replaceHostKey() const
{
    makeSshKey(path("host"));
}

QString SshServer::path(const QString &relative) const
{
    return m_scratch.path(m_name + '/' + relative);
}

QString SshServer::fingerprint(const QString &hostKeyName) const
{
    return runProgram("ssh-keygen", {"-lf", path(hostKeyName + ".pub")}).out.split(' ').value(1);
}

void SshServer::addAsHost(const QStringList &options) const
{
    const Outcome added = runSortie(
        QStringList{"host", "add", m_name, address(), "--identity", keyFile(), "--host-key", fingerprint()} +
        options);
    if (added.status != 0)
        qFatal("%s", added.err.constData());
}

} // namespace sortie::test
