// Launch to first output on Kubernetes, beside the same staging and submission with bare kubectl.
// Usage, as root: tests/support/cluster.sh build/bench-bin/bench_kubernetes

#include "cluster.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QRandomGenerator>

#include <cstdio>

using namespace sortie::test;

namespace {

constexpr int rounds = 5;

/// New contents each time, so that neither side can skip a file.
void makeFiles(const Project &project)
{
    for (int index = 0; index < 500; ++index) {
        QByteArray bytes(4096, 0);
        QRandomGenerator::global()->fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
        project.write(QString("d%1/f%2").arg(index % 20).arg(index), bytes);
    }
}

double secondsToFirstOutput(const Project &project, const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.setWorkingDirectory(project.path());
    QElapsedTimer timer;
    timer.start();
    process.start(program, arguments);
    if (!process.waitForReadyRead(timeout) || process.readLine() != "hello\n")
        qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
    const double seconds = double(timer.nsecsElapsed()) / 1e9;
    process.waitForFinished(timeout);
    return seconds;
}

/// The two take turns, and the medians are compared.
void compare(const char *title, const Namespace &space, const Project &project, bool isStagingUp)
{
    const QString claim =
        space.must({"get", "persistentvolumeclaims", "--output=jsonpath={.items[0].metadata.name}"});
    qputenv("STAGING_IS_UP", isStagingUp ? "1" : "");
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < rounds; ++round) {
        makeFiles(project);
        if (!isStagingUp) {
            space.must({"delete", "pods", "--selector=sortie/staging"});
            space.must({"delete", "--ignore-not-found", "pod/staging"});
        }
        const QString name = QString("bare-%1-%2").arg(int(isStagingUp)).arg(round);
        times[0].push_back(
            secondsToFirstOutput(project, buildPath("bin/sortie"), {"run", "--on", space.target()}));
        times[1].push_back(secondsToFirstOutput(project, sourcePath("tests/bench/kubernetes/bare.sh"),
                                                {"bench", claim, name}));
    }
    std::ranges::for_each(times, std::ranges::sort);
    const double mine = times[0][rounds / 2];
    const double theirs = times[1][rounds / 2];
    std::printf("%-32s sortie %.2f s, kubectl %.2f s, ratio %.2f\n", title, mine, theirs, mine / theirs);
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QString obstacle = clusterObstacle(); !obstacle.isEmpty())
        qFatal("%s", qPrintable(obstacle));
    const Scratch scratch;
    const Namespace space("bench");
    const Project project(scratch, "quick", space.target());
    project.write("train.sh", "echo hello\n");
    project.setScript({"sh train.sh"});
    // This makes the claim, which both sides then use.
    secondsToFirstOutput(project, buildPath("bin/sortie"), {"run", "--on", space.target()});
    compare("With no staging pod", space, project, false);
    compare("With the staging pod running", space, project, true);
}
