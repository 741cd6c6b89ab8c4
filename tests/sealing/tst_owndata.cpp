#include "jobtestsupport.h"
#include "sshserver.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QProcess>
#include <QRandomGenerator>
#include <QTest>

#include <csignal>
#include <sys/mount.h>

using namespace sortie::test;

/// A job's data is its own and its outputs are kept, over a real sshd, also where the disk is short.
class TestOwnData : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;
    QString m_disk;

    static QByteArray noise(qsizetype size, quint32 seed)
    {
        QByteArray bytes(size, 0);
        QRandomGenerator(seed).fillRange(reinterpret_cast<quint32 *>(bytes.data()), size / 4);
        return bytes;
    }

    /// The host's folder gets a disk with this much room beside the agent.
    void useDisk(qint64 room)
    {
        m_disk = m_scratch.path(QString("disk-") + QTest::currentTestFunction());
        QDir().mkpath(m_disk);
        const qint64 size = QFileInfo(buildPath("bin/sortie-agent")).size() + room;
        QCOMPARE(::mount("tmpfs", qPrintable(m_disk), "tmpfs", 0, qPrintable(QString("size=%1").arg(size))),
                 0);
        m_server->addAsHost({"--dir", m_disk});
    }

    /// "PATH=CONTENTS" for each output.
    [[nodiscard]] QStringList outputsOf(const QString &id) const
    {
        const QString to = m_scratch.path("fetched-" + id) + '/';
        QStringList outputs;
        for (const QString &path :
             QString(runSortie({"job", "fetch", id, "--to", to}).out).split('\n', Qt::SkipEmptyParts))
            outputs.append(QDir(to).relativeFilePath(path) + '=' + contentsOf(path).left(20).trimmed());
        outputs.sort();
        return outputs;
    }

    static QString newestId() { return newestJob()["id"].toString(); }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
    }

    void cleanup()
    {
        if (!m_disk.isEmpty()) {
            ::umount2(qPrintable(std::exchange(m_disk, {})), MNT_DETACH);
            m_server->addAsHost();
        }
    }

    void allThatAJobWroteIsKept()
    {
        const Project project(m_scratch, "lora", "box");
        project.write("pretrained.pt", "uploaded");
        project.setScript(
            {"mkdir -p out/checkpoint-5 pkg/__pycache__ v/lib .cache/hub data/MNIST/raw data/split",
             "for f in adapter_config.json tokenizer.model model-00001-of-00002.bin m.tflite checkpoint-5/optimizer.pt plot.png; do echo x > out/$f; done",
             "touch pkg/__pycache__/a.pyc v/pyvenv.cfg v/lib/a.py .cache/hub/blob labels.cache",
             "echo key > .netrc", "echo z > data/MNIST/raw/train-images-idx3-ubyte.gz",
             "echo s > data/split/val.txt"},
            "setup: {script: [echo base > downloaded.pt]}\ntest: {script: [echo 0.9 > score.txt]}");
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(outputsOf(newestId()), (QStringList{"data/split/val.txt=s", "out/adapter_config.json=x",
                                                     "out/checkpoint-5/optimizer.pt=x", "out/m.tflite=x",
                                                     "out/model-00001-of-00002.bin=x", "out/plot.png=x",
                                                     "out/tokenizer.model=x", "score.txt=0.9"}));
        VERIFY_CONTAINS(contentsOf(m_server->home() + "/.sortie/jobs/" + newestId() + "/status.json"),
                        R"("leftBehind":[".netrc","data/MNIST/"])");
    }

    void weightsSavedOverAnInputAreTheJobsOwn_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QByteArray>("outputs");
        QTest::newRow("folder") << "{from: ../runs, to: runs}" << QByteArray();
        QTest::newRow("one file") << "{from: ../runs/w/last.pt, to: runs/w/last.pt}" << QByteArray();
        QTest::newRow("job") << "{from: 'job:%1/runs', to: runs}" << QByteArray();
        QTest::newRow("archive") << "{from: ../runs.tar, to: runs, extract: true}" << QByteArray();
        QTest::newRow("pattern") << "{from: ../runs, to: runs}" << QByteArray(", outputs: ['**/*.pt']");
    }

    void weightsSavedOverAnInputAreTheJobsOwn()
    {
        QFETCH(QString, input);
        QFETCH(QByteArray, outputs);
        m_scratch.write("runs/w/last.pt", "epoch 10\n");
        m_scratch.write("runs/w/older.pt", "epoch 5\n");
        VERIFY_STATUS(runProgram("tar", {"-cf", "../runs.tar", "w"}, m_scratch.path("runs")), 0);
        const Project project(m_scratch, "resumed", "box");
        if (input.contains("%1")) {
            project.setScript({"mkdir -p runs/w", "echo epoch 10 > runs/w/last.pt"});
            VERIFY_STATUS(project.run(), 0);
            input = input.arg(newestId());
        }
        QStringList ids;
        for (const QString &epoch : {QString("50"), QString("70")}) {
            project.setScript({"cat runs/w/last.pt", "test ! -e runs/w/best.pt",
                               "echo epoch " + epoch + " > runs/w/last.pt", "echo best > runs/w/best.pt",
                               "false"},
                              "io: {inputs: [" + input.toUtf8() + "]" + outputs + "}");
            ids.append(project.start());
            QCOMPARE(askAboutJob("wait", ids.last())["reason"], "run_failed");
            VERIFY_CONTAINS(logOf(ids.last()), "epoch 10\n");
        }
        QCOMPARE(contentsOf(runSortie({"job", "fetch", ids[0], "--file", "runs/w/last.pt"}).out.trimmed()),
                 "epoch 50\n");
        QCOMPARE(outputsOf(ids[0]), (QStringList{"runs/w/best.pt=best", "runs/w/last.pt=epoch 50"}));
        QCOMPARE(outputsOf(ids[1]), (QStringList{"runs/w/best.pt=best", "runs/w/last.pt=epoch 70"}));
    }

    void curvesUnderAnInputAreFound()
    {
        m_scratch.write("earlier/note", "");
        const Project project(m_scratch, "curves", "box");
        project.setScript({R"(printf 'epoch,loss\n0,2\n1,1\n' > runs/results.csv)"},
                          "io: {inputs: [{from: ../earlier, to: runs}]}");
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(askAboutJob("metrics", newestId())["series"].toObject()["loss"].toArray().size(), 2);
    }

    void inputsMayOverlapAndLeaveHostDataAlone()
    {
        m_scratch.write("box/home/pool/theirs", "t");
        m_scratch.write("first/sub/a", "1");
        m_scratch.write("second/a", "2");
        const Project project(m_scratch, "overlap", "box");
        project.write("d/own", "o");
        project.setScript(
            {"cat d/own d/sub/a h/theirs h/in/a; echo", "ls d d/sub h", "touch d/sub/new h/in/new"},
            "io: {inputs: [{from: ../first, to: d}, {from: ../second, to: d/sub}, "
            "{from: 'host:pool', to: h}, {from: ../second, to: h/in}]}");
        for (int round = 0; round < 2; ++round)
            QCOMPARE(project.run().out, "o2t2\nd:\nown\nsub\n\nd/sub:\na\n\nh:\nin\ntheirs\n");
        QCOMPARE(QDir(m_scratch.path("box/home/pool")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"theirs"});
    }

    void aLinkMadeByAJobLeadsNoRepairAstray()
    {
        m_scratch.write("lure/set/precious", "p");
        m_scratch.write("nested/a", "a");
        const Project project(m_scratch, "lured", "box");
        project.write("in/own", "");
        project.setScript({"cat in/set/a", "rm -r in", "ln -s " + m_scratch.path("lure") + " in"},
                          "io: {inputs: [{from: ../nested, to: in/set}]}");
        for (int round = 0; round < 2; ++round)
            QCOMPARE(project.run().out, "a");
        QCOMPARE(contentsOf(m_scratch.path("lure/set/precious")), "p");
    }

    void foldersLeftReadOnlyAreReusedAndRemoved()
    {
        m_scratch.write("guarded/sub/a", "a");
        const Project project(m_scratch, "locked");
        project.write("src/code", "");
        project.setScript({"pwd", "cat data/sub/a", "mkdir -p o/p", "echo w > o/p/w.pt",
                           "touch src/new data/sub/new", "chmod -R a-w ."},
                          "io: {inputs: [{from: ../guarded, to: data}]}");
        // Without these rights, root is held to a folder's mode like anyone else.
        const auto asUser = [&](const QStringList &arguments) {
            return runProgram(
                "setpriv",
                QStringList{"--bounding-set=-dac_override,-dac_read_search", buildPath("bin/sortie")} +
                    arguments,
                project.path());
        };
        const Outcome first = asUser({"run", "--on", "local"});
        VERIFY_STATUS(first, 0);
        const QString id = newestId();
        QCOMPARE(asUser({"run", "--on", "local"}).out, first.out);
        QCOMPARE(contentsOf(asUser({"job", "fetch", id, "--file", "o/p/w.pt"}).out.trimmed()), "w\n");
        VERIFY_STATUS(asUser({"job", "remove", newestId(), "--yes"}), 0);
        const QString workspace = first.out.split('\n').first();
        QVERIFY(QFile::exists(workspace + "/src"));
        QVERIFY(!QFile::exists(workspace + "/o"));
    }

    void outputsSurviveAFullDisk_data()
    {
        QTest::addColumn<QString>("filling");
        QTest::addColumn<QString>("state");
        QTest::newRow("by the job") << "cat /dev/zero > .cache/filler" << "failed";
        QTest::newRow("by another program")
            << "cat /dev/zero > DISK/filler 2>/dev/null || true" << "succeeded";
    }

    void outputsSurviveAFullDisk()
    {
        QFETCH(QString, filling);
        useDisk(4'000'000);
        const Project project(m_scratch, "full", "box");
        project.setScript(
            {"mkdir -p runs/w .cache", "echo trained > runs/w/best.pt", filling.replace("DISK", m_disk)});
        const QString id = project.start();
        QTEST(askAboutJob("wait", id)["state"].toString(), "state");
        QCOMPARE(outputsOf(id), QStringList{"runs/w/best.pt=trained"});
    }

    void aDatasetTooLargeToCopyIsReadOnly()
    {
        useDisk(30'000'000);
        m_scratch.write("big/shard", noise(18'000'000, 1));
        m_scratch.write("big/label", "cat\n");
        m_scratch.write("big/train/a", "a\n");
        const Project project(m_scratch, "tight", "box");
        const QByteArray inputs = "io: {inputs: [{from: ../big, to: data}]}";
        const QString look = "cat data/label data/train/a; ls data; wc -c < data/shard";
        const QByteArray original = "cat\na\nlabel\nshard\ntrain\n18000000\n";
        project.setScript({"echo ready", waitForFile(m_scratch.path("go")), look}, inputs);
        const QString reader = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(reader).contains("ready\n"), timeout);

        project.setScript(
            {"sed -i s/cat/dog/ data/label", "mv data/train data/val", "touch data/labels.cache"}, inputs);
        VERIFY_STATUS(project.run(), 0);
        QCOMPARE(outputsOf(newestId()), QStringList{"data/label=dog"});
        project.setScript({"echo dog > data/label"}, inputs);
        const Outcome written = project.run();
        VERIFY_STATUS(written, 1);
        VERIFY_CONTAINS(written.out, "read-only");
        VERIFY_CONTAINS(written.out, "Permission denied");
        m_scratch.write("go", "");
        QCOMPARE(askAboutJob("wait", reader)["state"], "succeeded");
        VERIFY_CONTAINS(logOf(reader), original);

        // A job that insists is found out, and the next gets the data as it was sent.
        project.setScript({"chmod u+w data/label", "echo dog > data/label"}, inputs);
        VERIFY_STATUS(project.run(), 1);
        QCOMPARE(newestJob()["reason"], "data_changed");
        project.setScript({look}, inputs);
        VERIFY_CONTAINS(project.run().out, original);
    }

    void oldVersionsAndIdleCopiesGiveWay()
    {
        useDisk(50'000'000);
        const Project project(m_scratch, "turnover", "box");
        for (int round = 0; round < 8; ++round) {
            const QString name = round < 4 ? "start.pt" : QString("set-%1").arg(round);
            const QByteArray bytes = noise(12'000'000, round);
            m_scratch.write(name, bytes);
            project.setScript({"md5sum < in"}, "io: {inputs: [{from: ../" + name.toUtf8() + ", to: in}]}");
            const Outcome ran = project.run();
            VERIFY_STATUS(ran, 0);
            VERIFY_CONTAINS(ran.out, QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex());
        }
    }

    void removingAJobSparesALaunchUnderWay()
    {
        const Project project(m_scratch, "spared", "box");
        project.write("code", "same\n");
        project.setScript({"cat code"});
        VERIFY_STATUS(project.run(), 0);
        const QString old = newestId();
        m_scratch.write("slow/large", noise(200'000'000, 3));
        project.setScript({"cat code"}, "io: {inputs: [../slow]}");
        QProcess launch;
        launch.setWorkingDirectory(project.path());
        launch.start(buildPath("bin/sortie"), {"run", "--on", "box"});
        // The project has been sent once the input's store appears.
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(m_server->home() + "/.sortie/inputs").entryList({"slow-*"}).isEmpty(),
                                 timeout);
        ::kill(pid_t(launch.processId()), SIGSTOP);
        const Outcome removed = runSortie({"job", "remove", old, "--yes"});
        ::kill(pid_t(launch.processId()), SIGCONT);
        VERIFY_STATUS(removed, 0);
        QVERIFY(launch.waitForFinished(timeout));
        QCOMPARE(launch.readAllStandardOutput(), "same\n");
    }
};

QTEST_GUILESS_MAIN(TestOwnData)
#include "tst_owndata.moc"
