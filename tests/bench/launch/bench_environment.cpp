// A second launch with an unchanged environment, beside a warm `uv sync` on the same server in the same run.
// Usage, as root: tests/support/offline.sh build/bench-bin/bench_environment [PACKAGES]

#include "jobtestsupport.h"
#include "platform/files.h"
#include "sshserver.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>
#include <unistd.h>

using namespace sortie;
using namespace sortie::test;

namespace {

constexpr int rounds = 7;
constexpr int filesInAPackage = 500;

void require(const Outcome &outcome)
{
    if (outcome.status != 0)
        qFatal("%s%s", outcome.out.constData(), outcome.err.constData());
}

double secondsOf(const std::function<Outcome()> &work)
{
    ::sync(); // Neither side pays for the other's writes.
    QElapsedTimer timer;
    timer.start();
    require(work());
    return double(timer.nsecsElapsed()) / 1e9;
}

double medianOf(std::vector<double> times)
{
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// A locked project that installs itself. Forty packages have about as many files as PyTorch and Ultralytics.
void makeProject(const Scratch &scratch, const Project &project, int packages)
{
    QByteArray names;
    for (int index = 0; index < packages; ++index) {
        const QString name = "package" + QString::number(index);
        require(
            runProgram("/usr/bin/python3", {sourcePath("tests/deploy/make_wheel.py"), scratch.path("wheels"),
                                            name, "1", QString::number(filesInAPackage)}));
        names += '\'' + name.toUtf8() + "', ";
    }
    project.write("backend.py", contentsOf(sourcePath("tests/python/backend.py")));
    project.write("src/moth.py", "");
    project.write("pyproject.toml",
                  "[project]\nname = 'moth'\nversion = '1'\nrequires-python = '>=3.11'\ndependencies = [" +
                      names +
                      "]\n[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n"
                      "[tool.uv]\nno-index = true\nfind-links = ['" +
                      scratch.path("wheels").toUtf8() + "']\n");
    project.setScript({"true"}, "environment: {pip: pyproject.toml}");
    require(runProgram(depsPath("bin/uv"), {"lock", "--python", "/usr/bin/python3"}, project.path()));
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
        qFatal("%s", qPrintable(obstacle));
    const int packages = QCoreApplication::arguments().value(1, "40").toInt();
    const Scratch scratch;
    const SshServer server(scratch, "box", 2222);
    server.addAsHost();
    scratch.write("box/home/.profile", "PATH=/usr/bin:/bin");
    const Project project(scratch, "locked", "box");
    makeProject(scratch, project, packages);

    const QString known =
        scratch.write("known_hosts", "[127.0.0.1]:2222 " + contentsOf(server.path("host.pub")));
    const QString environment = server.path("synced");
    const auto sync = [&] {
        return runProgram("ssh", {"-F", "none", "-p", "2222", "-o", "UserKnownHostsFile=" + known, "-i",
                                  server.keyFile(), "root@127.0.0.1", "UV_PROJECT_ENVIRONMENT=" + environment,
                                  depsPath("bin/uv"), "sync", "--project", project.path()});
    };
    require(project.run());
    require(sync());

    std::vector<double> launches;
    std::vector<double> fromCache;
    std::vector<double> inPlace;
    for (int round = 0; round < rounds; ++round) {
        launches.push_back(secondsOf([&] { return project.run(); }));
        removeTree(environment.toStdString());
        fromCache.push_back(secondsOf(sync));
        inPlace.push_back(secondsOf(sync));
    }
    const double launch = medianOf(launches);
    for (const auto &[name, peer] : {std::pair("uv sync from a warm cache", medianOf(fromCache)),
                                     {"uv sync with nothing to do", medianOf(inPlace)}})
        std::printf("Unchanged environment of %d files: sortie %.3f s, %s %.3f s, ratio %.2f\n",
                    packages * filesInAPackage, launch, name, peer, launch / peer);
}
