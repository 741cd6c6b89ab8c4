#include "lab.h"

#include "platform/fd.h"

#include <QStandardPaths>

#include <fcntl.h>
#include <sched.h>

namespace sortie::test {

static void require(const Outcome &outcome)
{
    if (outcome.status != 0)
        qFatal("%s", (outcome.out + outcome.err).constData());
}

static void runLabScript(const QStringList &arguments)
{
    require(runProgram(sourcePath("tests/nodes/lab/lab.sh"), arguments));
}

static void enterNetwork(const Result<Fd> &space)
{
    if (!space || ::setns(space->get(), CLONE_NEWNET) != 0)
        qFatal("Cannot enter a network namespace");
}

QString Lab::obstacle()
{
    for (const char *program : {"slurmd", "slurmctld", "munged", "nft"}) {
        if (QStandardPaths::findExecutable(program).isEmpty())
            return QString("There is no %1.").arg(program);
    }
    return SshServer::obstacle();
}

Lab::Lab() : login(scratch, "login", 2222)
{
    login.addAsHost();
    runLabScript({"network"});
    const Result<Fd> own = openFile("/proc/self/ns/net", O_RDONLY);
    for (const QString name : {"alpha", "beta"}) {
        const QString address = "10.99.0." + QString::number(11 + m_nodes.size());
        enterNetwork(openFile("/run/netns/" + name.toStdString(), O_RDONLY));
        const SshServer &server =
            *m_nodes.emplace_back(new SshServer(scratch, name, 22, {"ListenAddress " + address + ":22"}));
        enterNetwork(own);
        require(runSortie({"host", "add", name, "root@" + address, "--identity", server.keyFile(),
                           "--host-key", server.fingerprint()}));
    }
}

void Lab::startSlurm() const
{
    runLabScript({"slurm", scratch.path("slurm")});
    run("echo \"export SLURM_CONF=$SLURM_CONF\" >>" + login.home() + "/.profile");
}

void Lab::makeSlurmForget() const
{
    runLabScript({"forget", scratch.path("slurm")});
}

QByteArray Lab::shell(const QString &line) const
{
    const Outcome outcome = runProgram(
        "env", {"SLURM_CONF=" + scratch.path("slurm/slurm.conf"), "sh", "-c", line}, scratch.path());
    require(outcome);
    return outcome.out.trimmed();
}

void Lab::run(const QString &line) const
{
    std::ignore = shell(line);
}

void Lab::addToProfiles(const QString &line) const
{
    for (const QString host : {"login", "alpha", "beta"}) {
        const QString profile = host + "/home/.profile";
        scratch.write(profile, contentsOf(scratch.path(profile)) + line.toUtf8() + '\n');
    }
}

Project Lab::project(const QString &target, const QStringList &lines, const QByteArray &more)
{
    Project made(scratch, QString("project-%1").arg(++m_projects), target);
    made.setScript(lines, more);
    return made;
}

} // namespace sortie::test
