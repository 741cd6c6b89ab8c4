#include "charts/curvesview.h"
#include "jobs/highlights.h"
#include "jobs/jobspage.h"
#include "runningapp.h"
#include "store/localfiles.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QListView>
#include <QSignalSpy>
#include <QTimer>
#include <QTreeView>

using namespace sortie;
using namespace sortie::test;

#define AWAIT_EQUAL(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, timeout)

/// Sweeps, from the launch dialog to their ranking.
class TestSweepWindow : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    std::optional<RunningApp> m_app;

    /// A width of 32 is best, and one of 128 waits to be let go.
    void openSweepForm() const
    {
        const Project project(*m_scratch, "shapes");
        project.write("train.awk", R"(BEGIN {
    miss = (log(width / 36) ^ 2 + rate) / 4
    for (step = 1; step <= 40; ++step)
        printf "step=%d loss=%.4f val_accuracy=%.4f\n", step, miss + 4 / (step + 3), 0.95 - miss - 1 / (step + 2)
})");
        project.setScript({"awk -v width=${{ params.width }} -v rate=${{ params.lr }} -f train.awk",
                           "echo ${{ params.width }} >best.pt",
                           "[ ${{ params.width }} != 128 ] || " + waitForFile(m_scratch->path("go"))},
                          "params:\n"
                          "  width: {type: int, help: Channels in each layer}\n"
                          "  lr: {type: float, default: 0.01, help: Learning rate}");
        dropFiles(m_app->window(), {project.path()});
        m_app->click("launch");
        QTest::keyClick(m_app->await("sweepSwitch"), Qt::Key_Space);
    }

    [[nodiscard]] QString rankingColumn(const QString &title) const
    {
        const QAbstractItemModel *model = child<QTreeView>(m_app->window(), "sweepRanking")->model();
        QStringList cells;
        for (int column = 0; column < model->columnCount(); ++column) {
            for (int row = 0; row < model->rowCount() && model->headerData(column, Qt::Horizontal) == title;
                 ++row)
                cells.append(model->index(row, column).data().toString());
        }
        return cells.join(' ');
    }

private slots:
    void init()
    {
        m_scratch.emplace();
        m_app.emplace();
    }

    void cleanup() { m_app.reset(); }

    void aGridIsLaunchedOverlaidAndRanked()
    {
        openSweepForm();
        QWidget *launch = child(m_app->await("launchDialog"), "dialogAccept");
        m_app->type("sweep.width", "128..16");
        VERIFY_CONTAINS(m_app->textOf("sweepNote.width"), "must rise");
        QVERIFY(!launch->isEnabled());
        screenshot(launch->window(), "sweep-refused");
        m_app->type("sweep.width", "16..128:log:4");
        m_app->type("sweep.lr", "0.01, 0.1");
        m_app->type("sweepParallel", "3");
        QCOMPARE(m_app->textOf("sweepSummary"), "A grid of 8 trials, 3 at a time.");
        m_app->await("dialogAccept");
        screenshot(launch->window(), "sweep-launch");
        m_app->click("dialogAccept");

        auto *table = m_app->await<QTreeView>("sweepRanking");
        auto *list = m_app->await<QListView>("jobList");
        const QAbstractItemModelTester tableTester(table->model());
        const QAbstractItemModelTester listTester(list->model());
        AWAIT_CONTAINS(m_app->textOf("sweepView"), "6 of 8 trials done");
        auto *curves = m_app->await<ui::CurvesView>("sweepCurves");
        AWAIT_EQUAL(curves->pointCount("val_accuracy", 7), 40);
        QCOMPARE(list->model()->rowCount(), 1);
        screenshot(m_app->window(), "sweep-running");
        m_scratch->write("go", {});
        AWAIT_CONTAINS(m_app->textOf("sweepView"), "Succeeded · 8 of 8");
        QCOMPARE(m_app->await<QComboBox>("sweepMetric")->currentText(), "val_accuracy");
        QCOMPARE(rankingColumn("width"), "32 32 64 64 16 16 128 128");
        QCOMPARE(m_app->window()->size(), QSize(1280, 720));

        const QSignalSpy opened(m_app->window()->findChild<ui::JobsPage *>(),
                                &ui::JobsPage::resultsRequested);
        m_app->click("openBest");
        QCOMPARE(contentsOf(jobs::bestWeights(opened.value(0).value(0).toString())), "32\n");
        m_app->click("page.jobs");
        QTest::keyClick(m_app->await("sweepGoal"), Qt::Key_Down);
        AWAIT_EQUAL(rankingColumn("width"), "128 128 16 16 64 64 32 32");

        table->setCurrentIndex(table->model()->index(1, 0));
        QCOMPARE(curves->pointCount("loss", 1), 0);
        QTest::keyClick(table, Qt::Key_Return);
        m_app->await("jobTabs");
        QCOMPARE(list->model()->rowCount(), 9);
        AWAIT_CONTAINS(m_app->textOf({}), "width=128");
        screenshot(m_app->window(), "sweep-trial");
    }

    void aDirectionIsAskedForAndTrialsAreCompared()
    {
        const Project project(*m_scratch, "rough");
        project.setScript({"echo epoch 1 val_roughness=0.${{ params.x }}", "echo epoch 2 val_roughness=0.9",
                           "echo 1 >best.pt"},
                          "params: {x: {type: int, default: 1}}");
        VERIFY_STATUS(project.run(), 0);
        const Outcome swept = runSortie({"sweep", "--on", "local", "--param", "x=3,2"}, project.path());
        VERIFY_CONTAINS(swept.err, "--goal min");
        m_app->click("page.jobs");
        auto *list = m_app->await<QListView>("jobList");
        AWAIT_EQUAL(list->model()->rowCount(), 2);
        list->setCurrentIndex(list->model()->index(0, 0));
        AWAIT_CONTAINS(m_app->textOf("sweepBanner"), "Choose Highest or Lowest");
        QCOMPARE(rankingColumn("Rank"), "– –");
        screenshot(m_app->window(), "sweep-direction");
        QTest::keyClick(m_app->await("sweepGoal"), Qt::Key_End);
        AWAIT_EQUAL(rankingColumn("x"), "2 3");

        list->selectAll();
        AWAIT_CONTAINS(m_app->textOf({}), "Comparing 3 jobs");
        screenshot(m_app->window(), "sweep-compared");

        list->setCurrentIndex(list->model()->index(1, 0));
        m_app->await("jobVersion");
        QString question;
        QTimer::singleShot(0, this, [&] {
            QWidget *accept = m_app->await("confirmAccept");
            question = m_app->textOf({}) + accept->window()->windowTitle();
            screenshot(accept->window(), "job-removal");
            accept->window()->close();
        });
        m_app->choose("removeJob");
        AWAIT_CONTAINS(question, "Version rough:1 keeps its weights");
        VERIFY_CONTAINS(question, " of rough?");
    }

    void aRandomSearchIsCancelledAndDeleted()
    {
        openSweepForm();
        m_app->type("sweep.width", "128");
        m_app->type("sweep.lr", "1e-3..1:log");
        QTest::keyClick(m_app->await("sweepMethod"), Qt::Key_Down);
        m_app->type("sweepTrials", "3");
        m_app->type("sweepSeed", "5");
        QCOMPARE(m_app->textOf("sweepSummary"), "3 random trials with seed 5, 1 at a time.");
        screenshot(m_app->await("dialogAccept")->window(), "sweep-random");
        m_app->click("dialogAccept");
        m_app->await("sweepRanking");
        AWAIT_EQUAL(rankingColumn("State"), "Running Waiting Waiting");

        m_app.reset();
        m_app.emplace();
        m_app->click("page.jobs");
        m_app->confirming([this] { m_app->click("cancelSweep"); });
        AWAIT_CONTAINS(m_app->textOf("sweepView"), "Cancelled");
        AWAIT_EQUAL(rankingColumn("State"), "Cancelled Not run Not run");
        m_app->confirming([this] { m_app->choose("removeSweep"); });
        m_app->await("launchFirstJob");
        QVERIFY(newestJob().isEmpty());
    }
};

QTEST_MAIN(TestSweepWindow)
#include "tst_sweepwindow.moc"
