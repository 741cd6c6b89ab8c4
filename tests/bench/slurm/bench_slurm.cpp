// Launch to first output on Slurm, beside rsync and sbatch on the same cluster in the same run.
// Usage, as root: tests/support/offline.sh build/bench-bin/bench_slurm

#include "lab.h"

#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QThread>

#include <cstdio>

using namespace sortie::test;

namespace {

constexpr int rounds = 7;

/// Until the command prints "hello". Slurm starts jobs on a tick of its own, so each round begins at another
/// point of that tick, and both sides get the same points.
double secondsToHello(const Lab &lab, int round, const QString &command)
{
    while (!lab.shell("squeue -h").isEmpty())
        QThread::msleep(50);
    QThread::msleep(1000 - QTime::currentTime().msec() + 1000 * round / rounds);
    QElapsedTimer timer;
    timer.start();
    QProcess process;
    process.start("sh", {"-c", command});
    for (QByteArray out; !out.contains("hello"); out += process.readAllStandardOutput()) {
        if (!process.waitForReadyRead(timeout))
            qFatal("%s", process.readAllStandardError().constData());
    }
    const double seconds = double(timer.nsecsElapsed()) / 1e9;
    process.waitForFinished(timeout);
    return seconds;
}

void compare(Lab &lab, const QString &ssh, int nodes)
{
    const Project project =
        lab.project({}, {"echo hello"}, "distributed: {nodes: " + QByteArray::number(nodes) + "}");
    project.write("job.sh", nodes == 1 ? "#!/bin/sh\necho hello\n" : "#!/bin/sh\nsrun echo hello\n");
    QRandomGenerator random(1);
    for (int index = 0; index < 1000; ++index) {
        QByteArray bytes(qsizetype(4) * random.bounded(50, 1000), 0);
        random.fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
        project.write(QString("d%1/f%2").arg(index % 20).arg(index), bytes);
    }
    const QString ours = buildPath("bin/sortie") + " run " + project.path() + " --on slurm:login";
    const QString bare =
        QString(
            "rsync -a -e '%1' %2/ root@127.0.0.1:%3 && %1 root@127.0.0.1 '. ~/.profile; cd %3; rm -f out; "
            "sbatch -Q -N %4 -o out job.sh && until [ -s out ]; do sleep 0.01; done; cat out'")
            .arg(ssh, project.path(), lab.login.path("copy") + QString::number(nodes),
                 QString::number(nodes));
    double mine = 0;
    double theirs = 0;
    for (int round = 0; round < rounds; ++round) {
        mine += secondsToHello(lab, round, ours) / rounds;
        theirs += secondsToHello(lab, round, bare) / rounds;
    }
    std::printf("%d node(s): sortie %.2f s, rsync and sbatch %.2f s, ratio %.2f\n", nodes, mine, theirs,
                mine / theirs);
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QString obstacle = Lab::obstacle(); !obstacle.isEmpty())
        qFatal("%s", qPrintable(obstacle));
    Lab lab;
    lab.startSlurm();
    const QString known =
        lab.scratch.write("known_hosts", "[127.0.0.1]:2222 " + contentsOf(lab.login.path("host.pub")));
    const QString ssh = "ssh -F none -p 2222 -o UserKnownHostsFile=" + known + " -i " + lab.login.keyFile();
    compare(lab, ssh, 1);
    compare(lab, ssh, 2);
}
