#include "fixtures.h"
#include "results/imageview.h"
#include "results/resultspage.h"
#include "served.h"
#include "theme/apply.h"
#include "theme/theme.h"
#include "uitestsupport.h"
#include "widgets/banner.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QFileDialog>
#include <QSlider>
#include <QTcpServer>
#include <QTest>
#include <QTreeView>

using namespace sortie;

#define WAIT_UNTIL(...) QTRY_VERIFY_WITH_TIMEOUT((__VA_ARGS__), 200'000)

class TestServeAndExplain : public QObject {
    Q_OBJECT

    template <typename T = QWidget>
    T *find(const QString &name) const
    {
        return test::child<T>(m_page.get(), name);
    }

    QString textOf(const QString &name) const { return find<QLabel>(name)->text(); }
    const models::HeatMap &heat(const QString &pane = "A") const
    {
        return test::child<ui::ImageView>(find("modelPane" + pane), "imageView")->heat();
    }
    bool heatIsOn(int mark) const
    {
        return !heat().isNull() && m_page->shownMarks().value(mark).rect().contains(heat().peak());
    }

    void open(const QStringList &paths)
    {
        m_page->openFiles(paths);
        WAIT_UNTIL(!m_page->isBusy());
    }

    void selectRow(int row)
    {
        auto *table = find<QTreeView>("detectionTable");
        table->setCurrentIndex(table->model()->index(row, 0));
    }

    void chooseClass(const QString &text)
    {
        auto *choices = find<QComboBox>("explainedClass");
        choices->setCurrentText(text);
        emit choices->activated(choices->currentIndex());
    }

    void toggle(const QString &name) { find<QCheckBox>(name)->click(); }

    std::unique_ptr<test::Scratch> m_scratch;
    std::unique_ptr<ui::ResultsPage> m_page;
    const QString m_weights = test::examplePath("shapes-tiny.pt");
    const QString m_image = test::examplePath("images/shapes-1.png");
    QUrl m_opened;

public slots:
    void browse(const QUrl &url) { m_opened = url; }

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("SORTIE_TEST_OFFLINE"))
            QSKIP("Run this through tests/support/offline.sh.");
        qputenv("OMP_NUM_THREADS", "1");
        theme::apply(theme::Mode::Light);
        QDesktopServices::setUrlHandler("http", this, "browse");
    }

    void cleanupTestCase() { QDesktopServices::unsetUrlHandler("http"); }

    void init()
    {
        m_scratch = std::make_unique<test::Scratch>();
        m_page = std::make_unique<ui::ResultsPage>();
        m_page->resize(1090, 690);
        m_page->show();
        m_page->openExample();
        WAIT_UNTIL(!m_page->isBusy());
    }

    void cleanup()
    {
        m_page.reset();
        QVERIFY(Background::waitForAll(60'000));
    }

    void servesTheOpenModel()
    {
        find<QSlider>("confidenceSlider")->setValue(93);
        test::click(m_page.get(), "serveModel");
        WAIT_UNTIL(!textOf("servedAddress").isEmpty());
        const QString url = textOf("servedAddress");
        QCOMPARE(url, "http://127.0.0.1:8000");
        QCOMPARE(test::post(url + "/predict", m_image).json().array().size(), 2);
        WAIT_UNTIL(textOf("servedFacts").contains("1 answered"));
        test::screenshot(m_page.get(), "results-serving");
        QCOMPARE(m_page->size(), QSize(1090, 690));

        test::click(m_page.get(), "copyCurlLine");
        QCOMPARE(QGuiApplication::clipboard()->text(), "curl --data-binary @image.jpg " + url + "/predict");
        test::click(m_page.get(), "openServedPage");
        QCOMPARE(m_opened, QUrl(url));
        VERIFY_CONTAINS(test::curl(url).body, "Drop an image here");

        test::click(m_page.get(), "closeModel");
        QCOMPARE(test::curl(url + "/health").status, 200);
        test::click(m_page.get(), "stopServing");
        QVERIFY(!find("servePanel")->isVisible());
        WAIT_UNTIL(test::curl(url + "/health").status == 0);
    }

    void sharesOnlyWithAToken()
    {
        QTcpServer other;
        QVERIFY(other.listen(QHostAddress::LocalHost, 8000));
        test::click(m_page.get(), "serveModel");
        WAIT_UNTIL(!textOf("servedAddress").isEmpty());
        const int port = QUrl(textOf("servedAddress")).port();
        QVERIFY(port != 8000);
        const QString far = QString("http://127.0.0.2:%1/predict").arg(port);
        QCOMPARE(test::post(far, m_image).status, 0);

        toggle("shareServed");
        WAIT_UNTIL(!textOf("servedAddress").isEmpty());
        QCOMPARE(test::post(far, m_image).status, 401);
        test::click(m_page.get(), "copyServeToken");
        const QString token = QGuiApplication::clipboard()->text();
        QCOMPARE(test::post(far, m_image, {"-H", "Authorization: Bearer " + token}).status, 200);
        QVERIFY(!find<QLineEdit>("servedCurlLine")->text().contains(token));

        toggle("explain");
        WAIT_UNTIL(heatIsOn(0));
        test::screenshot(m_page.get(), "results-sharing");
        QCOMPARE(m_page->size(), QSize(1090, 690));
    }

    void saysWhyItCannotServe()
    {
        const QString weights = m_scratch->write("best.pt", test::contentsOf(m_weights));
        open({weights, m_image});
        QVERIFY(QFile::remove(weights));
        test::click(m_page.get(), "serveModel");
        WAIT_UNTIL(m_page->banner()->isVisible());
        VERIFY_CONTAINS(m_page->banner()->text(), "best.pt");
        QVERIFY(!find("servePanel")->isVisible());

        toggle("explain");
        WAIT_UNTIL(textOf("explainNote").contains("best.pt"));
    }

    void explainsWhatIsSelected()
    {
        toggle("explain");
        QVERIFY(find("explainProgress")->isVisible());
        test::screenshot(m_page.get(), "results-explaining");
        WAIT_UNTIL(heatIsOn(0));
        selectRow(1);
        QVERIFY(heat().isNull());
        WAIT_UNTIL(heatIsOn(1));
        VERIFY_CONTAINS(textOf("explainNote"), "this triangle");
        test::screenshot(m_page.get(), "results-explained");
        selectRow(0);
        QVERIFY(heatIsOn(0));

        chooseClass("Every star");
        WAIT_UNTIL(heatIsOn(2));
        test::click(m_page.get(), "saveHeatMap");
        QDialog *dialog = m_page->findChild<QFileDialog *>();
        test::child<QLineEdit>(dialog, "fileNameEdit")->setText(m_scratch->path("heat"));
        dialog->accept();
        WAIT_UNTIL(textOf("explainNote").startsWith("Saved"));
        QVERIFY(qRed(QImage(m_scratch->path("heat.png")).pixel(heat().peak().toPoint())) > 190);

        chooseClass("Every square");
        QVERIFY(heat().isNull());
        VERIFY_CONTAINS(textOf("explainNote"), "did not find");
    }

    void followsTheImageAndTheModel()
    {
        toggle("explain");
        WAIT_UNTIL(heatIsOn(0));
        open({test::examplePath("images/shapes-2.png")});
        WAIT_UNTIL(heatIsOn(0));
        m_page->compareWith(m_weights);
        WAIT_UNTIL(!m_page->isBusy() && !m_page->shownMarks(1).isEmpty());
        find<QTabBar>("tableLanes")->setCurrentIndex(1);
        WAIT_UNTIL(!heat("B").isNull());
        QVERIFY(heat("A").isNull());
        test::click(find("modelPaneB"), "closeModel");
        WAIT_UNTIL(!heat("A").isNull());
        test::click(find("modelPaneA"), "closeModel");
        QVERIFY(heat("A").isNull());
        QVERIFY(!find("explain")->isEnabled());
    }

    void cancelsAndExplainsAClassifier()
    {
        const Result<QString> folder = test::fixtureFolder("explained");
        if (!folder && folder.error().code == ErrorCode::Unsupported)
            QSKIP(folder.error().message.english().c_str());
        VERIFY_OK(folder);
        open({*folder + "/rcnn.pth", *folder + "/square.png"});
        toggle("explain");
        WAIT_UNTIL(find("explainProgress")->findChild<QLabel *>()->text().startsWith("Run"));
        test::screenshot(m_page.get(), "results-explain-progress");
        test::click(m_page.get(), "explainProgressButton");
        QVERIFY(!find<QCheckBox>("explain")->isChecked());
        QVERIFY(Background::waitForAll(60'000));
        QCoreApplication::processEvents();
        QVERIFY(heat().isNull());

        open({*folder + "/yolo11n-cls.pt", *folder + "/wide.png"});
        toggle("explain");
        WAIT_UNTIL(!heat().isNull());
        VERIFY_CONTAINS(textOf("explainNote"), "speaks for triangle");
        test::screenshot(m_page.get(), "results-explained-classifier");
        chooseClass("disc");
        QVERIFY(heat().isNull());
        WAIT_UNTIL(!heat().isNull());
    }
};

QTEST_MAIN(TestServeAndExplain)
#include "tst_serveandexplain.moc"
