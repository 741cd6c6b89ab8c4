#include "models/outlines.h"
#include "platform/fd.h"
#include "results/curveplot.h"
#include "results/imageview.h"
#include "results/resultspage.h"
#include "support/filenames.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"
#include "widgets/banner.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>
#include <QTest>
#include <QTreeView>

#include <csignal>
#include <fcntl.h>
#include <filesystem>

using namespace sortie;
using Kind = models::Mark::Kind;

#define WAIT_UNTIL(...) QTRY_VERIFY_WITH_TIMEOUT((__VA_ARGS__), 200'000)

namespace {

QString example(const QString &relative)
{
    return test::sourcePath("resources/example/" + relative);
}

QString tinyModel()
{
    return example("shapes-tiny.pt");
}

/// The workers that this test has started.
QList<int> workers()
{
    QList<int> children;
    const QString parent = "\nPPid:\t" + QString::number(QCoreApplication::applicationPid()) + '\n';
    for (const QString &process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (test::contentsOf("/proc/" + process + "/status").contains(parent.toUtf8()))
            children.append(process.toInt());
    }
    return children;
}

/// Puts a script in the worker's place, which plays back the replies and keeps the requests in `requests`.
void playBack(const test::Scratch &scratch, const QList<detection::Reply> &replies)
{
    const QString script = scratch.write(
        "bin/sortie-infer", "#!/bin/sh\ncd \"$(dirname \"$0\")\" && cat replies && exec cat 3>&1 >requests");
    QFile::setPermissions(script, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    qputenv("SORTIE_BIN_DIR", scratch.path("bin").toUtf8());
    const Result<Fd> file = openFile(scratch.write("bin/replies", {}).toStdString(), O_WRONLY);
    for (const detection::Reply &reply : replies)
        VERIFY_OK(detection::sendReply(file->get(), reply));
}

} // namespace

class TestResultsPage : public QObject {
    Q_OBJECT

    template <typename T = QWidget>
    T *find(const QString &name) const
    {
        return test::child<T>(m_page.get(), name);
    }

    ui::ImageView *view(const QString &pane = "A") const
    {
        return test::child<ui::ImageView>(find("modelPane" + pane), "imageView");
    }
    QListView *strip() const { return find<QListView>("thumbnailStrip"); }
    QString caption() const { return find<QLabel>("imageCaption")->text(); }

    QStringList shown(std::optional<Kind> kind = {}, int lane = 0) const
    {
        QStringList names;
        for (const models::Mark &mark : m_page->shownMarks(lane)) {
            if (!kind || mark.kind == kind)
                names.append(mark.name);
        }
        names.sort();
        return names;
    }

    void drop(const QStringList &paths)
    {
        test::dropFiles(m_page.get(), paths);
        WAIT_UNTIL(!m_page->isBusy());
    }

    QString copyOf(int number, const QString &target) const
    {
        return m_scratch->write(target,
                                test::contentsOf(example(QString("images/shapes-%1.png").arg(number))));
    }

    std::unique_ptr<test::Scratch> m_scratch;
    std::unique_ptr<ui::ResultsPage> m_page;
    const QStringList m_firstShapes{"circle", "star", "triangle"};

private slots:
    void initTestCase()
    {
        qputenv("OMP_NUM_THREADS", "1");
        theme::apply(theme::Mode::Light);
    }

    void init()
    {
        m_scratch = std::make_unique<test::Scratch>();
        m_page = std::make_unique<ui::ResultsPage>();
        for (const char *name : {"thumbnailStrip", "detectionTable", "accuracyTable"})
            new QAbstractItemModelTester(find<QAbstractItemView>(name)->model(), m_page.get());
        m_page->resize(1090, 690);
        m_page->show();
        QVERIFY(QTest::qWaitForWindowActive(m_page.get()));
    }

    void cleanup()
    {
        m_page.reset();
        WAIT_UNTIL(workers().isEmpty());
    }

    void offersTheExampleWhenEmpty()
    {
        test::screenshot(m_page.get(), "results-empty");
        test::click(m_page.get(), "openExample");
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(shown(Kind::Plain), m_firstShapes);
        QCOMPARE(strip()->model()->rowCount(), 4);
        VERIFY_CONTAINS(find<QLabel>("modelFacts")->text(), "4 classes · 128 px");
        QCOMPARE(m_page->size(), QSize(1090, 690));
        test::screenshot(m_page.get(), "results-example");

        QTest::keyClick(view(), Qt::Key_Right);
        WAIT_UNTIL(!m_page->isBusy());
        VERIFY_CONTAINS(caption(), "shapes-2.png · 768 × 576");
        QCOMPARE(shown(), (QStringList{"circle", "square", "star"}));

        test::click(m_page.get(), "clearImages");
        test::screenshot(m_page.get(), "results-no-images");
        test::click(m_page.get(), "closeModel");
        QVERIFY(find("openExample")->isVisible());
    }

    void showsImagesBeforeThereIsAModel()
    {
        drop({copyOf(1, "a.png")});
        VERIFY_CONTAINS(caption(), "a.png · 768 × 576");
        test::screenshot(m_page.get(), "results-no-model");
        drop({tinyModel()});
        QCOMPARE(shown(), m_firstShapes);
    }

    void filtersWithoutTheNetwork()
    {
        drop({tinyModel(), copyOf(1, "a.png")});
        find<QSlider>("confidenceSlider")->setValue(99);
        QCOMPARE(shown(), QStringList());
        find<QSlider>("confidenceSlider")->setValue(25);
        QCOMPARE(shown(), m_firstShapes);
        find<QSlider>("iouSlider")->setValue(99);
        QVERIFY(shown().size() > 3);
        find<QSlider>("iouSlider")->setValue(45);

        QMenu *classes = find<QPushButton>("classPicker")->menu();
        classes->popup({});
        test::screenshot(classes, "results-classes");
        test::click(classes, "hideAllClasses");
        QTest::keyClicks(test::child(classes, "classSearch"), "STA");
        test::click(classes, "showAllClasses");
        classes->close();
        QCOMPARE(shown(), QStringList{"star"});
        QCOMPARE(find<QPushButton>("classPicker")->text(), "1 of 4 classes");
        QCOMPARE(find<QTreeView>("detectionTable")->model()->rowCount(), 1);
        QVERIFY(!m_page->isBusy());
    }

    void tiesTheTableToTheImage()
    {
        drop({tinyModel(), copyOf(1, "a.png")});
        const auto *table = find<QTreeView>("detectionTable");
        const models::Mark second = m_page->shownMarks().at(1);
        const QRectF whole = view()->imageRect();
        const QImage plain = view()->grab().toImage();
        QTest::mouseClick(view(), Qt::LeftButton, {},
                          (whole.topLeft() + second.rect().center() * whole.width() / 768).toPoint());
        QCOMPARE(table->selectionModel()->selectedRows().value(0).data().toString(), second.name);
        QVERIFY(view()->grab().toImage() != plain);
        QTest::keyClick(view(), Qt::Key_Escape);
        QVERIFY(!table->selectionModel()->hasSelection());
        QCOMPARE(view()->grab().toImage(), plain);
    }

    void pastesAnImage()
    {
        m_page->openWeights(tinyModel());
        QApplication::clipboard()->setImage(QImage(example("images/shapes-1.png")));
        QTest::keySequence(m_page.get(), QKeySequence::Paste);
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(shown(), m_firstShapes);
    }

    void comparesTwoModelsWithLinkedZoom()
    {
        const QString second = m_scratch->write("second.pt", test::contentsOf(tinyModel()));
        drop({tinyModel(), second, copyOf(1, "a.png")});
        QCOMPARE(shown({}, 1), m_firstShapes);
        for (int i = 0; i < 3; ++i)
            QTest::keyClick(view("B"), Qt::Key_Plus);
        const QRectF zoomed = view()->imageRect();
        QVERIFY(zoomed.width() > 2 * view()->width());
        QTest::mousePress(view("B"), Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(view("B"), {160, 100});
        QTest::mouseRelease(view("B"), Qt::LeftButton, {}, {160, 100});
        QCOMPARE_LE(std::abs(view()->imageRect().x() - zoomed.x() - 60), 1);
        QVERIFY(view()->framing() == view("B")->framing());

        test::click(find("modelPaneA"), "closeModel");
        QCOMPARE(m_page->weightsPath(), second);
        QCOMPARE(shown(), m_firstShapes);
        QVERIFY(!find("modelPaneB")->isVisible());
    }

    void putsTheWorstImageFirstAndMeasuresAccuracy()
    {
        const QByteArray labels = test::contentsOf(example("labels/shapes-1.txt"));
        copyOf(1, "set/images/1-right.png");
        copyOf(1, "set/images/2-wrong.png");
        m_scratch->write("set/labels/1-right.txt", labels);
        m_scratch->write("set/labels/2-wrong.txt", labels.mid(labels.indexOf('\n')) + "1 0.85 0.2 0.2 0.2\n");
        drop({tinyModel(), m_scratch->path("set")});
        WAIT_UNTIL(caption().startsWith("2-wrong.png"));
        QCOMPARE(strip()->currentIndex().row(), 0);
        QCOMPARE(shown(Kind::Missed), QStringList{"square"});
        QCOMPARE(find<QLabel>("verdictCounts")->text(), "2 correct · 1 false · 1 missed");

        find<QTabBar>("resultsTabs")->setCurrentIndex(1);
        WAIT_UNTIL(find("accuracyReport")->isVisible());
        auto *table = find<QTreeView>("accuracyTable");
        QCOMPARE(table->model()->rowCount(), 4);
        const double map50 = find<QLabel>("figure mAP50")->text().toDouble();
        QVERIFY(map50 > 0.55 && map50 < 0.75); // One of the four classes is never found.
        table->setCurrentIndex(
            table->model()->match(table->model()->index(0, 0), Qt::DisplayRole, "square").at(0));
        VERIFY_CONTAINS(find<ui::CurvePlot>("precisionRecallPlot")->curves().at(0).name, "AP50 0.000");
    }

    void takesLabelsThatComeLaterAndImagesThatChanged()
    {
        const QString image = copyOf(1, "in/a.png");
        drop({tinyModel(), image});
        drop({m_scratch->write("elsewhere/a.txt", test::contentsOf(example("labels/shapes-1.txt")))});
        QCOMPARE(shown(Kind::Correct), m_firstShapes);

        QFile changed(copyOf(2, "in/a.png"));
        QVERIFY(changed.open(QIODevice::Append) &&
                changed.setFileTime(QDateTime::fromSecsSinceEpoch(1000), QFile::FileModificationTime));
        drop({image});
        QCOMPARE(shown(Kind::FalsePositive), (QStringList{"circle", "square", "star"}));
    }

    void opensADatasetOnItsValidationSplit()
    {
        int number = 0;
        for (const QString split : {"valid", "train", "test"}) {
            copyOf(++number, "moths/" + split + "/images/" + split + ".png");
            m_scratch->write("moths/" + split + "/labels/" + split + ".txt",
                             test::contentsOf(example(QString("labels/shapes-%1.txt").arg(number))));
        }
        m_scratch->write("moths/data.yaml",
                         "train: ../train/images\nval: ../valid/images\ntest: ../test/images\n"
                         "names: [circle, square, triangle, star]");
        drop({tinyModel(), m_scratch->path("moths")});
        auto *split = find<QComboBox>("datasetSplit");
        QCOMPARE(split->currentText(), "Validation");
        QCOMPARE(strip()->model()->rowCount(), 1);
        QCOMPARE(shown(Kind::Correct), m_firstShapes);
        test::screenshot(m_page.get(), "results-dataset");

        split->setCurrentText("Training");
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(strip()->model()->rowCount(), 1);
        VERIFY_CONTAINS(caption(), "train.png");
        find<QTabBar>("resultsTabs")->setCurrentIndex(1);
        split->setCurrentText("All images");
        WAIT_UNTIL(!m_page->isBusy() && find("accuracyReport")->isVisible());
        QCOMPARE(strip()->model()->rowCount(), 3);
        test::screenshot(m_page.get(), "results-dataset-accuracy");
        find<QTabBar>("resultsTabs")->setCurrentIndex(0);
        test::click(m_page.get(), "clearImages");
        QVERIFY(!split->isVisible());
    }

    void reloadsLabelsThatWereEdited()
    {
        const QByteArray labels = test::contentsOf(example("labels/shapes-1.txt"));
        m_scratch->write("set/labels/a.txt", labels);
        drop({tinyModel(), copyOf(1, "set/images/a.png")});
        QCOMPARE(shown(Kind::Correct), m_firstShapes);

        m_scratch->write("set/labels/a.txt", labels + "1 0.85 0.2 0.2 0.2\n");
        QTest::keyClick(m_page.get(), Qt::Key_F5);
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(shown(Kind::Missed), QStringList{"square"});

        QFile::remove(m_scratch->path("set/labels/a.txt"));
        m_page->hide();
        m_page->show();
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(shown(Kind::Plain), m_firstShapes);
    }

    void takesAnErrorDownOnceTheDatasetFileIsCorrected()
    {
        copyOf(1, "mended/val/a.png");
        drop({m_scratch->write("mended/data.yaml", "val: val")});
        const auto reloadWith = [this](const QByteArray &text) {
            m_scratch->write("mended/data.yaml", text);
            QTest::keyClick(m_page.get(), Qt::Key_F5);
            WAIT_UNTIL(!m_page->isBusy());
        };
        reloadWith("val: [");
        QVERIFY(m_page->banner()->isVisible());
        VERIFY_CONTAINS(m_page->banner()->text(), "not valid YAML");
        reloadWith("val: val");
        QVERIFY(!m_page->banner()->isVisible());
    }

    void tellsModelsOfOneNameApart()
    {
        const QByteArray weights = test::contentsOf(tinyModel());
        drop({m_scratch->write("monday/exp/weights/best.pt", weights),
              m_scratch->write("friday/exp/weights/best.pt", weights)});
        QCOMPARE(test::child<QLabel>(find("modelPaneA"), "modelName")->text(), "monday · best.pt");
        QCOMPARE(test::child<QLabel>(find("modelPaneB"), "modelName")->text(), "friday · best.pt");
    }

    void saysWhenTheLimitHidesObjects()
    {
        drop({tinyModel(), copyOf(1, "a.png")});
        QCOMPARE(find<QSlider>("iouSlider")->value(), 70);
        test::click(m_page.get(), "modelSettings");
        find<QSpinBox>("maxObjects")->setValue(2);
        test::click(m_page.get(), "applyModelSettings");
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(shown().size(), 2);
        VERIFY_CONTAINS(m_page->banner()->text(), "Max objects");
        test::screenshot(m_page.get(), "results-cut");
        find<QSlider>("confidenceSlider")->setValue(99);
        QVERIFY(!m_page->banner()->isVisible());
    }

    void refusesToExportOverLabels()
    {
        const QByteArray labels = test::contentsOf(example("labels/shapes-1.txt"));
        const QString file = m_scratch->write("set/labels/a.txt", labels);
        drop({tinyModel(), copyOf(1, "set/images/a.png")});
        m_page->exportTo({.yoloFolder = m_scratch->path("set/labels")});
        WAIT_UNTIL(!m_page->isBusy());
        VERIFY_CONTAINS(m_page->banner()->text(), "would replace " + file);
        QCOMPARE(test::contentsOf(file), labels);
    }

    void exportsWhatIsShown()
    {
        m_scratch->write("in/broken.png", "x");
        copyOf(1, "in/a.png");
        drop({tinyModel(), m_scratch->path("in")});
        find<QListWidget>("classList")->item(0)->setCheckState(Qt::Unchecked);
        m_page->exportTo({m_scratch->path("drawn"), m_scratch->path("texts"), m_scratch->path("all.json")});
        WAIT_UNTIL(!m_page->isBusy());
        VERIFY_CONTAINS(m_page->banner()->text(), "broken.png");
        QCOMPARE(QImage(m_scratch->path("drawn/a.png")).size(), QSize(768, 576));
        QCOMPARE(test::contentsOf(m_scratch->path("texts/a.txt")).count('\n'), 2);
        QCOMPARE(QJsonDocument::fromJson(test::contentsOf(m_scratch->path("all.json")))["annotations"]
                     .toArray()
                     .size(),
                 2);
    }

    void stopsAndResumesAFolder()
    {
        for (int i = 0; i < 30; ++i)
            copyOf(1, QString("many/%1.png").arg(i));
        m_page->addImages({m_scratch->path("many")});
        QTRY_COMPARE_WITH_TIMEOUT(strip()->model()->rowCount(), 30, 60'000);
        m_page->openWeights(tinyModel());
        // Polled without a pause, so that the button is pressed before a second image starts.
        while (m_page->weightsPath().isEmpty())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        test::click(m_page.get(), "queueProgressButton");
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(find<QPushButton>("queueProgressButton")->text(), "Resume");

        m_page->exportTo({.yoloFolder = m_scratch->path("texts")});
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(test::contentsOf(m_scratch->path("texts/29.txt")).count('\n'), 3);

        test::click(m_page.get(), "queueProgressButton");
        WAIT_UNTIL(!m_page->isBusy());
        QVERIFY(!find("queueProgress")->isVisible());
    }

    void goesOnPastAnUnreadableImage()
    {
        drop({tinyModel(), m_scratch->write("broken.jpg", "text"), copyOf(1, "a.png")});
        QVERIFY(find("imageFailure")->isVisible());
        test::screenshot(m_page.get(), "results-unreadable");
        strip()->setCurrentIndex(strip()->model()->index(1, 0));
        QCOMPARE(shown(), m_firstShapes);
    }

    void opensWeightsWhoseNameIsNotUtf8()
    {
        const std::string name = m_scratch->path("caf").toStdString() + "\xE9.pt";
        std::filesystem::copy_file(tinyModel().toStdString(), name);
        m_page->openFiles({pathFromBytes(name), copyOf(1, "a.png")});
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(bytesOfPath(m_page->weightsPath()), name);
        QCOMPARE(shown(), m_firstShapes);
    }

    void keepsItsModelWhenAnotherWillNotLoad()
    {
        drop({tinyModel(), copyOf(1, "a.png")});
        drop({m_scratch->write("cut.pt", test::contentsOf(tinyModel()).left(5000))});
        QVERIFY(m_page->banner()->isVisible());
        VERIFY_CONTAINS(m_page->banner()->text(), "cut.pt");
        QCOMPARE(m_page->weightsPath(), tinyModel());
        QCOMPARE(shown(), m_firstShapes);
    }

    void startsTheWorkerAgainWhenItDies()
    {
        drop({tinyModel()});
        const QList<int> running = workers();
        QCOMPARE(running.size(), 1);
        ::kill(running[0], SIGKILL);
        drop({copyOf(1, "a.png")});
        VERIFY_CONTAINS(m_page->banner()->text(), "started it again");
        QCOMPARE(shown(), m_firstShapes);
    }

    void asksBeforeRunningAProgram()
    {
        const auto wasAllowed = [this] {
            const Result<Fd> file = openFile(m_scratch->path("bin/requests").toStdString(), O_RDONLY);
            const auto request = file ? detection::receiveRequest(file->get()) : file.error();
            return request && std::get<detection::LoadRequest>(*request).allowPrograms;
        };
        playBack(*m_scratch, {Error{ErrorCode::NeedsConsent}});
        drop({m_scratch->write("best.torchscript", "x")});
        VERIFY_CONTAINS(m_page->banner()->text(), "best.torchscript is TorchScript");
        WAIT_UNTIL(workers().isEmpty());
        QVERIFY(!wasAllowed());

        playBack(*m_scratch, {detection::ModelInfo()});
        test::click(m_page.get(), "bannerAction");
        WAIT_UNTIL(!m_page->weightsPath().isEmpty() && wasAllowed());
    }

    void showsAndHidesMasks()
    {
        const detection::Mask mask =
            models::fillOutlines({QPolygonF(QRectF(0.25, 0.25, 0.5, 0.5))}, {40, 40});
        playBack(*m_scratch,
                 {detection::ModelInfo{.task = detection::Task::Segment, .names = {"thing"}},
                  detection::Prediction{
                      40, 40, {{0, 0.9F, {10, 10, 30, 30}, mask}}, {1, 1, std::string(3, '\0')}}});
        drop({m_scratch->write("masks.pt", "x"), m_scratch->write("a.png", "x")});
        const auto middle = [this] { return view()->grab().toImage().pixelColor(view()->rect().center()); };
        QVERIFY(middle().blue() > 80);
        find<QCheckBox>("showMasks")->click();
        QCOMPARE(middle(), QColor(Qt::black));
    }

    void changesTheModelsSettings()
    {
        drop({tinyModel(), copyOf(1, "a.png")});
        test::click(m_page.get(), "modelSettings");
        test::screenshot(find("modelSettingsDialog"), "results-settings");
        find<QSpinBox>("inputSize")->setValue(160);
        find<QPlainTextEdit>("classNames")->setPlainText("ring\nbox");
        QVERIFY(!find("applyModelSettings")->isEnabled());
        find<QPlainTextEdit>("classNames")->setPlainText("ring\nbox\n<b>wedge\nsun\n");
        test::click(m_page.get(), "applyModelSettings");
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(shown(), (QStringList{"<b>wedge", "ring", "sun"}));
        VERIFY_CONTAINS(find<QLabel>("modelFacts")->text(), "160 px");
    }

    void showsRealPhotographs()
    {
        const QString weights = test::sharedData("weights/yolov5n.pt");
        if (weights.isEmpty())
            QSKIP("This needs the shared test data.");
        const QDir folder(test::sharedData("coco128/images/train2017"));
        QStringList paths{weights};
        for (const QString &name : folder.entryList(QDir::Files).first(16))
            paths.append(folder.filePath(name));
        drop(paths);
        WAIT_UNTIL(strip()->model()->index(0, 0).data() != "000000000009.jpg" && !m_page->isBusy());
        QVERIFY(shown(Kind::Missed).size() > 3);
        test::screenshot(m_page.get(), "results-mistakes");
        find<QCheckBox>("showTruth")->setChecked(false);
        QVERIFY(shown(Kind::Missed).isEmpty());
        test::screenshot(m_page.get(), "results-photograph");

        find<QTabBar>("resultsTabs")->setCurrentIndex(1);
        test::screenshot(m_page.get(), "results-measuring");
        WAIT_UNTIL(find("accuracyReport")->isVisible());
        test::screenshot(m_page.get(), "results-accuracy");
        m_page->compareWith(test::sharedData("weights/v5n_cs2_windowspath.pt"));
        WAIT_UNTIL(find<ui::CurvePlot>("precisionRecallPlot")->curves().size() == 2);
        test::screenshot(m_page.get(), "results-accuracy-compared");
        find<QTabBar>("resultsTabs")->setCurrentIndex(0);
        m_page->compareWith(test::sharedData("weights/v8n_cls_waste.pt"));
        WAIT_UNTIL(!m_page->isBusy());
        QCOMPARE(shown({}, 1).size(), 5);
        test::screenshot(m_page.get(), "results-compared");
    }
};

QTEST_MAIN(TestResultsPage)
#include "tst_resultspage.moc"
