// S3 transfers beside rclone, and fetching results beside scp, on the same servers in the same run.
// Usage, as root: tests/support/offline.sh build/bench-bin/bench_transfers [MEGABYTES [ROUNDS]]

#include "jobtestsupport.h"
#include "minio.h"
#include "platform/files.h"
#include "sshserver.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QRandomGenerator>

#include <cstdio>
#include <thread>
#include <unistd.h>

using namespace sortie;
using namespace sortie::test;

namespace {

Outcome require(const Outcome &outcome)
{
    if (outcome.status != 0)
        qFatal("%s", (outcome.out + outcome.err).constData());
    return outcome;
}

double now()
{
    return double(QDateTime::currentMSecsSinceEpoch()) / 1000;
}

/// Neither side pays for the other's writes.
double startClock()
{
    ::sync();
    return now();
}

/// The highest peak, in megabytes, of any of Sortie's processes while this lives.
class MemoryWatch {
public:
    [[nodiscard]] double client() const { return m_client; }
    [[nodiscard]] double agent() const { return m_agent; }

private:
    void look()
    {
        for (const QString &process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
            const QString program = QFile::symLinkTarget("/proc/" + process + "/exe");
            const bool isAgent = program.contains("/agents/");
            const QByteArray status =
                isAgent || program.endsWith("/sortie") ? contentsOf("/proc/" + process + "/status") : "";
            std::atomic<double> &peak = isAgent ? m_agent : m_client;
            if (const qsizetype at = status.indexOf("VmHWM:"); at >= 0)
                peak = std::max<double>(peak,
                                        status.mid(at + 6).simplified().split(' ').first().toDouble() / 1024);
        }
    }

    std::atomic<double> m_client = 0;
    std::atomic<double> m_agent = 0;
    std::jthread m_thread{[this](const std::stop_token &stop) {
        for (; !stop.stop_requested(); ::usleep(20'000))
            look();
    }};
};

/// Each transfer moves one file of random bytes, checks that it arrived, and returns the seconds it took.
class Transfers {
public:
    Transfers()
        : m_server(m_scratch, "box", 2222, {"Subsystem sftp internal-sftp"}), m_store(m_scratch),
          m_project(m_scratch, "project", "box")
    {
        m_server.addAsHost({"--dir", m_scratch.path("agent")});
        m_store.exportVariables();
        m_store.makeBucket("bench");
        m_scratch.write("known_hosts", "[127.0.0.1]:2222 " + contentsOf(m_server.path("host.pub")));
        m_scratch.write("rclone.conf", "[store]\ntype = s3\nprovider = Minio\nenv_auth = true\nendpoint = " +
                                           m_store.endpoint().toUtf8() + '\n');
        qunsetenv("AWS_CA_BUNDLE"); // rclone 1.60 does not start with it.
        m_project.setScript({"true"});
        require(m_project.run()); // Installs the agent.
    }

    void makeFile(int megabytes)
    {
        QFile file(source());
        if (!file.open(QIODevice::WriteOnly))
            qFatal("Cannot write the file");
        QByteArray bytes(1 << 20, 0);
        QRandomGenerator random(megabytes);
        for (int index = 0; index < megabytes; ++index) {
            random.fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
            file.write(bytes);
        }
        m_size = file.pos();
    }

    /// From the launch to the job's end. A rename stands for the trainer's write.
    double upload()
    {
        require(runProgram("cp", {source(), m_scratch.path("written")}));
        m_project.setScript({"mv " + m_scratch.path("written") + " best.pt"},
                            "io: {outputs: [{from: best.pt, to: 's3://bench/ours'}]}");
        const double seconds = runJob();
        m_object =
            askAboutJob("show", m_job).value("upload_folders")[0].toString().remove("s3://") + "best.pt";
        return seconds;
    }

    double uploadWithRclone()
    {
        const double start = startClock();
        rclone(source(), "store:bench/theirs/best.pt");
        return now() - start;
    }

    double download()
    {
        removeTree(m_scratch.path("agent/downloads").toStdString());
        m_project.setScript({"test $(stat -Lc %s best.pt) = " + QString::number(m_size)},
                            "io: {inputs: ['s3://" + m_object.toUtf8() + "']}");
        return runJob();
    }

    double downloadWithRclone()
    {
        return timeCopy([&] { rclone("store:" + m_object, copy()); });
    }

    double fetch()
    {
        return timeFetch("cp " + source() + " results.mp4", "io: {outputs: [{from: results.mp4}]}");
    }

    /// Weights also become a model version, for which their SHA-256 is taken.
    double fetchWeights()
    {
        const double seconds = timeFetch("cp " + source() + " best.pt");
        require(runSortie({"model", "delete", m_job, "--yes"}));
        return seconds;
    }

    double fetchWithScp()
    {
        return timeCopy([&] {
            require(runProgram("scp", {"-F", "none", "-P", "2222", "-o",
                                       "UserKnownHostsFile=" + m_scratch.path("known_hosts"), "-i",
                                       m_server.keyFile(), "root@127.0.0.1:" + source(), copy()}));
        });
    }

private:
    [[nodiscard]] QString source() const { return m_scratch.path("source.pt"); }
    [[nodiscard]] QString copy() const { return m_scratch.path("copy.pt"); }

    void requireWhole(const QString &path) const { require(runProgram("cmp", {source(), path})); }

    void rclone(const QString &from, const QString &to) const
    {
        require(runProgram(
            "rclone", {"--config", m_scratch.path("rclone.conf"), "copyto", "--no-check-dest", from, to}));
    }

    double timeFetch(const QString &script, const QByteArray &more = {})
    {
        m_project.setScript({script}, more);
        runJob();
        const double start = startClock();
        const Outcome fetched = require(runSortie({"job", "fetch", m_job}));
        const double seconds = now() - start;
        requireWhole(fetched.out.trimmed());
        return seconds;
    }

    double timeCopy(const std::function<void()> &work) const
    {
        QFile::remove(copy());
        const double start = startClock();
        work();
        const double seconds = now() - start;
        requireWhole(copy());
        return seconds;
    }

    /// Its end is read from the agent's folder, since the commands that wait would also fetch the outputs.
    double runJob()
    {
        if (!m_job.isEmpty())
            require(runSortie({"job", "remove", m_job, "--yes"}));
        const double start = startClock();
        m_job = m_project.start();
        while (!contentsOf(m_scratch.path("agent/jobs/" + m_job + "/status.json")).contains("succeeded") &&
               now() < start + 120)
            ::usleep(5000);
        const double seconds = now() - start;
        if (askAboutJob("show", m_job)["state"] != "succeeded")
            qFatal("%s", logOf(m_job).constData());
        return seconds;
    }

    Scratch m_scratch;
    SshServer m_server;
    Minio m_store;
    Project m_project;
    QString m_object; ///< The last upload's, which has a folder of its own.
    QString m_job;
    qint64 m_size = 0;
};

struct Case {
    const char *title;
    const char *peerName;
    double (Transfers::*ours)();
    double (Transfers::*peer)();
};

constexpr std::array cases{
    Case{"To S3", "rclone", &Transfers::upload, &Transfers::uploadWithRclone},
    Case{"From S3", "rclone", &Transfers::download, &Transfers::downloadWithRclone},
    Case{"Results over SSH", "scp", &Transfers::fetch, &Transfers::fetchWithScp},
    Case{"Weights over SSH", "scp", &Transfers::fetchWeights, &Transfers::fetchWithScp}};

/// The two take turns, and the medians are compared.
void compareRates(Transfers &transfers, const Case &which, int megabytes, int rounds)
{
    std::array<std::vector<double>, 2> rates;
    for (int round = 0; round < rounds; ++round) {
        rates[0].push_back(megabytes / (transfers.*which.ours)());
        rates[1].push_back(megabytes / (transfers.*which.peer)());
    }
    std::ranges::for_each(rates, std::ranges::sort);
    const double mine = rates[0][rounds / 2];
    const double theirs = rates[1][rounds / 2];
    std::printf("%-18s sortie %4.0f MB/s, %s %4.0f MB/s, ratio %.2f\n", which.title, mine, which.peerName,
                theirs, mine / theirs);
}

/// In runs of its own, since watching takes time.
void showMemory(Transfers &transfers, int megabytes)
{
    for (const Case &which : cases) {
        MemoryWatch watch;
        (transfers.*which.ours)();
        std::printf("%-18s %4d MB: peak memory of the agent %.1f MB, of the client %.1f MB\n", which.title,
                    megabytes, watch.agent(), watch.client());
    }
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    if (const QString obstacle = SshServer::obstacle() + Minio::obstacle(); !obstacle.isEmpty())
        qFatal("%s", qPrintable(obstacle));
    const int megabytes = std::max(1, QCoreApplication::arguments().value(1, "1024").toInt());
    const int rounds = std::max(1, QCoreApplication::arguments().value(2, "3").toInt());
    Transfers transfers;
    for (const int size : {64, megabytes}) {
        transfers.makeFile(size);
        showMemory(transfers, size);
    }
    for (const Case &which : cases)
        compareRates(transfers, which, megabytes, rounds);
}
