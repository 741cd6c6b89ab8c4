// Launching over SSH, beside rsync and ssh on the same server in the same run.
// Usage, as root: tests/support/offline.sh build/bench-bin/bench_launch [upload] [dataset] [output] [agent]

#include "jobs/follow.h"
#include "jobtestsupport.h"
#include "platform/files.h"
#include "sshserver.h"
#include "store/localfiles.h"
#include "targets/targets.h"
#include "workflows/launch/launch.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QRandomGenerator>

#include <cstdio>
#include <unistd.h>

using namespace sortie;
using namespace sortie::test;

namespace {

constexpr int rounds = 7;

double secondsOf(const std::function<void()> &work)
{
    ::sync(); // Neither side pays for the other's writes.
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e9;
}

void require(const Outcome &outcome)
{
    if (outcome.status != 0)
        qFatal("%s", outcome.err.constData());
}

/// The two take turns, and the medians are compared.
void compare(const char *title, const char *peerName, const std::function<double(int)> &ours,
             const std::function<double(int)> &peer)
{
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < rounds; ++round) {
        times[0].push_back(ours(round));
        times[1].push_back(peer(round));
    }
    std::ranges::for_each(times, std::ranges::sort);
    const double mine = times[0][rounds / 2];
    const double theirs = times[1][rounds / 2];
    std::printf("%-44s sortie %.3f s, %s %.3f s, ratio %.2f\n", title, mine, peerName, theirs, mine / theirs);
}

/// Random bytes, which is the hard case for Sortie: it compresses, and rsync -a does not.
void makeFiles(const Project &project)
{
    QRandomGenerator random(1);
    for (int index = 0; index < 10'000; ++index) {
        QByteArray bytes(4 * random.bounded(50, 1000), 0);
        random.fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
        project.write(QString("d%1/f%2").arg(index % 100).arg(index), bytes);
    }
}

void benchUpload(const Scratch &scratch, const SshServer &server, const QString &ssh)
{
    const Project project(scratch, "tree", "box");
    makeFiles(project);
    project.setScript({"true"});
    const auto launch = [&](int) { return secondsOf([&] { require(project.run()); }); };
    const auto rsync = [&](int round) {
        return secondsOf([&] {
            require(runProgram("rsync", {"-a", "-e", ssh, project.path() + '/',
                                         "root@127.0.0.1:" + server.path("copy") + QString::number(round)}));
        });
    };
    // Each first time is on a host that has never seen Sortie, from a client with no cache.
    const auto firstLaunch = [&](int round) {
        removeTree(scratch.path("sortie-home/cache").toStdString());
        server.addAsHost({"--dir", "first" + QString::number(round)});
        return launch(round);
    };
    compare("10,000 files, the first time", "rsync", firstLaunch, rsync);
    compare("10,000 files, unchanged", "rsync", launch, rsync);
}

/// Small files in the folders of a YOLO dataset.
void benchDataset(const Scratch &scratch, const SshServer &server, const QString &ssh)
{
    const auto fileOf = [](int index) {
        return QString("set/%1/%2/%3")
            .arg(index % 2 == 0 ? "images" : "labels", index % 10 < 8 ? "train" : "val")
            .arg(index);
    };
    for (int index = 0; index < 200'000; ++index)
        scratch.write(fileOf(index), QByteArray::number(index).repeated(20));
    const Project project(scratch, "with-dataset", "box");
    project.setScript({"true"}, "io: {inputs: [../set]}");
    const auto launch = [&](int) { return secondsOf([&] { require(project.run()); }); };
    const auto rsync = [&](int) {
        return secondsOf([&] {
            require(runProgram(
                "rsync", {"-a", "-e", ssh, scratch.path("set") + '/', "root@127.0.0.1:" + server.path("set")},
                {}, 600));
        });
    };
    launch(0);
    rsync(0);
    compare("An input of 200,000 files, unchanged", "rsync", launch, rsync);
    const auto launchChanged = [&](int round) {
        scratch.write(fileOf(round * 1000), "changed");
        return launch(round);
    };
    compare("The same, with one file changed", "rsync", launchChanged, rsync);
}

void benchFirstOutput(const Scratch &scratch, const QString &ssh)
{
    const Project project(scratch, "quick", "box");
    project.setScript({"echo hello"});
    const std::shared_ptr<jobs::Context> context = *targets::openContext(nullptr);
    logIfFailed(context->describe("box", jobs::Asking::Never, {}));
    const auto launch = [&](int) {
        QString id;
        const double seconds = secondsOf([&] {
            id = core::startJob(*context, *core::makePlan(*spec::loadValidFile(project.path()), {}, {}),
                                "box", {})
                     ->id;
            std::stop_source seen;
            logIfFailed(jobs::follow(
                *context, id, {.stop = seen.get_token(), .onUpdate = [&](const store::Job &) {
                                   if (contentsOf(jobs::journalPath(id, protocol::OutputFile)) == "hello\n")
                                       seen.request_stop();
                               }}));
        });
        logIfFailed(jobs::follow(*context, id, {}));
        return seconds;
    };
    compare("Launch to first output, already connected", "new ssh", launch, [&](int) {
        return secondsOf([&] { require(runProgram("sh", {"-c", "exec " + ssh + " root@127.0.0.1 true"})); });
    });
}

double peakMegabytes(int process)
{
    const QByteArray status = contentsOf(QString("/proc/%1/status").arg(process));
    return status.mid(status.indexOf("VmHWM:") + 6).simplified().split(' ').first().toDouble() / 1024;
}

double cpuSeconds(int process)
{
    const QByteArrayList fields = contentsOf(QString("/proc/%1/stat").arg(process)).split(' ');
    return (fields.value(13).toDouble() + fields.value(14).toDouble()) / double(::sysconf(_SC_CLK_TCK));
}

/// Both of the agent's processes, with a client following all the while.
void benchAgent(const Scratch &scratch)
{
    constexpr std::uint64_t bytes = 1'000'000'000;
    constexpr int quietSeconds = 20;
    const Project project(scratch, "loud", "box");
    project.setScript({"yes 'a line of a training log, about as long as most of them are' | head -c " +
                           QString::number(bytes),
                       "sleep 1000"});
    const QString id = project.start();
    QProcess client;
    client.start(buildPath("bin/sortie"), {"job", "wait", id});
    while (fileSize(jobs::journalPath(id, protocol::OutputFile).toStdString()) < bytes)
        ::sleep(1);
    const int runner = processesWith(' ' + id.toUtf8()).first();
    const int server = processesWith(" serve ").first();
    std::printf("Agent's peak memory over 1 GB of output      running %.1f MB, serving %.1f MB\n",
                peakMegabytes(runner), peakMegabytes(server));

    const double before = cpuSeconds(runner) + cpuSeconds(server);
    ::sleep(quietSeconds);
    std::printf("Agent beside a quiet job                     %.2f%% of a core\n",
                100 * (cpuSeconds(runner) + cpuSeconds(server) - before) / quietSeconds);
    askAboutJob("cancel", id);
    client.waitForFinished();
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
        qFatal("%s", qPrintable(obstacle));
    const Scratch scratch;
    const SshServer server(scratch, "box", 2222);
    server.addAsHost();
    const QString known =
        scratch.write("known_hosts", "[127.0.0.1]:2222 " + contentsOf(server.path("host.pub")));
    const QString ssh = "ssh -F none -p 2222 -o UserKnownHostsFile=" + known + " -i " + server.keyFile();
    const auto isWanted = [parts = QCoreApplication::arguments().mid(1)](const char *part) {
        return parts.isEmpty() || parts.contains(part);
    };
    if (isWanted("upload"))
        benchUpload(scratch, server, ssh);
    if (isWanted("dataset"))
        benchDataset(scratch, server, ssh);
    if (isWanted("output"))
        benchFirstOutput(scratch, ssh);
    if (isWanted("agent"))
        benchAgent(scratch);
}
