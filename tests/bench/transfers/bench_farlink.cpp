// Transfers over a link of 100 Mbit/s with a round trip of 160 ms, beside rsync on the same link in the same
// run. Usage, as root: tests/support/offline.sh build/bench-bin/bench_farlink [ROUNDS]

#include "farlink.h"
#include "jobtestsupport.h"
#include "sshserver.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QThread>

#include <cstdio>

using namespace sortie::test;

namespace {

void require(const Outcome &outcome)
{
    if (outcome.status != 0)
        qFatal("%s", (outcome.out + outcome.err).constData());
}

double secondsOf(const std::function<Outcome()> &command)
{
    QElapsedTimer clock;
    clock.start();
    require(command());
    return double(clock.elapsed()) / 1000;
}

/// Each side's time is a whole command, with its own sign-in.
class Fetches {
public:
    Fetches()
        : m_server(m_scratch, "box", 2222), m_link(2223, 2222, {std::chrono::milliseconds(160), 100e6 / 8}),
          m_project(m_scratch, "project", "far")
    {
        require(runSortie({"host", "add", "far", "root@127.0.0.1:2223", "--identity", m_server.keyFile(),
                           "--host-key", m_server.fingerprint(), "--dir", m_scratch.path("agent")}));
        m_scratch.write("known_hosts", "[127.0.0.1]:2223 " + contentsOf(m_server.path("host.pub")));
        m_project.setScript({"cp -r " + m_scratch.path("source") + " results"});
    }

    /// Random bytes, which Sortie cannot compress.
    void makeFiles(int count, int size)
    {
        QDir(m_scratch.path("source")).removeRecursively();
        QByteArray bytes(size, 0);
        for (int index = 0; index < count; ++index) {
            m_random.fillRange(reinterpret_cast<quint32 *>(bytes.data()), size / 4);
            m_scratch.write(QString("source/%1.jpg").arg(index), bytes);
        }
    }

    double withSortie()
    {
        const QString id = m_project.start();
        // Read from the agent's folder, so that the timed command has yet to learn of the end.
        while (!contentsOf(m_scratch.path("agent/jobs/" + id + "/status.json")).contains("succeeded"))
            QThread::msleep(20);
        const double seconds = secondsOf([&] { return runSortie({"job", "fetch", id}); });
        requireWhole(m_scratch.path("sortie-home/data/jobs/" + id + "/outputs/results"));
        return seconds;
    }

    double withRsync()
    {
        const QString copy = m_scratch.path("copy");
        QDir(copy).removeRecursively();
        const QString ssh = "ssh -F none -p 2223 -i " + m_server.keyFile() +
                            " -o UserKnownHostsFile=" + m_scratch.path("known_hosts");
        const double seconds = secondsOf([&] {
            return runProgram("rsync",
                              {"-a", "-e", ssh, "root@127.0.0.1:" + m_scratch.path("source/"), copy});
        });
        requireWhole(copy);
        return seconds;
    }

private:
    void requireWhole(const QString &copy) const
    {
        require(runProgram("diff", {"-r", m_scratch.path("source"), copy}));
    }

    Scratch m_scratch;
    SshServer m_server;
    FarLink m_link;
    Project m_project;
    QRandomGenerator m_random{1};
};

struct Case {
    const char *title;
    int count;
    int size;
};

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
        qFatal("%s", qPrintable(obstacle));
    const int rounds = std::max(1, QCoreApplication::arguments().value(1, "3").toInt());
    Fetches fetches;
    for (const Case &which : {Case{"200 files of 2 KB", 200, 2000}, Case{"30 files of 2 MB", 30, 2'000'000},
                              Case{"one file of 60 MB", 1, 60'000'000}}) {
        fetches.makeFiles(which.count, which.size);
        std::array<std::vector<double>, 2> seconds;
        for (int round = 0; round < rounds; ++round) {
            seconds[0].push_back(fetches.withSortie());
            seconds[1].push_back(fetches.withRsync());
        }
        std::ranges::for_each(seconds, std::ranges::sort);
        const double mine = seconds[0][rounds / 2];
        const double theirs = seconds[1][rounds / 2];
        std::printf("%-20s sortie %.2f s, rsync %.2f s, ratio %.2f\n", which.title, mine, theirs,
                    mine / theirs);
    }
}
