#include "jobtestsupport.h"
#include "link/sync/digests.h"
#include "link/sync/upload.h"
#include "sshserver.h"
#include "targets/targets.h"
#include "workflows/storage/storage.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QStorageInfo>
#include <QTest>

#include <sys/mount.h>

using namespace sortie;
using namespace sortie::test;

static constexpr qint64 megabyte = 1 << 20;

/// What Sortie holds on a host, over a real sshd and on a small disk: how it is shown, freed and given up.
class TestDiskSpace : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;
    QString m_disk;

    static QByteArray noise(qint64 megabytes)
    {
        QByteArray bytes(megabytes * megabyte, 0);
        QRandomGenerator::global()->fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
        return bytes;
    }

    /// The host's folder gets a disk with this much room beside the agent.
    void useDisk(qint64 megabytes)
    {
        m_disk = m_scratch.path(QString("disk-") + QTest::currentTestFunction());
        QDir().mkpath(m_disk);
        const qint64 size = QFileInfo(buildPath("bin/sortie-agent")).size() + megabytes * megabyte;
        QCOMPARE(::mount("tmpfs", qPrintable(m_disk), "tmpfs", 0, qPrintable(QString("size=%1").arg(size))),
                 0);
        m_server->addAsHost({"--dir", m_disk});
    }

    [[nodiscard]] qint64 freeBytes() const { return QStorageInfo(m_disk).bytesAvailable(); }
    [[nodiscard]] qint64 usedBytes() const { return QStorageInfo(m_disk).bytesTotal() - freeBytes(); }

    /// As another user of the disk would.
    void leaveFree(qint64 bytes) const
    {
        QFile filler(m_disk + "/filler");
        QVERIFY(filler.open(QIODevice::Append));
        filler.write(QByteArray(freeBytes() - bytes, 'x'));
    }

    static QJsonObject storage(const QStringList &words = {"box"})
    {
        const Outcome outcome = runSortie(QStringList{"storage"} + words + QStringList{"--json"});
        if (outcome.status != 0)
            qFatal("%s", outcome.err.constData());
        return outcome.json().object();
    }

    static QJsonObject clean() { return storage({"clean", "box"}); }

    static qint64 megabytesOf(const QJsonValue &sums, const char *kind, const char *key = "bytes")
    {
        return sums["kinds"][kind][key].toInteger() / megabyte;
    }

    /// The names of the inputs that the host has the data of.
    [[nodiscard]] QStringList inputsHeld() const
    {
        QStringList names;
        for (const QString &store : QDir(m_disk + "/inputs").entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (!runProgram("find", {m_disk + "/inputs/" + store, "-size", "+1000k"}).out.isEmpty())
                names.append(store.section('-', 0, -2));
        }
        return names;
    }

    static QByteArray inputOf(const QString &name)
    {
        return "io: {inputs: [{from: ../" + name.toUtf8() + ", to: in}]}";
    }
    static QString newestId() { return newestJob()["id"].toString(); }

    /// Its outputs stay on the host.
    static QString runDetached(const Project &project)
    {
        const QString id = project.start();
        QJsonObject job;
        const auto hasEnded = [&] {
            job = askAboutJob("show", id);
            return job["ended_at"].toDouble() > 0;
        };
        if (!QTest::qWaitFor(hasEnded, timeout) || job["state"] != "succeeded")
            qFatal("%s\n%s", qPrintable(job["message"].toString()), logOf(id).constData());
        return id;
    }

    /// A requirements file whose one package has that much data.
    void requirePackage(const Project &project, qint64 megabytes) const
    {
        m_scratch.write("package/heavy/data", noise(megabytes));
        m_scratch.write("package/heavy/__init__.py", "");
        m_scratch.write("package/heavy-1.dist-info/METADATA",
                        "Metadata-Version: 2.1\nName: heavy\nVersion: 1\n");
        m_scratch.write("package/heavy-1.dist-info/WHEEL",
                        "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n");
        m_scratch.write("package/heavy-1.dist-info/RECORD", "");
        m_scratch.write("wheels/note", "");
        VERIFY_STATUS(runProgram("python3",
                                 {"-m", "zipfile", "-c", "../wheels/heavy-1-py3-none-any.whl", "heavy",
                                  "heavy-1.dist-info"},
                                 m_scratch.path("package")),
                      0);
        project.write("requirements.txt",
                      "--no-index\n--find-links " + m_scratch.path("wheels").toUtf8() + "\nheavy\n");
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
    }

    void cleanup()
    {
        runSortie({"host", "remove", "box", "--yes"}); // The next test gives it another folder.
        if (!m_disk.isEmpty())
            ::umount2(qPrintable(std::exchange(m_disk, {})), MNT_DETACH);
    }

    void sizesAreTheDisksOwnAndCleaningKeepsEachJobWhole()
    {
        useDisk(60);
        const Project project(m_scratch, "birds", "box");
        project.write("start.pt", noise(2));
        project.write("code", "then\n");
        m_scratch.write("photos", noise(4));
        m_scratch.write("packed/labels", noise(1));
        VERIFY_STATUS(runProgram("tar", {"-cf", "labels.tar", "packed"}, m_scratch.path()), 0);
        project.setScript(
            {"cat code", "head -c 3145728 in > best.pt", "mkdir .cache", "echo mine > .cache/note"},
            "io: {inputs: [{from: ../photos, to: in}, {from: ../labels.tar, to: l, extract: true}]}");
        const QString id = runDetached(project);

        const QJsonObject held = storage();
        QVERIFY(std::abs(held["bytes"].toInteger() - usedBytes()) < 20'000);
        QCOMPARE(held["free_disk_bytes"].toInteger(), freeBytes());
        const QJsonValue birds = held["projects"][0];
        QCOMPARE(birds["name"], "birds");
        QCOMPARE(megabytesOf(birds, "jobs"), 3); // The weights have two names.
        QCOMPARE(megabytesOf(birds, "code"), 2);
        QCOMPARE(megabytesOf(birds, "inputs"), 5);
        QCOMPARE(megabytesOf(birds, "workspaces"), 7);
        QCOMPARE(megabytesOf(held, "downloads"), 1);
        QCOMPARE(held["freeable_bytes"].toInteger() / megabyte, 13);
        QCOMPARE(held["fetched_output_bytes"], 0);
        VERIFY_CONTAINS(runSortie({"storage", "box"}).err, "\"sortie storage clean box\" frees 13 MB");

        const qint64 before = freeBytes();
        const QJsonObject cleaned = storage({"clean", "box", "--fetched", "--yes"});
        QCOMPARE(cleaned["freed_bytes"], held["freeable_bytes"]);
        QVERIFY(std::abs(cleaned["freed_bytes"].toInteger() - (freeBytes() - before)) < 20'000);
        QCOMPARE(cleaned["freeable_bytes"], 0);
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id}).out.trimmed()),
                 contentsOf(m_scratch.path("photos")).left(3 * megabyte));
        QCOMPARE(contentsOf(runSortie({"job", "fetch", id, "--file", ".cache/note"}).out.trimmed()),
                 "mine\n");
        project.write("code", "now\n");
        VERIFY_CONTAINS(runSortie({"job", "again", id}).out, "then\n");
    }

    void newDatasetsDisplaceTheLongestUnused()
    {
        useDisk(19); // Three datasets, the copy of one, and the room that a job gets to write in.
        const Project project(m_scratch, "turnover", "box");
        project.setScript({"echo weights > best.pt"});
        const QString unfetched = runDetached(project);
        const auto runOn = [&](int number) {
            const QString name = QString("set%1").arg(number);
            if (!QFile::exists(m_scratch.path(name)))
                m_scratch.write(name, noise(3));
            project.setScript({"cmp in " + m_scratch.path(name), "echo more >> in", "rm in"}, inputOf(name));
            return project.run();
        };
        for (int number = 1; number <= 8; ++number) {
            VERIFY_STATUS(runOn(number), 0);
            if (number > 1)
                VERIFY_STATUS(runOn(1), 0);
        }
        QCOMPARE(inputsHeld(), (QStringList{"set1", "set7", "set8"}));
        QCOMPARE(contentsOf(runSortie({"job", "fetch", unfetched}).out.trimmed()), "weights\n");
    }

    void removedJobsGiveTheirSpaceBack()
    {
        useDisk(14);
        const Project project(m_scratch, "checkpoints", "box");
        project.setScript({"head -c 1000000 start.pt > best.pt"});
        for (int round = 0; round < 8; ++round) {
            project.write("start.pt", noise(4));
            VERIFY_STATUS(runSortie({"job", "remove", runDetached(project), "--yes"}), 0);
        }
        QVERIFY(freeBytes() > 14 * megabyte - 100'000);
    }

    void aLaunchThatCannotFitIsRefusedAndCostsNothing()
    {
        useDisk(20);
        const Project project(m_scratch, "toolarge", "box");
        m_scratch.write("small", noise(2));
        project.setScript({"cp in best.pt"}, inputOf("small"));
        const QString unfetched = runDetached(project);
        m_scratch.write("large", noise(19));
        project.write("extra", noise(1));
        project.setScript({"true"}, inputOf("large"));
        VERIFY_STATUS(project.run(), 1);
        QCOMPARE(newestJob()["reason"], "disk_full");
        QCOMPARE(inputsHeld(), QStringList{"small"});
        QCOMPARE(megabytesOf(clean()["freed"], "code"), 1);
        QCOMPARE(contentsOf(runSortie({"job", "fetch", unfetched}).out.trimmed()),
                 contentsOf(m_scratch.path("small")));
    }

    void cachesGiveWayOnADiskWithNoByteFree_data()
    {
        QTest::addColumn<bool>("repeats");
        QTest::newRow("a launch") << false;
        QTest::newRow("a checkout with no upload") << true;
    }

    void cachesGiveWayOnADiskWithNoByteFree()
    {
        QFETCH(bool, repeats);
        useDisk(30);
        const Project project(m_scratch, "squeezed", "box");
        project.write("start.pt", noise(3));
        project.setScript({"wc -c < start.pt"});
        const QString id = runDetached(project);
        clean();
        const Project other(m_scratch, "other", "box");
        m_scratch.write("idle", noise(4));
        other.setScript({"true"}, inputOf("idle"));
        runDetached(other);
        leaveFree(0);
        project.write("new", "");
        QCOMPARE((repeats ? runSortie({"job", "again", id}) : project.run()).out, "3145728\n");
    }

    void anEnvironmentGetsRoomAndIsKeptWhileItsJobRuns()
    {
        useDisk(QFileInfo(depsPath("bin/uv")).size() / megabyte +
                QFileInfo(depsPath("bin/micromamba")).size() / megabyte + 50);
        const Project project(m_scratch, "packaged", "box");
        const QByteArray environment = "environment: {pip: requirements.txt}\n";
        project.write("requirements.txt", "");
        m_scratch.write("stale", noise(12));
        project.setScript({"true"}, environment + inputOf("stale"));
        runDetached(project);
        leaveFree(3 * megabyte);

        requirePackage(project, 8);
        project.setScript({"echo ready", waitForFile(m_scratch.path("import")), "python -c 'import heavy'"},
                          environment);
        const QString id = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(id).contains("ready\n") || newestJob()["state"] == "failed", timeout);
        VERIFY_CONTAINS(logOf(id), "ready\n");
        QCOMPARE(inputsHeld(), QStringList());
        const qint64 inUse = megabytesOf(clean(), "environments");
        QVERIFY(inUse >= 16);
        m_scratch.write("import", "");
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");

        const QJsonObject cleaned = clean();
        QVERIFY(megabytesOf(cleaned["freed"], "environments") >= inUse);
        QCOMPARE(megabytesOf(cleaned, "environments") + megabytesOf(cleaned, "caches"), 0);
        VERIFY_STATUS(project.run(), 0);
    }

    void runningAndWaitingJobsSurviveAClean()
    {
        useDisk(30);
        const Project project(m_scratch, "busy", "box");
        QStringList ids;
        for (const QString name : {"first", "second"}) {
            m_scratch.write(name, noise(2));
            // The second waits for the first to prepare their data.
            project.setScript({"cmp in " + m_scratch.path(name), "cat made/it"},
                              inputOf(name) + "\nprepare: {creates: made, script: ['echo ready', \"" +
                                  waitForFile(m_scratch.path("go")).toUtf8() +
                                  "\", 'mkdir made', 'echo x > made/it']}");
            ids.append(project.start());
            QTRY_VERIFY_WITH_TIMEOUT(logOf(ids.first()).contains("ready\n"), timeout);
        }
        QCOMPARE(clean()["freed_bytes"], 0);
        QCOMPARE(inputsHeld(), (QStringList{"first", "second"}));
        m_scratch.write("go", "");
        for (const QString &id : std::as_const(ids))
            QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        clean();
        QCOMPARE(inputsHeld(), QStringList());
        VERIFY_CONTAINS(project.run().out, "ready\nx\n");
    }

    void anUploadIsKeptUntilItsLaunchIsOver()
    {
        useDisk(40);
        const auto context = targets::openContext({});
        VERIFY_OK(context);
        const auto agent = (*context)->connect("box", jobs::Asking::Never, {});
        VERIFY_OK(agent);
        Result<link::Scan> scan = link::scanInput(m_scratch.write("arriving", noise(30)), {});
        VERIFY_OK(scan);
        VERIFY_OK(link::addDigests(*scan, {}));
        std::optional<QJsonObject> meanwhile;
        const auto cleanHalfway = [&](std::uint64_t done, std::uint64_t total) {
            if (!meanwhile && done > total - 2 * megabyte)
                meanwhile = clean();
        };
        VERIFY_OK(link::upload(**agent, "inputs/arriving-0123abcd", *scan, {{}, cleanHalfway}));
        QVERIFY(megabytesOf(meanwhile.value_or(QJsonObject()), "inputs") > 0);
        QCOMPARE(megabytesOf(clean(), "inputs"), 30);

        // Only the client that sent it knows that no job will follow, though it stays connected.
        const auto cleaned =
            core::cleanDisk(**context, *(*context)->parse("box"), core::FetchedOutputs::Keep, {});
        VERIFY_OK(cleaned);
        QCOMPARE(core::totalOf(cleaned->freed).bytes / megabyte, 30);
    }

    void manyJobsAtOnceLeaveFewCopies()
    {
        useDisk(30);
        const Project project(m_scratch, "crowd", "box");
        project.write("start.pt", noise(1));
        project.setScript({"echo $SORTIE_JOB_ID | tee id", waitForFile(m_scratch.path("leave"))});
        QStringList ids;
        for (int count = 0; count < 8; ++count)
            ids.append(project.start());
        QTRY_COMPARE_WITH_TIMEOUT(megabytesOf(storage(), "workspaces"), 8, timeout);
        m_scratch.write("leave", "");
        QTRY_COMPARE_WITH_TIMEOUT(megabytesOf(storage(), "workspaces"), 4, timeout);
        for (const QString &id : std::as_const(ids))
            QCOMPARE(contentsOf(runSortie({"job", "fetch", id, "--file", "id"}).out.trimmed()).trimmed(),
                     id.toUtf8());
    }

    void onlyOutputsThatAreSafeHereAreDropped()
    {
        useDisk(30);
        const Project project(m_scratch, "fetched", "box");
        project.setScript({"head -c 2097152 /dev/urandom > out.dat", "echo mine > notes"},
                          "io: {outputs: [out.dat]}");
        const QString safe = runDetached(project);
        const QString damaged = runDetached(project);
        const QString unfetched = runDetached(project);
        const QByteArray output = contentsOf(runSortie({"job", "fetch", safe}).out.trimmed());
        QFile copy(runSortie({"job", "fetch", damaged}).out.trimmed());
        QVERIFY(copy.open(QIODevice::ReadWrite));
        copy.write("damaged");
        copy.close();

        QCOMPARE(storage()["fetched_output_bytes"], 4 * megabyte);
        VERIFY_STATUS(runSortie({"storage", "clean", "box", "--fetched"}), 1);
        QCOMPARE(megabytesOf(clean(), "jobs"), 6);
        const QJsonObject cleaned = storage({"clean", "box", "--fetched", "--yes"});
        QCOMPARE(megabytesOf(cleaned["freed"], "jobs"), 2);
        QCOMPARE(megabytesOf(cleaned, "jobs"), 4);
        QCOMPARE(contentsOf(runSortie({"job", "fetch", safe}).out.trimmed()), output);
        QCOMPARE(contentsOf(runSortie({"job", "fetch", safe, "--file", "out.dat"}).out.trimmed()), output);
        const Outcome again = runSortie({"storage", "clean", "box", "--fetched", "--yes"});
        VERIFY_CONTAINS(again.err, "this computer's copy has changed: " + damaged);
        QVERIFY(!again.err.contains("also deletes"));
        QCOMPARE(contentsOf(runSortie({"job", "fetch", safe, "--file", "notes"}).out.trimmed()), "mine\n");
        for (const QString &id : {damaged, unfetched}) {
            const QByteArray bytes = contentsOf(runSortie({"job", "fetch", id}).out.trimmed());
            QVERIFY(bytes.size() == 2 * megabyte && !bytes.startsWith("damaged"));
        }
    }

    void anOpenedJobsOutputsAreNotOffered()
    {
        useDisk(30);
        const Project project(m_scratch, "opened", "box");
        project.setScript({"head -c 2097152 /dev/urandom > out.dat"});
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(storage()["fetched_output_bytes"], 2 * megabyte);
        // As the copied SSH command does.
        const QString path = newestJob()["path"].toString();
        VERIFY_STATUS(runProgram("touch", {path.section('/', 0, -2) + "/keep"}), 0);
        QCOMPARE(storage({"clean", "box", "--fetched", "--yes"})["fetched_output_bytes"], 0);
        QCOMPARE(contentsOf(path + "/out.dat").size(), 2 * megabyte);
    }

    void oldAgentsAndImagesGoAndTheUsersOwnFilesStay()
    {
        useDisk(10);
        const QString disk = QDir(m_scratch.path()).relativeFilePath(m_disk) + '/';
        const QString hex(32, 'a');
        const QStringList own{"projects/thesis/blobs/" + hex,
                              "projects/thesis/work/1.lock",
                              "projects/thesis/work/1/a",
                              "inputs/scans/blobs/" + hex,
                              "downloads/papers/2026/a.pdf",
                              "images/cat.sif",
                              "environments/base/mine/a",
                              "agents/smith",
                              "tools/hammer"};
        for (const QString &path : own)
            m_scratch.write(disk + path, "mine");
        m_scratch.write(disk + "agents/" + hex, noise(1));
        m_scratch.write(disk + "images/" + hex.left(16) + ".sif", noise(2));
        const QJsonObject cleaned = clean();
        QCOMPARE(megabytesOf(cleaned["freed"], "tools"), 1);
        QCOMPARE(megabytesOf(cleaned["freed"], "images"), 2);
        QCOMPARE(cleaned["kinds"].toObject().keys(), QStringList{"tools"});
        QCOMPARE(QDir(m_disk + "/agents").entryList(QDir::Files).size(), 2);
        for (const QString &path : own)
            QCOMPARE(contentsOf(m_disk + '/' + path), "mine");
    }

    void thisComputerAndGroupsAreShownToo()
    {
        useDisk(10);
        const Project project(m_scratch, "home");
        m_scratch.write("near", noise(2));
        project.setScript({"head -c 1048576 in > best.pt"}, inputOf("near"));
        VERIFY_STATUS(project.run(), 0);
        const QJsonArray projects = storage({})["projects"].toArray();
        const auto home = std::find_if(projects.begin(), projects.end(),
                                       [](const QJsonValue &one) { return one["name"] == "home"; });
        QVERIFY(home != projects.end());
        QCOMPARE(megabytesOf(*home, "versions") + megabytesOf(*home, "fetched"), 1);
        QCOMPARE(megabytesOf(*home, "inputs", "freeable_bytes"), 2);

        const QJsonObject both = storage({"clean", "local,box"});
        QCOMPARE(both["machines"][1]["target"], "box");
        QCOMPARE(megabytesOf(both["machines"][0]["freed"], "inputs"), 2);
        QCOMPARE(both["bytes"].toInteger(),
                 both["machines"][0]["bytes"].toInteger() + both["machines"][1]["bytes"].toInteger());
        QCOMPARE(storage({"slurm:box"})["dir"], m_disk);
        VERIFY_STATUS(runSortie({"storage", "nowhere"}), 2);
    }
};

QTEST_GUILESS_MAIN(TestDiskSpace)
#include "tst_diskspace.moc"
