#include "jobs/fetchorder.h"
#include "jobtestsupport.h"
#include "sanitized.h"
#include "sshserver.h"
#include "support/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

#include <sys/mount.h>

using namespace sortie;
using namespace sortie::test;

/// Outputs and logs that are many, large, or more than a disk holds.
class TestLargeOutputs : public QObject {
    Q_OBJECT

    static constexpr std::uint64_t megabyte = 1 << 20;

    Scratch m_scratch;
    std::optional<SshServer> m_server;

    static QString pathsOf(const protocol::Manifest &files)
    {
        QStringList paths;
        for (const protocol::Entry &entry : files)
            paths.append(toQt(entry.path));
        return paths.join(' ');
    }

    static protocol::Entry file(const char *path, std::uint64_t megabytes)
    {
        return {.path = path, .size = megabytes * megabyte};
    }

    /// Until the result is destroyed, Sortie's own folder is on a disk of that size, with the host added
    /// anew.
    auto useSmallDisk(const QString &name, const char *size)
    {
        const QString disk = m_scratch.path(name);
        if (!QDir().mkpath(disk) || ::mount("tmpfs", qPrintable(disk), "tmpfs", 0, size) != 0)
            qFatal("Cannot mount a tmpfs.");
        qputenv("SORTIE_HOME", disk.toUtf8());
        m_server->addAsHost();
        return qScopeGuard([this, disk] {
            qputenv("SORTIE_HOME", m_scratch.path("sortie-home").toUtf8());
            ::umount2(qPrintable(disk), MNT_DETACH);
        });
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
    }

    void theModelAndSmallFilesComeFirst()
    {
        const protocol::Manifest outputs{file("a.mp4", 900), file("w/best.pt", 1000),
                                         file("w/epoch1.pt", 1000), file("w/last.pt", 1000),
                                         file("z.csv", 1)};
        QCOMPARE(pathsOf(jobs::inFetchOrder(outputs)), "w/best.pt z.csv w/epoch1.pt w/last.pt a.mp4");
        QCOMPARE(pathsOf(jobs::selectUnasked(outputs, 0).later), "a.mp4 w/last.pt");
    }

    void aLargeModelComesWholeOrNotAtAll()
    {
        const protocol::Manifest outputs{
            file("m/config.json", 0), file("m/model-00001-of-00002.safetensors", 5000),
            file("m/model-00002-of-00002.safetensors", 9), file("m/checkpoint-5/optimizer.pt", 3000),
            file("m/checkpoint-5/scheduler.pt", 0)};
        QCOMPARE(pathsOf(jobs::selectUnasked(outputs, 100'000 * megabyte).later),
                 "m/checkpoint-5/optimizer.pt");
        const jobs::Selection cramped = jobs::selectUnasked(outputs, 10'000 * megabyte);
        QVERIFY(cramped.lacksModel);
        QCOMPARE(pathsOf(cramped.now), "m/config.json");
    }

    void whatStaysIsListedAndCanBeFetched()
    {
        const Project project(m_scratch, "large", "box");
        project.setScript({"mkdir -p out/a/b", "echo w > out/best.pt", "echo 1 > out/a/b/notes",
                           "truncate -s 2049M out/frames"},
                          "io: {outputs: [out]}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.err, "out/best.pt\nThey are kept as version");
        VERIFY_CONTAINS(outcome.err, "downloads them:\n  out/frames (2");
        const QString id = newestJob()["id"].toString();
        const QString outputs = m_scratch.path("sortie-home/data/jobs/" + id + "/outputs/out/");
        QCOMPARE(contentsOf(outputs + "a/b/notes"), "1\n");
        QVERIFY(!QFile::exists(outputs + "frames"));
        QCOMPARE(askAboutJob("show", id).value("not_fetched").toArray(),
                 (QJsonArray{QJsonObject{{"path", "out/frames"}, {"size", qint64(2049 * megabyte)}}}));
        VERIFY_CONTAINS(runSortie({"job", "show", id}).out, "out/frames (2");

        const QString to = m_scratch.path("one-folder");
        QCOMPARE(runSortie({"job", "fetch", id, "--file", "out/a/", "--to", to}).out,
                 to.toUtf8() + "/out/a/b/notes\n");
        VERIFY_STATUS(runSortie({"job", "fetch", id}, {}, 600), 0);
        QCOMPARE(QFileInfo(outputs + "frames").size(), 2049 * megabyte);
        QCOMPARE(askAboutJob("show", id).value("not_fetched").toArray(), QJsonArray());
        VERIFY_STATUS(runSortie({"job", "remove", id, "--yes"}), 0);
    }

    void thousandsOfFilesAndALongNameArrive()
    {
        const QString name(254, 'n');
        const Project project(m_scratch, "many", "box");
        project.setScript({"mkdir out; cd out", "for n in $(seq 3000); do echo $((n % 7)) > $n; done",
                           "touch empty", "echo long > " + name},
                          "io: {outputs: [out]}");
        const QString id = project.start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        const QString to = m_scratch.path("all");
        QCOMPARE(runSortie({"job", "fetch", id, "--to", to}).out.count('\n'), 3002);
        QCOMPARE(contentsOf(to + "/out/2999") + contentsOf(to + "/out/" + name), "3\nlong\n");
    }

    void fetchingElsewhereNeedsNoRoomAtHome()
    {
        const auto disk = useSmallDisk("cramped", "size=8m");
        const Project project(m_scratch, "roomy", "box");
        project.setScript({"truncate -s 20M big"}, "io: {outputs: [big]}");
        const QString id = project.start();
        VERIFY_STATUS(runSortie({"job", "logs", id}), 0);
        QTRY_COMPARE_WITH_TIMEOUT(askAboutJob("show", id).value("state"), "succeeded", timeout);
        VERIFY_STATUS(runSortie({"job", "fetch", id, "--to", m_scratch.path("roomy-disk")}), 0);
        QCOMPARE(QFileInfo(m_scratch.path("roomy-disk/big")).size(), 20 * megabyte);
    }

    void aLogAsJsonIsWrittenInPieces()
    {
        const QByteArray line = "\"猫\\\t\x1b😀\n";
        const Project project(m_scratch, "talkative", "box");
        project.write("line", line);
        project.setScript({"yes \"$(cat line)\" | tr -d '\\n' | head -c 33000000"});
        const QString id = project.start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        const QString peak = m_scratch.path("peak");
        const char *measure =
            "import resource, subprocess, sys; subprocess.run(sys.argv[2:], check=True); "
            "open(sys.argv[1], 'w').write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))";
        const auto kilobytesFor = [&](const QStringList &options, QByteArray &out) {
            out = runProgram("/usr/bin/python3",
                             QStringList{"-c", measure, peak, buildPath("bin/sortie"), "job", "logs", id} +
                                 options)
                      .out;
            return contentsOf(peak).toInt();
        };
        QByteArray out;
        const int plain = kilobytesFor({}, out);
        QVERIFY(isSanitized || kilobytesFor({"--json"}, out) < plain + 30'000);
        QVERIFY(askAboutJob("logs", id)["output"].toString().toUtf8() == line.chopped(1).repeated(3'000'000));
    }

    void outputThatAFullDiskDropsLeavesAMark()
    {
        const auto disk = useSmallDisk("filling", "size=200m");
        const Project project(m_scratch, "filler");
        const QString ballast = m_scratch.path("filling/ballast");
        project.setScript({waitForFile(m_scratch.path("fill")),
                           "cat /dev/zero > " + ballast + " 2>/dev/null || true", "seq 1000000 1999999",
                           "rm " + ballast, "seq 2000000 2100000", "touch " + m_scratch.path("filled")});
        const QString id = project.start();
        m_scratch.write("fill", {});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(m_scratch.path("filled")), timeout);
        const QJsonObject job = askAboutJob("wait", id);
        QCOMPARE(job["state"], "succeeded");
        VERIFY_CONTAINS(job["warnings"][0].toString(), "output is missing from its log");
        int last = 999'999;
        int marks = 0;
        bool followsMark = false;
        for (const QByteArray &line : logOf(id).trimmed().split('\n')) {
            if (line.endsWith("of output is missing here, because the disk was full.")) {
                followsMark = true;
                ++marks;
                continue;
            }
            QVERIFY2(line.size() == 7 && (std::exchange(followsMark, false) || line.toInt() == last + 1),
                     line.constData());
            last = line.toInt();
        }
        QCOMPARE(marks, 1);
        QCOMPARE(last, 2'100'000);
    }
};

QTEST_GUILESS_MAIN(TestLargeOutputs)
#include "tst_largeoutputs.moc"
