#include "../shell/runningapp.h"
#include "minio.h"
#include "results/resultspage.h"

#include <QApplication>
#include <QClipboard>
#include <QTreeWidget>

using namespace sortie;
using namespace sortie::test;

/// Buckets in the real window, against a real MinIO.
class TestDataWindow : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::optional<Minio> m_store;

    static void openRow(const RunningApp &app, const QString &name)
    {
        auto *list = app.await<QTreeWidget>("bucketList");
        QTRY_VERIFY_WITH_TIMEOUT(!list->findItems(name, Qt::MatchExactly).isEmpty(), timeout);
        list->setCurrentItem(list->findItems(name, Qt::MatchExactly).first());
        app.click("dialogAccept");
    }

    static void showResults(const RunningApp &app)
    {
        dropFiles(app.window(), {sourcePath("resources/example/images/shapes-1.png")});
    }

private slots:
    void initTestCase()
    {
        if (const QString obstacle = Minio::obstacle(); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        qputenv("OMP_NUM_THREADS", "1");
        m_store.emplace(m_scratch);
        m_store->exportVariables();
        m_store->makeBucket("birds");
        m_store->putFile("birds/run-1/best.pt", sourcePath("resources/example/shapes-tiny.pt"));
        m_store->put("birds/run-1/results.csv", "epoch,loss\n0,1\n");
        m_store->put("birds/run-1/<b>plots/loss.png", "x");
    }

    void weightsAreBrowsedToAndOpen()
    {
        const RunningApp app;
        showResults(app);
        const auto *page = app.await<ui::ResultsPage>("resultsPage");
        app.click("openBucket");
        openRow(app, "birds");
        openRow(app, "run-1");
        QTRY_COMPARE_WITH_TIMEOUT(app.await<QTreeWidget>("bucketList")->topLevelItemCount(), 3, timeout);
        screenshot(app.await("bucketDialog"), "bucket");
        openRow(app, "best.pt");
        QTRY_COMPARE_WITH_TIMEOUT(page->shownMarks().size(), 3, timeout);
        screenshot(app.window(), "bucket-results");

        app.click("openBucket");
        QCOMPARE(app.await("bucketAddress")->property("text"), "s3://birds/run-1/");
    }

    void aPastedAddressOpensAndAWrongOneSaysWhy()
    {
        const RunningApp app;
        showResults(app);
        const auto *page = app.await<ui::ResultsPage>("resultsPage");
        QVERIFY(QTest::qWaitForWindowActive(app.window()));
        QApplication::clipboard()->setText("s3://absent/best.pt");
        QTest::keySequence(app.window(), QKeySequence::Paste);
        AWAIT_CONTAINS(app.textOf("bucketDialog"), "The bucket absent does not exist");
        app.await("bucketAddress");
        screenshot(app.await("bucketDialog"), "bucket-missing");
        app.type("bucketAddress", "birds/run-1/best.pt");
        app.click("dialogAccept");
        QTRY_COMPARE_WITH_TIMEOUT(page->shownMarks().size(), 3, timeout);
    }

    void theReviewTellsOfTheData()
    {
        const Project project(m_scratch, "birds");
        project.setScript({"cp start/best.pt ."},
                          "prepare: {where: local, script: ['echo counting the birds', \"" +
                              waitForFile(m_scratch.path("gate")).toUtf8() +
                              "\"]}\n"
                              "io:\n  inputs: [{from: 's3://birds/run-1/', to: start}]\n"
                              "  outputs: [{from: best.pt, to: 's3://absent/run-2/'}]");
        const RunningApp app;
        dropFiles(app.window(), {project.path()});
        app.click("launch");
        AWAIT_CONTAINS(app.textOf("launchDialog"), "The bucket absent does not exist");
        QVERIFY(!child(app.await("launchDialog"), "dialogAccept")->isEnabled());
        screenshot(app.await("launchDialog"), "launch-missing-bucket");
        app.click("dialogCancel");

        m_store->makeBucket("absent");
        app.click("launch");
        AWAIT_CONTAINS(app.textOf("launchData"),
                       "The machine downloads s3://birds/run-1/: 1.3 MB in 3 files.");
        VERIFY_CONTAINS(app.textOf("launchData"), "Outputs go to s3://absent/run-2/ as they appear.");
        screenshot(app.await("launchDialog"), "launch-data");
        app.click("dialogAccept");
        app.await("jobTabs");
        QTRY_VERIFY_WITH_TIMEOUT(logOf(newestJob()["id"].toString()).contains("counting the birds"), timeout);
        screenshot(app.window(), "job-preparing");
        m_scratch.write("gate", {});
        AWAIT_CONTAINS(app.textOf({}), "Succeeded");
        QCOMPARE(m_store->keys("absent"), QStringList{"run-2/best.pt"});
        screenshot(app.window(), "job-data");
    }
};

QTEST_MAIN(TestDataWindow)
#include "tst_datawindow.moc"
