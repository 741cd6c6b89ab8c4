#include "fixtures.h"
#include "minio.h"
#include "sshserver.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

using namespace sortie::test;

/// Data that is made first: by a prepare step here or on the host, by git, or by an earlier job.
class TestPrepare : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<SshServer> m_server;
    std::optional<Minio> m_store;

    /// A line of shell that stands for the user's own S3 tool. The store speaks HTTPS here.
    [[nodiscard]] QByteArray upload(const QByteArray &file, const QByteArray &path) const
    {
        return R"(curl -sSf --aws-sigv4 aws:amz:us-east-1:s3 -u "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" )"
               R"(-H "x-amz-content-sha256:UNSIGNED-PAYLOAD" --cacert )" +
               m_store->certificate().toUtf8() + " -T " + file + " $AWS_ENDPOINT_URL/" + path;
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = SshServer::obstacle() + Minio::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        m_server.emplace(m_scratch, "box", 2222);
        m_server->addAsHost();
        m_store.emplace(m_scratch, "127.0.0.1", 9000, true);
        m_store->exportVariables();
        m_store->makeBucket("made");
    }

    void dataIsMadeIntoABucketOnce_data()
    {
        QTest::addColumn<QByteArray>("where");
        QTest::newRow("target") << QByteArray("target");
        QTest::newRow("local") << QByteArray("local");
    }

    void dataIsMadeIntoABucketOnce()
    {
        QFETCH(QByteArray, where);
        const Project project(m_scratch, "into-" + where, "box");
        project.setScript({"cat data/rows"}, "secrets: [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]\n"
                                             "prepare:\n  where: " +
                                                 where + "\n  creates: s3://made/" + where +
                                                 "/\n"
                                                 "  script: ['echo making', 'echo waves > rows', '" +
                                                 upload("rows", "made/" + where + "/rows") +
                                                 "']\n"
                                                 "io: {inputs: [{from: 's3://made/" +
                                                 where + "/', to: data}]}");
        const Outcome first = project.run();
        VERIFY_STATUS(first, 0);
        QCOMPARE(first.out.count("making\n"), 1);
        VERIFY_CONTAINS(first.out, "waves\n");
        QCOMPARE(QFile::exists(project.path("rows")), where == "local");

        const Outcome second = project.run();
        VERIFY_CONTAINS(second.err, "prepare step is skipped");
        VERIFY_CONTAINS(second.out, "waves\n");
        QVERIFY(!second.out.contains("making"));
    }

    void halfAnUploadIsNotTakenForDone()
    {
        const Project project(m_scratch, "halfway", "box");
        project.write("make.sh", "echo making\n" + upload("rows", "made/half/rows") + "\ntest -e " +
                                     m_scratch.path("whole").toUtf8() + "\n");
        project.write("rows", "first\n");
        project.setScript({"ls data", "cat data/rows"},
                          "secrets: [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]\n"
                          "prepare: {creates: 's3://made/half/', script: [sh -e make.sh]}\n"
                          "io: {inputs: [{from: 's3://made/half/', to: data}]}");
        VERIFY_STATUS(project.run(), 1);
        m_scratch.write("whole", "");
        VERIFY_CONTAINS(project.run().out, "making\n");

        // Another machine learns of the success from the bucket.
        const Outcome elsewhere = runSortie({"run", "--on", "local"}, project.path());
        VERIFY_CONTAINS(elsewhere.out, "\nrows\nfirst\n");
        QVERIFY(!elsewhere.out.contains("making"));
        project.write("rows", "second\n");
        VERIFY_CONTAINS(project.run().out, "\nrows\nsecond\n");
    }

    void whatIsMadeHereTravelsAsData()
    {
        const Project project(m_scratch, "here", "box");
        project.write(".gitignore", "data/\n");
        project.setScript({"cat data/rows"},
                          "params: {word: 'a b; exit 9'}\nprepare: {where: local, creates: data, script: "
                          "['echo making', 'mkdir data', 'echo ${{ params.word }} > data/rows']}");
        const Outcome first = project.run();
        VERIFY_STATUS(first, 0);
        QCOMPARE(contentsOf(project.path("data/rows")), "a b; exit 9\n");
        QCOMPARE(first.out.count("making\n"), 1);
        VERIFY_CONTAINS(first.out, "\na b; exit 9\n");
        QCOMPARE(logOf(newestJob()["id"].toString()), first.out);
        const Outcome second = project.run();
        VERIFY_CONTAINS(second.out, "a b; exit 9\n");
        QVERIFY(!second.out.contains("making"));
    }

    void aFailureHereReachesNoMachineAndIsNotTakenForDone()
    {
        const Project project(m_scratch, "failing", "box");
        project.setScript({"cat data/rest"}, "prepare: {where: local, creates: data, script: "
                                             "['mkdir -p data', 'touch data/first', 'cp source data/rest']}");
        const Outcome failed = project.run();
        VERIFY_STATUS(failed, 1);
        VERIFY_CONTAINS(failed.err, "The prepare step failed on this computer");
        const QJsonObject job = newestJob();
        QCOMPARE(job["reason"], "prepare_failed");
        VERIFY_CONTAINS(logOf(job["id"].toString()), "source");
        QCOMPARE(filesWith(job["id"].toString().toUtf8(), {m_server->home()}), "");

        project.write("source", "all of it");
        VERIFY_CONTAINS(project.run().out, "all of it");

        project.setScript({"true"}, "prepare: {where: local, creates: other, script: ['true']}");
        VERIFY_CONTAINS(project.run().err, "ended without creating other");
    }

    void aCancelEndsTheStepHere()
    {
        const Project project(m_scratch, "cancelled", "box");
        project.setScript({"true"}, "prepare: {where: local, script: ['sleep 7654 & touch began; wait']}");
        QProcess launch;
        launch.setWorkingDirectory(project.path());
        launch.start(buildPath("bin/sortie"), {"run", "--on", "box"});
        WAIT_UNTIL(QFile::exists(project.path("began")));
        QCOMPARE(askAboutJob("cancel", newestJob()["id"].toString())["state"], "cancelled");
        QVERIFY(launch.waitForFinished(timeout));
        WAIT_UNTIL(processesWith("sleep 7654").isEmpty());
    }

    void aRepositoryIsClonedOnTheHostAtItsRef()
    {
        const Project origin(m_scratch, "origin");
        const Outcome made =
            runProgram("sh",
                       {"-ec", "git init -q -b main .; for n in old new; do echo $n > f; git add f; "
                               "git -c user.name=t -c user.email=t@example.com commit -qm $n; done; "
                               "git rev-parse HEAD~"},
                       origin.path());
        VERIFY_STATUS(made, 0);
        m_store->put("made/beside", "with data\n");
        const Project project(m_scratch, "cloned", "box");
        project.write("f", "not uploaded");
        const auto runAt = [&](const QByteArray &ref) {
            project.setScript({"cat f beside"},
                              "io: {inputs: ['s3://made/beside']}\nproject: {type: git, url: 'file://" +
                                  origin.path().toUtf8() + "', ref: '" + ref + "'}");
            return project.run();
        };
        VERIFY_CONTAINS(runAt({}).out, "new\nwith data\n");
        VERIFY_CONTAINS(runAt(made.out.trimmed()).out, "old\nwith data\n");
        VERIFY_CONTAINS(runAt("absent").err, "Cloning the repository failed");
        QCOMPARE(newestJob()["reason"], "clone_failed");
    }

    void anEarlierJobsOutputsAreAnInput()
    {
        const QString gate = m_scratch.path("gate");
        const Project trainer(m_scratch, "trainer");
        trainer.setScript({"mkdir -p runs/w", "echo weights > runs/w/best.pt", "echo notes > runs/notes",
                           waitForFile(gate)},
                          "io: {outputs: [runs]}");
        const QString id = trainer.start();
        const Project project(m_scratch, "interpreter", "box");
        const auto runWith = [&](const QString &from, const QString &line) {
            project.setScript(
                {line},
                "params: {of: {type: string}}\nio: {inputs: [{from: 'job:${{ params.of }}', to: in}]}");
            return project.run({"--param", "of=" + from});
        };
        VERIFY_CONTAINS(runWith(id, "true").err, "has not ended");
        m_scratch.write("gate", {});
        QCOMPARE(askAboutJob("wait", id)["state"], "succeeded");

        VERIFY_CONTAINS(runWith(id + "/runs/w/best.pt", "cat in").out, "weights\n");
        VERIFY_CONTAINS(runSortie({"job", "again", newestJob()["id"].toString()}).out, "weights\n");
        VERIFY_CONTAINS(runWith(id + "/runs/w", "cat in/best.pt").out, "weights\n");
        VERIFY_CONTAINS(runWith(id, "cat in/runs/notes").out, "notes\n");
        const QByteArray missing = runWith(id + "/runs/last.pt", "true").err;
        VERIFY_CONTAINS(missing, "has no output runs/last.pt");
        VERIFY_CONTAINS(missing, "runs/w/best.pt");
        VERIFY_CONTAINS(runWith("zzzzzzzz/runs", "true").err, "zzzzzzzz");
    }
};

QTEST_GUILESS_MAIN(TestPrepare)
#include "tst_prepare.moc"
