#include "append.h"
#include "charts/chartcard.h"
#include "charts/curvesview.h"
#include "charts/plotpainting.h"
#include "metrics/journal.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"
#include "widgets/banner.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>
#include <QLineSeries>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSlider>
#include <QTest>
#include <QTreeWidget>

#include <cmath>
#include <random>

using namespace sortie;
using metrics::NamedPoints;
using ui::ChartCard;

namespace {

NamedPoints curve(const std::string &name, int from, int to, const std::function<double(int)> &valueAt)
{
    NamedPoints series{name};
    for (int step = from; step <= to; ++step)
        series.points.push_back({double(step), valueAt(step), 1.7e9 + 3.0 * step});
    return series;
}

double falling(int step)
{
    return 2 / (1 + step * 0.01);
}

} // namespace

class TestCurvesView : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Scratch> m_scratch;
    std::unique_ptr<ui::CurvesView> m_view;

    QString write(const std::vector<NamedPoints> &series, const QString &job = "job")
    {
        const QString path = m_scratch->path(job + "/metrics.bin");
        test::append(path, metrics::encode({.series = series}));
        return path;
    }

    void show(const QList<ui::CurvesRun> &runs)
    {
        bool isDrawn = false;
        const QObject context;
        connect(m_view.get(), &ui::CurvesView::updated, &context, [&] { isDrawn = !m_view->isLoading(); });
        m_view->setRuns(runs);
        QTRY_VERIFY_WITH_TIMEOUT(isDrawn, 60'000);
        QCoreApplication::processEvents();
    }

    [[nodiscard]] ChartCard *card(const QString &title) const
    {
        for (ChartCard *each : m_view->findChildren<ChartCard *>()) {
            if (each->isVisible() && each->plot().title == title)
                return each;
        }
        qFatal("No chart of %s is in sight", qPrintable(title));
    }

    static bool isInked(ChartCard *chart, QPointF pixel)
    {
        const QImage image = chart->grab().toImage();
        const QPoint centre = (pixel * image.devicePixelRatio()).toPoint();
        for (int dx = -2; dx <= 2; ++dx) {
            if (image.pixelColor(centre + QPoint(dx, 0)).hsvSaturation() > 50)
                return true;
        }
        return false;
    }

private slots:
    void init()
    {
        theme::apply(theme::Mode::Light);
        m_scratch = std::make_unique<test::Scratch>();
        m_view = std::make_unique<ui::CurvesView>();
        m_view->resize(780, 430);
        m_view->show();
    }

    void cleanup() { m_view.reset(); }

    void followsAJournalThatDoesNotExistYet()
    {
        const QString path = m_scratch->path("job/metrics.bin");
        show({{"job", path}});
        QVERIFY(test::child(m_view.get(), "curvesEmpty")->isVisible());
        test::screenshot(m_view.get(), "curves-empty");

        write({curve("loss", 0, 9, falling)});
        QTRY_COMPARE(m_view->pointCount("loss"), 10);
        const std::string frame = metrics::encode({.series = {curve("loss", 10, 19, falling)}});
        test::append(path, frame.substr(0, 20));
        m_view->refresh();
        test::append(path, frame.substr(20));
        QTRY_COMPARE(m_view->pointCount("loss"), 20);
        QTRY_COMPARE(m_view->chartTitles(), QStringList{"loss"});
        QTRY_COMPARE(static_cast<QLineSeries *>(card("loss")->chart()->series().first())->count(), 20);

        test::append(path,
                     metrics::encode({.replacesEarlier = true, .series = {curve("acc", 0, 1, falling)}}));
        QTRY_COMPARE(m_view->chartTitles(), QStringList{"acc"});
    }

    void groupsTrainingWithValidationAndPutsLossFirst()
    {
        const QString log = m_scratch->write(
            "run/results.csv", "epoch,time,lr/pg0,lr/pg1,metrics/recall,metrics/mAP50,train/box_loss,"
                               "val/box_loss\n1,5,.1,.2,.3,.4,.9,.8\n2,9,.1,.2,.4,.5,.5,.9\n");
        show({{"run", m_scratch->path("run")}});
        QCOMPARE(m_view->chartTitles(), (QStringList{"box_loss", "mAP50", "recall", "lr", "time"}));
        const auto curves = card("box_loss")->plot().curves;
        QCOMPARE(curves.size(), 2);
        QCOMPARE(curves[1].curve.label, "val");
        QVERIFY(!curves[0].best && curves[1].best == 0U);
        QVERIFY(card("mAP50")->plot().curves[0].best == 1U);
        QVERIFY(!test::child(m_view.get(), "curvesAxis")->isEnabled());

        test::append(log, "3,12,.1,.2,.4,.5,.4,.7\n");
        QTRY_COMPARE(m_view->pointCount("val/box_loss"), 3);
        test::child<QLineEdit>(m_view.get(), "curvesFilter")->setText("MAP");
        QCOMPARE(m_view->chartTitles(), QStringList{"mAP50"});
    }

    void showsOneSpikeInAMillion()
    {
        show({{"job",
               write({curve("loss", 0, 999'999, [](int step) { return step == 654'321 ? 9.0 : 1.0; })})}});
        QCOMPARE(m_view->pointCount("loss"), 1'000'000);
        QTRY_COMPARE(card("loss")->plot().x.to, 999'999);
        const ui::Plot &plot = card("loss")->plot();
        QVERIFY(isInked(card("loss"), {plot.xPixel(654'321), plot.yPixel(8.7)}));
        QVERIFY(!isInked(card("loss"), {plot.xPixel(600'000), plot.yPixel(8.7)}));
    }

    void marksNaNAndDrawsLonePoints()
    {
        const auto sparse = [](int step) {
            return step == 33 ? INFINITY : step % 5 == 0 ? 5 + falling(step) : NAN;
        };
        show({{"job", write({curve("loss", 0, 49, sparse)})}});
        const ui::Plot &plot = card("loss")->plot();
        QCOMPARE(plot.curves[0].envelope.nonFinite.size(), 40U);
        QCOMPARE(plot.curves[0].envelope.isolated.size(), 10U);
        QVERIFY(plot.y.from > 5);
        QVERIFY(isInked(card("loss"), {plot.xPixel(7), plot.area.top()}));
        QVERIFY(isInked(card("loss"), plot.pixelOf(plot.curves[0], plot.curves[0].envelope.isolated[4])));
        QCOMPARE(readoutAt(plot, plot.xPixel(7)).rows[0].value, "NaN");
        QCOMPARE(readoutAt(plot, plot.xPixel(45)).rows[0].value, "6.379 (best)");
        test::screenshot(m_view.get(), "curves-nan");
    }

    void showsTheNewestAttempt()
    {
        show({{"job",
               write({curve("loss", 0, 1000, falling), curve("loss", 500, 1200, [](int) { return 1.5; })})}});
        const ui::Plot &plot = card("loss")->plot();
        QCOMPARE(m_view->pointCount("loss"), 1702);
        QCOMPARE(readoutAt(plot, plot.xPixel(800)).rows[0].value, "1.5");
        QCOMPARE(readoutAt(plot, plot.xPixel(100)).rows[0].value, "1");
        QCOMPARE(plot.curves[0].superseded.size(), 1);
    }

    void zoomsPansAndResets()
    {
        show({{"job", write({curve("loss", 0, 1000, falling)})}});
        ChartCard *chart = card("loss");
        const auto at = [chart](double step) { return QPoint(int(chart->plot().xPixel(step)), 200); };
        QTest::mousePress(chart->viewport(), Qt::LeftButton, {}, at(200));
        QTest::mouseRelease(chart->viewport(), Qt::LeftButton, {}, at(400));
        QVERIFY(std::abs(chart->plot().x.from - 200) < 3 && std::abs(chart->plot().x.to - 400) < 3);
        QVERIFY(chart->plot().y.to < 1);
        QTest::keyClick(chart, Qt::Key_Right);
        QVERIFY(std::abs(chart->plot().x.from - 240) < 4);

        QSignalSpy updated(m_view.get(), &ui::CurvesView::updated);
        write({curve("loss", 1001, 1100, falling)});
        QVERIFY(updated.wait(30'000));
        QVERIFY(chart->plot().x.to < 500);
        test::click(m_view.get(), "curvesResetZoom");
        QCOMPARE(chart->plot().x, (ui::Range{0, 1100}));
    }

    void appliesTheToolbar()
    {
        show({{"job", write({curve("loss", 0, 100, [](int step) { return step % 2 ? 100 : 0.01; })})}});
        const ui::Plot &plot = card("loss")->plot();
        test::click(m_view.get(), "curvesLogScale");
        QVERIFY(std::abs(plot.yPixel(1) - plot.area.center().y()) < 1);
        test::child<QSlider>(m_view.get(), "curvesSmoothing")->setValue(60);
        QVERIFY(std::abs(plot.curves[0].envelope.line.back().y - 50) < 1);
        test::child<QComboBox>(m_view.get(), "curvesAxis")->setCurrentIndex(1);
        QCOMPARE(plot.x, (ui::Range{0, 300}));
        QCOMPARE(plot.xTicks.last().label, "300 s");
    }

    void enlargesOneChart()
    {
        show({{"job", write({curve("loss", 0, 9, falling), curve("acc", 0, 9, falling)})}});
        QTest::keyClick(card("acc"), Qt::Key_Return);
        QTRY_COMPARE(card("acc")->width(), m_view->width());
        test::click(card("acc"), "enlargeChart");
        QVERIFY(card("loss")->width() < m_view->width() / 2);
    }

    void survivesExtremeValues()
    {
        const QList<double> values{0, -0.0, 1e308, -1e308, 5e-324, 1e-300, NAN, 1, 1 + 1e-15};
        std::vector<NamedPoints> series;
        for (const double first : values) {
            for (const double second : values) {
                series.push_back(
                    {"m" + std::to_string(series.size()),
                     {{std::isnan(first) ? 0 : first, second}, {std::isnan(second) ? 0 : second, first}}});
            }
        }
        show({{"job", write(series)}});
        QScrollBar *bar = test::child<QAbstractScrollArea>(m_view.get(), "chartGrid")->verticalScrollBar();
        for (int top = 0; top <= bar->maximum(); top += bar->pageStep()) {
            bar->setValue(top);
            for (int pass = 0; pass < 2; ++pass) {
                test::click(m_view.get(), "curvesLogScale");
                m_view->grab();
                for (const ChartCard *chart : m_view->findChildren<ChartCard *>()) {
                    const ui::Plot &plot = chart->plot();
                    QVERIFY2(plot.x.size() > 0 && plot.y.size() > 0 && std::isfinite(plot.y.size()),
                             qPrintable(plot.title));
                }
            }
        }
        QVERIFY(m_view->findChildren<ChartCard *>().size() <= 12);
    }

    void overlaysRunsAndListsWhatDiffers()
    {
        auto *table = test::child<QTreeWidget>(m_view.get(), "runTable");
        const QAbstractItemModelTester tester(table->model());
        std::mt19937 random(1);
        std::normal_distribution noise(1.0, 0.08);
        QList<ui::CurvesRun> runs;
        for (const int speed : {1, 3}) {
            const auto loss = [&](int step) { return (0.3 + falling(step * speed / 4)) * noise(random); };
            NamedPoints validation{"val_loss"};
            NamedPoints accuracy{"val_accuracy"};
            for (int step = 250; step <= 5000; step += 250) {
                validation.points.push_back({double(step), 0.55 + falling(step * speed / 4)});
                accuracy.points.push_back({double(step), 1 - falling(step * speed / 4) / 2});
            }
            const QString name = QString("shapes-%1").arg(speed);
            runs.append({name,
                         write({curve("loss", 0, 5000, loss), validation, accuracy}, name),
                         {{"epochs", "10"}, {"lr", QString::number(speed * 0.001)}}});
        }
        show(runs);
        QTRY_COMPARE(card("loss")->plot().curves.size(), 4);
        QCOMPARE(table->columnCount(), 2);
        QCOMPARE(table->topLevelItem(1)->text(1), "0.003");
        QTest::mouseMove(card("loss")->viewport(), {120, 120});
        test::screenshot(m_view.get(), "curves-overlay");

        m_view->setRuns({runs[1]});
        QCOMPARE(m_view->pointCount("loss"), 5001);
        QVERIFY(!table->isVisible());
    }

    void exportsWithoutFormulas()
    {
        show({{"@job", write({{"=cmd(\"x\")", {{1, -0.5, 0}, {2, NAN, 0}}}})}});
        QSignalSpy exported(m_view.get(), &ui::CurvesView::exported);
        m_view->exportCsv(m_scratch->path("out.csv"));
        QVERIFY(exported.wait(30'000));
        QCOMPARE(test::contentsOf(m_scratch->path("out.csv")), "run,series,step,time,value\n"
                                                               "\"'@job\",\"'=cmd(\"\"x\"\")\",1,,-0.5\n"
                                                               "\"'@job\",\"'=cmd(\"\"x\"\")\",2,,NaN\n");
        m_view->exportCsv(m_scratch->path("missing/out.csv"));
        QTRY_VERIFY(test::child<ui::Banner>(m_view.get(), "curvesBanner")->text().contains("Cannot write"));
    }

    void exportsTheImage()
    {
        show({{"job", write({curve("loss", 0, 100, [](int) { return 1; })})}});
        QSignalSpy exported(m_view.get(), &ui::CurvesView::exported);
        m_view->exportPng(m_scratch->path("out.png"));
        QVERIFY(exported.wait(30'000));
        const QImage image(m_scratch->path("out.png"));
        bool hasLine = false;
        for (int y = 0; y < image.height(); ++y)
            hasLine = hasLine || image.pixelColor(image.width() / 2, y) == theme::seriesColor(0);
        QVERIFY(hasLine);
    }

    void reportsDamageAndNewerFormats()
    {
        auto *banner = test::child<ui::Banner>(m_view.get(), "curvesBanner");
        show({{"run", m_scratch->write("metrics.csv", "step,loss\n1,0.5\n2\n3,0.25\n")}});
        QCOMPARE(m_view->pointCount("loss"), 2);
        VERIFY_CONTAINS(banner->text(), "line 3");
        show({{"job", m_scratch->write("metrics.bin", "\xf5Sm\x09........")}});
        VERIFY_CONTAINS(banner->text(), "newer Sortie");
    }

    void showsRealLogs_data()
    {
        QTest::addColumn<QString>("firstChart");
        QTest::newRow("yolov5/cs2_500ep") << "box_loss";
        QTest::newRow("ultralytics/detect_nan_inf") << "box_loss";
        QTest::newRow("hf/mt5") << "loss";
        QTest::newRow("detectron2/maskrcnn_rerun") << "total_loss";
    }

    void showsRealLogs()
    {
        QFETCH(QString, firstChart);
        const QString path = test::sharedData(QString("metrics/") + QTest::currentDataTag());
        if (path.isEmpty())
            QSKIP("The shared data is absent");
        show({{"run", path}});
        QCOMPARE(m_view->chartTitles().value(0), firstChart);
        test::screenshot(m_view.get(), "curves-" + QFileInfo(path).fileName());
    }
};

QTEST_MAIN(TestCurvesView)
#include "tst_curvesview.moc"
