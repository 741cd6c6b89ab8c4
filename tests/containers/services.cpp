#include "services.h"

#include "platform/tcp.h"

#include <QDirIterator>
#include <QStandardPaths>
#include <QTest>

#include <ranges>

namespace sortie::test {

namespace {

/// servicePassword, by bcrypt.
constexpr const char *passwordHash = "$2b$04$XOei0IhFgwgjEH0sDYoKl.G07lny2wsb1/KMwLOwxP6wOA/nK04NG";

void awaitPort(int port)
{
    if (!QTest::qWaitFor([port] { return bool(connectTcp("127.0.0.1", port)); }, timeout))
        qFatal("Nothing came up on port %d", port);
}

Outcome runWithInput(const QStringList &command, const QString &input, const QString &folder = {})
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(command.first(), command.mid(1));
    process.write(input.toUtf8() + '\n');
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(4 * timeout);
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

Services::~Services()
{
    for (QProcess &process : std::views::reverse(m_processes)) {
        process.terminate();
        process.waitForFinished();
    }
}

QString Services::obstacle()
{
    if (!qEnvironmentVariableIsSet("SORTIE_TEST_CONTAINERS"))
        return "Run this through tests/containers/sandbox.sh.";
    for (const char *program : {"dockerd", "docker-registry", "podman", "busybox"}) {
        if (QStandardPaths::findExecutable(program).isEmpty())
            return QString("There is no %1.").arg(program);
    }
    return {};
}

void Services::start(const QString &name, const QStringList &command)
{
    QProcess &process = m_processes.emplace_back();
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert("PASSWORD", servicePassword);
    process.setProcessEnvironment(variables);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardOutputFile(m_scratch.path(name + ".log"));
    process.start(command.first(), command.mid(1));
}

void Services::startGit()
{
    start("git", {"/usr/bin/python3", sourcePath("tests/containers/servers.py"), "8443",
                  m_scratch.path("git"), serviceUser});
    awaitPort(8443);
}

void Services::startDocker()
{
    start("dockerd", {"dockerd", "--bridge=none", "--iptables=false", "--ip-forward=false", "--ip-masq=false",
                      "--group=root"});
    const QByteArray common = "version: 0.1\nstorage: {filesystem: {rootdirectory: /var/lib/registry}}\n";
    const QString users = m_scratch.write("users", serviceUser.toUtf8() + ':' + passwordHash + '\n');
    start("plain", {"docker-registry", "serve",
                    m_scratch.write("plain.yml",
                                    common + "http: {addr: '127.0.0.1:5000'}\n" +
                                        "auth: {htpasswd: {realm: test, path: " + users.toUtf8() + "}}\n")});
    start(
        "token",
        {"docker-registry", "serve",
         m_scratch.write(
             "token.yml",
             common +
                 "http: {addr: '127.0.0.1:5001', tls: {certificate: /var/lib/test.pem, key: /var/lib/test.key}}\n"
                 "auth: {token: {realm: 'https://localhost:8443/token', service: registry, issuer: test,\n"
                 "               rootcertbundle: /var/lib/test.pem}}\n")});
    awaitPort(5000);
    awaitPort(5001);
    if (!QTest::qWaitFor([] { return runProgram("docker", {"version"}).status == 0; }, timeout))
        qFatal("Docker did not start: %s", contentsOf(m_scratch.path("dockerd.log")).right(2000).constData());
    const QTemporaryDir folder;
    const Outcome made =
        runWithInput({sourcePath("tests/containers/make-images.sh"), plainRegistry, serviceUser},
                     servicePassword, folder.path());
    if (made.status != 0)
        qFatal("The images were not made: %s", made.err.constData());
}

Outcome addLogin(const QString &kind, const QString &server, const QString &password)
{
    return runWithInput({buildPath("bin/sortie"), "login", "add", kind, server, serviceUser}, password);
}

QStringList tracesOfPassword(const QString &folder)
{
    QStringList traces;
    for (const QByteArray &trace :
         {QByteArray("(moth)"), (serviceUser + ':' + servicePassword).toUtf8().toBase64()}) {
        for (QDirIterator files(folder, QDir::Files | QDir::Hidden | QDir::NoSymLinks,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            if (contentsOf(files.next()).contains(trace))
                traces.append(files.filePath());
        }
        for (const int process : processesWith(trace))
            traces.append("process " + QString::number(process));
    }
    return traces;
}

} // namespace sortie::test
