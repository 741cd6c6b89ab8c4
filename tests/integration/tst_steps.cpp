#include "jobtestsupport.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// What a spec's steps mean, on this computer.
class TestSteps : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void linesShareOneShell_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<int>("exitCode");
        const auto row = [](const char *name, const QStringList &lines, const QByteArray &output,
                            int exitCode) { QTest::newRow(name) << lines << output << exitCode; };
        row("state carries", {"mkdir d", "cd d", "declare x=1", "f() { echo $x ${PWD##*/}; }", "f"}, "1 d\n",
            0);
        row("first failure ends", {"echo a", "sh -c 'exit 3'", "echo b"}, "a\n", 3);
        row("failing and-list", {"false && echo a", "echo b"}, "", 1);
        row("failure inside an entry", {"echo a\nfalse\necho b"}, "a\n", 1);
        row("loop over entries", {"for i in 1 2; do", "echo $i", "done"}, "1\n2\n", 0);
        row("branch over entries", {"if false; then", "echo a", "else", "echo b", "fi"}, "b\n", 0);
        row("continued line", {"echo a \\", "b"}, "a b\n", 0);
        row("here-document", {"cat <<E", "a", "E", "echo b # done"}, "a\nb\n", 0);
        row("comment", {"# nothing", "echo a"}, "a\n", 0);
        row("reading input", {"cat", "echo a"}, "a\n", 0);
        row("writing to /dev/stdout", {"echo a", "echo b > /dev/stdout"}, "a\nb\n", 0);
        row("closed pipe", {"yes | head -n 1"}, "y\n", 0);
        row("failure in a pipeline", {"sh -c 'echo a; exit 3' | tee log", "echo b"}, "a\n", 3);
        row("no line end", {"printf 'a\\rb'"}, "a\rb", 0);
    }

    void linesShareOneShell()
    {
        QFETCH(QStringList, lines);
        QFETCH(int, exitCode);
        const Project project(m_scratch, "lines");
        project.setScript(lines);
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, exitCode == 0 ? 0 : 1);
        QTEST(outcome.out, "output");
        QCOMPARE(newestJob()["exit_code"].toInt(), exitCode);
    }

    void unfinishedLineFails()
    {
        const Project project(m_scratch, "lines");
        project.setScript({"echo 'open"});
        QCOMPARE(project.run().status, 1);
    }

    void stepsRunInOrderFromTheWorkspace()
    {
        const Project project(m_scratch, "order");
        project.setScript(
            {"ls -d made", "exit 4"},
            "setup: {script: [mkdir made, cd made]}\ntest: {script: [echo test]}\nteardown: {script: [echo down]}");
        QCOMPARE(project.run().out, "made\ndown\n");
        QCOMPARE(newestJob()["reason"], "run_failed");
    }

    void failuresAreNamed_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("reason");
        QTest::addColumn<QString>("message");
        QTest::newRow("plain") << "echo No matching distribution; exit 2" << "setup_failed"
                               << "The setup step failed with exit status 2";
        QTest::newRow("typo") << "pyhton train.py" << "setup_failed" << "a command was not found";
        QTest::newRow("gpu memory")
            << "echo 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB'; false"
            << "cuda_out_of_memory" << "batch size";
        QTest::newRow("driver")
            << "echo 'RuntimeError: The NVIDIA driver on your system is too old (found version 11040).'; false"
            << "driver_too_old" << "Update the driver";
        QTest::newRow("disk") << "echo x > /dev/full" << "disk_full" << "disk is full";
        QTest::newRow("killed") << "sh -c 'kill -9 $$'" << "killed" << "too much memory";
    }

    void failuresAreNamed()
    {
        QFETCH(QString, line);
        QFETCH(QString, message);
        const Project project(m_scratch, "failing");
        project.write("fail.sh", "echo last words\n" + line.toUtf8());
        project.setScript({"echo never"}, "setup: {script: [bash fail.sh]}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.err, message);
        VERIFY_CONTAINS(outcome.err, "| last words");
        QVERIFY(!outcome.out.contains("never"));
        QTEST(newestJob()["reason"].toString(), "reason");
    }

    void preparedDataIsMadeOnceForEachRecipe()
    {
        const Project project(m_scratch, "prepared");
        project.setScript(
            {"cat data/set/n"},
            "params: {n: {type: int, default: 1}}\n"
            "prepare: {script: [echo making, mkdir -p data/set, 'echo ${{ params.n }} > data/set/n'], creates: data/set}");
        QCOMPARE(project.run().out, "making\n1\n");
        QCOMPARE(project.run().out, "1\n");
        VERIFY_CONTAINS(runSortie({"job", "show", newestJob()["id"].toString()}).out, "prepare: reused\n");
        QCOMPARE(project.run({"--param", "n=2"}).out, "making\n2\n");
        project.write("data/set/n", "uploaded\n");
        QCOMPARE(project.run().out,
                 "sortie: The job came with data at data/set, so the prepare step is skipped.\nuploaded\n");
    }

    void preparedDataComesBackWholeAndFollowsItsInputs()
    {
        const Project project(m_scratch, "splits");
        m_scratch.write("pool/a", "old\n");
        project.setScript(
            {"cat data/train/a data/labels", "echo w > data/train/best.pt", "ls data/train"},
            "io: {inputs: [{from: ../pool, to: raw}]}\n"
            "prepare: {script: [mkdir -p data/train, ln -s ../../raw/a data/train, cp raw/a data/labels], creates: data/train}");
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(project.run().out, "old\nold\na\nbest.pt\n");
            QVERIFY(runSortie({"job", "fetch", newestJob()["id"].toString()})
                        .out.endsWith("data/train/best.pt\n"));
        }
        QCOMPARE(newestJob().value("steps")[0]["skipped"], true);
        m_scratch.write("pool/a", "new\n");
        QVERIFY(project.run().out.startsWith("new\nnew\n"));
    }

    void outputsOnAnotherDiskStayTheJobsOwn()
    {
        const Project project(m_scratch, "elsewhere");
        m_scratch.write("big/earlier.pt", "");
        runProgram("touch", {"-d", "yesterday", m_scratch.path("big/earlier.pt")});
        project.write("start.pt", "");
        project.setScript({"ln -s " + m_scratch.path("big") + " runs", "echo $SORTIE_JOB_ID > runs/best.pt",
                           "sleep 0.05", "mv start.pt moved.pt"});
        const QString first = project.start();
        QCOMPARE(askAboutJob("wait", first)["state"], "succeeded");
        VERIFY_STATUS(project.run(), 0);
        const QByteArrayList fetched = runSortie({"job", "fetch", first}).out.trimmed().split('\n');
        QCOMPARE(fetched.size(), 2);
        QVERIFY(fetched[0].endsWith("moved.pt"));
        QCOMPARE(contentsOf(fetched[1]).trimmed(), first.toUtf8());
    }

    void patternThatMatchesNothingIsNamed()
    {
        const Project project(m_scratch, "patterns");
        project.setScript({"mkdir -p w/deep", "touch r.txt w/deep/m.onnx"},
                          "io: {outputs: [{from: r.txt}, {from: w}, {from: '*.{onnx,json}'}]}");
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.err.count("No file matches"), 1);
        VERIFY_CONTAINS(outcome.err, "*.{onnx,json}");
        QCOMPARE(runSortie({"job", "fetch", newestJob()["id"].toString()}).out.count('\n'), 2);
    }

    void timeLimitStopsTheJob()
    {
        const Project project(m_scratch, "slow");
        project.setScript({"sleep 1000"}, "job: {max_hours: 0.0003}\nteardown: {script: [echo down]}");
        QCOMPARE(project.run().out, "down\n");
        QCOMPARE(newestJob()["reason"], "time_limit");
    }

    void secretsReachTheJobAndNoFile()
    {
        const Project project(m_scratch, "secretive");
        project.setScript({"printf %s \"$MY_TOKEN\" | wc -c"}, "secrets: [MY_TOKEN]");
        const Outcome without = project.run();
        VERIFY_STATUS(without, 2);
        VERIFY_CONTAINS(without.err, "sortie secret set MY_TOKEN");

        qputenv("MY_TOKEN", "tok-3f9a7c");
        QCOMPARE(project.run().out, "10\n");
        QVERIFY(!project.run({"--dry-run"}).out.contains("tok-3f9a7c"));
        QCOMPARE(runProgram("grep", {"-rl", "tok-3f9a7c", m_scratch.path()}).status, 1);
    }

    void gitProjectIsClonedOnTheMachine()
    {
        const Project origin(m_scratch, "origin");
        origin.write("hello.txt", "from git\n");
        QCOMPARE(
            runProgram(
                "sh",
                {"-c",
                 "git init -q . && git add . && git -c user.name=t -c user.email=t@example.com commit -qm a && git tag v1"},
                origin.path())
                .status,
            0);
        const Project project(m_scratch, "cloning");
        project.setScript({"cat hello.txt"},
                          "project: {type: git, url: '" + origin.path().toUtf8() + "', ref: v1}");
        for (int round = 0; round < 2; ++round)
            VERIFY_CONTAINS(project.run().out, "from git");
    }

    void outputsDefaultToWhatTheJobWrote()
    {
        const Project project(m_scratch, "outputs");
        project.write("pretrained.pt", "uploaded");
        project.setScript({"mkdir -p runs/w venv/site-packages", "echo w > runs/w/best.pt",
                           "printf 'epoch,loss\\n0,2\\n1,1\\n' > runs/results.csv",
                           "touch runs/plot.png venv/site-packages/a.pth"});
        const QString id = project.start();
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");
        const QString to = m_scratch.path("fetched");
        QStringList fetched = QString(runSortie({"job", "fetch", id, "--to", to}).out).trimmed().split('\n');
        fetched.sort();
        QCOMPARE(fetched,
                 (QStringList{to + "/runs/plot.png", to + "/runs/results.csv", to + "/runs/w/best.pt"}));
        QCOMPARE(contentsOf(to + "/runs/w/best.pt"), "w\n");
        QCOMPARE(askAboutJob("metrics", id)["series"].toObject()["loss"].toArray(),
                 (QJsonArray{QJsonArray{0, 2}, QJsonArray{1, 1}}));
    }

    void runAgainUsesTheCodeOfThen()
    {
        const Project project(m_scratch, "again");
        project.write("code.txt", "then\n");
        project.setScript({"cat code.txt"});
        const QString first = project.start();
        project.write("code.txt", "now\n");
        QCOMPARE(project.run().out, "now\n");
        QCOMPARE(runSortie({"job", "again", first}).out, "then\n");
    }

    void removingLeavesOnlyTheVersion()
    {
        const Project project(m_scratch, "removed");
        project.setScript({"echo w > unique-name.pt"});
        VERIFY_STATUS(project.run(), 0);
        const QString id = newestJob()["id"].toString();
        QCOMPARE(runSortie({"job", "remove", id}).status, 1);
        QCOMPARE(runSortie({"job", "remove", id, "--yes"}).status, 0);
        QCOMPARE(runSortie({"job", "show", id}).status, 2);
        const auto copies = [this] {
            return runProgram("find", {m_scratch.path(), "-name", "unique-name.pt"}).out;
        };
        QVERIFY(copies().endsWith("/versions/" + id.toUtf8() + "/files/unique-name.pt\n"));
        QCOMPARE(copies().count('\n'), 1);
        VERIFY_STATUS(runSortie({"model", "delete", id, "--yes"}), 0);
        QCOMPARE(copies(), "");
    }

    void badLaunchesAreRefused_data()
    {
        QTest::addColumn<QByteArray>("more");
        QTest::addColumn<QString>("message");
        QTest::newRow("broken spec") << QByteArray("job: {max_hours: soon}") << "sortie.yml:3:18";
        QTest::newRow("missing environment file") << QByteArray("environment: {pip: gone.txt}") << "gone.txt";
        QTest::newRow("missing input")
            << QByteArray("io: {inputs: [{from: gone, to: data}]}") << "does not exist on this computer";
        QTest::newRow("image") << QByteArray("environment: {image: --privileged}")
                               << "not the name of a container image";
    }

    void badLaunchesAreRefused()
    {
        QFETCH(QByteArray, more);
        QFETCH(QString, message);
        const Project project(m_scratch, "refused");
        project.setScript({"true"}, more);
        const Outcome outcome = project.run();
        VERIFY_STATUS(outcome, 2);
        VERIFY_CONTAINS(outcome.err, message);
    }
};

QTEST_GUILESS_MAIN(TestSteps)
#include "tst_steps.moc"
