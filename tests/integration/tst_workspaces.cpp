#include "jobtestsupport.h"
#include "protocol/manifest.h"
#include "sshserver.h"

#include <QDir>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

#include <sys/mount.h>

using namespace sortie::test;

/// What reaches a host over SSH, and what comes back.
class TestWorkspaces : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;

    static QByteArray noise(qsizetype size, quint32 seed)
    {
        QByteArray bytes(size, 0);
        QRandomGenerator(seed).fillRange(reinterpret_cast<quint32 *>(bytes.data()), size / 4);
        return bytes;
    }

    /// All that has crossed loopback, which in this namespace is ours alone.
    static qint64 bytesSent()
    {
        const QByteArray table = contentsOf("/proc/net/dev");
        return table.mid(table.indexOf("lo:") + 3).simplified().split(' ').first().toLongLong();
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
    }

    void modesLinksAndTimesArrive()
    {
        const Project project(m_scratch, "kinds", "box");
        project.write(".gitignore", "*.log\n");
        project.write("skipped.log", "x");
        QCOMPARE(
            runProgram(
                "sh",
                {"-ec",
                 "mkdir empty d; echo a > d/a; : > zero; chmod 750 d/a; chmod 640 zero; touch -d @1600000000 d/a; ln -s d/a link; ln -s . self; ln -s gone broken"},
                project.path())
                .status,
            0);
        project.setScript({"stat -c '%n %a %Y' d/a", "stat -c '%n %a %s' zero", "readlink link self broken",
                           "ls -d empty", "ls *.log 2>/dev/null || echo no log"});
        for (int round = 0; round < 2; ++round) {
            const Outcome outcome = project.run();
            QCOMPARE(outcome.out, "d/a 750 1600000000\nzero 640 0\nd/a\n.\ngone\nempty\nno log\n");
            VERIFY_CONTAINS(outcome.err, "broken is a link to gone, which does not exist");
            VERIFY_CONTAINS(outcome.err, "Left out by ignore rules: skipped.log");
        }
    }

    void onlyChangesAreSentAgain()
    {
        const Project project(m_scratch, "changes", "box");
        project.write("large.bin", noise(5'000'000, 1));
        project.write("small.bin", noise(500'000, 2));
        project.write("turns-into-folder", "x");
        project.write("gone/file", "x");
        project.setScript({"find . -type f | sort | xargs cksum"});
        VERIFY_STATUS(project.run(), 0);

        QCOMPARE(
            runProgram("sh", {"-ec", "rm -r gone turns-into-folder; mv large.bin moved.bin"}, project.path())
                .status,
            0);
        project.write("turns-into-folder/new", "y");
        const qint64 before = bytesSent();
        const Outcome second = project.run();
        QVERIFY2(bytesSent() - before < 100'000, qPrintable(QString::number(bytesSent() - before)));
        QCOMPARE(
            second.out,
            runProgram("sh", {"-c", "find . -type f | LC_ALL=C sort | xargs cksum"}, project.path()).out);
    }

    void jobsNeverMeet()
    {
        const Project project(m_scratch, "apart", "box");
        project.write("config", "aaa\n");
        const QString go = m_scratch.path("go-apart");
        project.setScript({"printf bbb | dd of=config conv=notrunc 2>/dev/null", "echo first > mine.pt",
                           "echo ready", waitForFile(go), "cat config mine.pt"});
        const QString first = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(first).contains("ready"), timeout);

        project.setScript({"cat config", "ls", "echo second > mine.pt"});
        QCOMPARE(project.run().out, "aaa\nconfig\nsortie.yml\n");
        m_scratch.write("go-apart", "");
        QCOMPARE(runSortie({"job", "attach", first}).out, "ready\nbbb\nfirst\n");

        // This one takes over the first one's folder, and must leave it what it wrote.
        QCOMPARE(project.run().out, "aaa\nconfig\nsortie.yml\n");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", first, "--file", "config"}).out.trimmed()), "bbb\n");
        QCOMPARE(contentsOf(runSortie({"job", "fetch", first, "--file", "mine.pt"}).out.trimmed()),
                 "first\n");
    }

    void datasetIsSentOnce()
    {
        const Project project(m_scratch, "with-data", "box");
        project.write(".gitignore", "data/\n");
        project.write("data/large", noise(3'000'000, 3));
        project.write("data/sub/small", noise(300'000, 4));
        project.write("data/label", "one\n");
        m_scratch.write("box/home/sets/there/file", "on the host\n");
        m_scratch.write("single.txt", "single\n");
        project.setScript(
            {"cat data/label theirs/file in/one.txt", "cat data/large data/sub/small | wc -c",
             "echo x >> data/cache", "wc -l < data/cache"},
            "io:\n  inputs: [{from: data, to: data}, {from: 'host:~/sets/there', to: theirs}, {from: ../single.txt, to: in/one.txt}]");
        QCOMPARE(project.run().out, "one\non the host\nsingle\n3300000\n1\n");

        const qint64 before = bytesSent();
        QCOMPARE(project.run().out, "one\non the host\nsingle\n3300000\n1\n");
        project.write("data/label", "two\n");
        QCOMPARE(project.run().out, "two\non the host\nsingle\n3300000\n1\n");
        QVERIFY2(bytesSent() - before < 200'000, qPrintable(QString::number(bytesSent() - before)));
        const qint64 stored = runProgram("du", {"-sb", m_server->home() + "/.sortie/inputs"})
                                  .out.split('\t')
                                  .first()
                                  .toLongLong();
        QVERIFY2(stored < 3'500'000, qPrintable(QString::number(stored)));
    }

    void launchesAtOnceShareANewDataset()
    {
        const Project project(m_scratch, "together", "box");
        m_scratch.write("fresh-set/large", noise(30'000'000, 7));
        project.setScript({"wc -c < data/large"}, "io: {inputs: [{from: ../fresh-set, to: data}]}");
        const Outcome outcome =
            runProgram("sh",
                       {"-c", "for i in 1 2 3 4; do \"$0\" run --on box & sleep 0.1; done; wait",
                        buildPath("bin/sortie")},
                       project.path());
        QVERIFY2(outcome.out == QByteArray("30000000\n").repeated(4), outcome.err.constData());
    }

    void datasetOfLinksArrivesAsFiles()
    {
        const Project project(m_scratch, "linked", "box");
        m_scratch.write("pool/images/a", "a\n");
        m_scratch.write("split/b", "b\n");
        runProgram(
            "sh",
            {"-c",
             "ln -s ../pool/images/a one; ln -s ../pool/images all; ln -s b near; ln -s .. up; ln -s $PWD ../pool/images/back"},
            m_scratch.path("split"));
        project.setScript({"cat data/one data/all/a data/near", "cd data; find . -type l"},
                          "io: {inputs: [{from: ../split, to: data}]}");
        const Outcome outcome = project.run();
        QCOMPARE(outcome.out, "a\na\nb\n./near\n");
        QCOMPARE(outcome.err.count("a folder that holds it"), 2);
    }

    void runningJobKeepsItsDataset()
    {
        const Project project(m_scratch, "changing-data", "box");
        m_scratch.write("set/label", "old\n");
        const QByteArray inputs = "io: {inputs: [{from: ../set, to: data}]}";
        project.setScript({"echo ready", waitForFile(m_scratch.path("go-data")), "cat data/label"}, inputs);
        const QString first = project.start();
        QTRY_VERIFY_WITH_TIMEOUT(logOf(first).contains("ready"), timeout);
        m_scratch.write("set/label", "new\n");
        project.setScript({"cat data/label"}, inputs);
        QCOMPARE(project.run().out, "new\n");
        m_scratch.write("go-data", "");
        QCOMPARE(runSortie({"job", "attach", first}).out, "ready\nold\n");
    }

    void awkwardNamesStayText()
    {
        const QString awkward = "a b 'c' \"d\" $(touch pwned) `touch pwned` é\\";
        VERIFY_STATUS(
            runSortie({"host", "add", awkward, m_server->address(), "--identity", m_server->keyFile(),
                       "--host-key", m_server->fingerprint(), "--dir", "~/" + awkward}),
            0);
        const Project project(m_scratch, awkward, awkward);
        project.write(awkward + "/-" + awkward, "inside\n");
        project.setScript(
            {"cat ./*/-*", "printf '%s\\n' ${{ params.text }} \"$NOTE\"", "echo w > ${{ params.text }}.pt"},
            "params: {text: {type: string}}\nenv: {NOTE: '${{ params.text }}'}");
        const Outcome outcome = project.run({"--param", "text=" + awkward});
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.out, ("inside\n" + awkward + '\n' + awkward + '\n').toUtf8());
        VERIFY_STATUS(
            runSortie({"job", "fetch", newestJob()["id"].toString(), "--to", m_scratch.path("awkward-out")}),
            0);
        QCOMPARE(contentsOf(m_scratch.path("awkward-out/" + awkward + ".pt")), "w\n");
        QVERIFY(QFileInfo(m_server->home() + '/' + awkward).isDir());
        QCOMPARE(runProgram("find", {m_scratch.path(), "-name", "pwned"}).out, "");
    }

    void downloadGoesOnAndIsChecked()
    {
        const Project project(m_scratch, "download", "box");
        const QByteArray weights = noise(6'000'000, 5);
        m_scratch.write("weights-source", weights);
        project.setScript({"cp " + m_scratch.path("weights-source") + " best.pt"});
        const QString id = project.start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");

        const QString outputs = "sortie-home/data/jobs/" + id + "/outputs/";
        const QString part =
            outputs + '.' + QString::fromStdString(sortie::digestOf(weights.toStdString()).hex()) + ".part";
        m_scratch.write(part, weights.left(5'000'000));
        const qint64 before = bytesSent();
        VERIFY_STATUS(runSortie({"job", "fetch", id}), 0);
        QVERIFY(bytesSent() - before < 1'500'000);
        QVERIFY(contentsOf(m_scratch.path(outputs + "best.pt")) == weights);

        m_scratch.write(outputs + "best.pt", "damaged");
        m_scratch.write(part, "a wrong beginning");
        VERIFY_STATUS(runSortie({"job", "fetch", id}), 0);
        QVERIFY(contentsOf(m_scratch.path(outputs + "best.pt")) == weights);
    }

    void namesFromTheHostCannotLeaveTheDownloadFolder_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("parent") << "../escaped";
        QTest::newRow("parent inside") << "a/../../escaped";
        QTest::newRow("absolute") << m_scratch.path("escaped");
    }

    void namesFromTheHostCannotLeaveTheDownloadFolder()
    {
        QFETCH(QString, name);
        const Project project(m_scratch, "hostile", "box");
        project.setScript({"touch best.pt", "false"}); // A success is fetched at once, for its version.
        const QString id = project.start();
        QCOMPARE(askAboutJob("wait", id)["state"], "failed");
        const std::string listing =
            sortie::protocol::encodeManifest({{.path = name.toStdString(), .digest = sortie::digestOf("")}});
        m_scratch.write("box/home/.sortie/jobs/" + id + "/outputs.manifest",
                        QByteArray::fromStdString(listing));
        const Outcome fetched = runSortie({"job", "fetch", id, "--to", m_scratch.path("hostile-out/deep")});
        VERIFY_STATUS(fetched, 1);
        VERIFY_CONTAINS(fetched.err, "leads outside its folder");
        QCOMPARE(runProgram("find", {m_scratch.path(), "-name", "escaped"}).out, "");
    }

    void fullDiskIsNamedAtEachStage()
    {
        const auto hostWithDisk = [this](const QString &name, qint64 size) {
            QDir().mkpath(m_scratch.path(name));
            QCOMPARE(::mount("tmpfs", qPrintable(m_scratch.path(name)), "tmpfs", 0,
                             qPrintable(QString("size=%1").arg(size))),
                     0);
            m_server->addAsHost({"--dir", m_scratch.path(name)});
        };
        const Project project(m_scratch, "full", "box");
        project.setScript({"cat /dev/zero > filler"});
        hostWithDisk("tiny", 100'000);
        VERIFY_CONTAINS(project.run().err, "The disk of box is full, so Sortie cannot put its agent");

        hostWithDisk("small", QFileInfo(buildPath("bin/sortie-agent")).size() + 4'000'000);
        project.write("large", noise(9'000'000, 6));
        VERIFY_CONTAINS(project.run().err, "The disk of box is too full: the upload needs 8.6 MB");
        QCOMPARE(newestJob()["reason"], "disk_full");

        QFile::remove(project.path("large"));
        VERIFY_CONTAINS(project.run().err, "The run step failed: the machine's disk is full");
        VERIFY_STATUS(runSortie({"job", "remove", newestJob()["id"].toString(), "--yes"}), 0);
        project.setScript({"true"});
        VERIFY_STATUS(project.run(), 0);
        for (const char *name : {"tiny", "small"})
            ::umount2(qPrintable(m_scratch.path(name)), MNT_DETACH);
    }
};

QTEST_GUILESS_MAIN(TestWorkspaces)
#include "tst_workspaces.moc"
