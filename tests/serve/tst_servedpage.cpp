#include "browser.h"
#include "detection/mask.h"
#include "fixtures.h"
#include "served.h"

#include <QJsonArray>
#include <QTest>

using namespace sortie;

#define WAIT_FOR_TEXT(selector, text)                                                                        \
    QTRY_VERIFY2_WITH_TIMEOUT(m_browser->textOf(selector).contains(text),                                    \
                              qPrintable(m_browser->textOf("body")), 120'000)

class TestServedPage : public QObject {
    Q_OBJECT

    void open(const test::Served &served, const QString &name)
    {
        m_browser->open(served.url());
        WAIT_FOR_TEXT("#name", name);
    }

    void setConfidence(const QString &value)
    {
        m_browser->evaluate(
            "confidence.value = " + value +
            "; for (const kind of ['input', 'change']) confidence.dispatchEvent(new Event(kind))");
    }

    /// The part of the canvas that is drawn on.
    QImage drawing()
    {
        const QString data = m_browser->evaluate("canvas.toDataURL()").toString().section(',', 1);
        const QImage whole = QImage::fromData(QByteArray::fromBase64(data.toLatin1()));
        QRect part = whole.rect();
        while (part.width() > 2 && qAlpha(whole.pixel(part.left(), whole.height() / 2)) == 0)
            part.adjust(1, 0, -1, 0);
        while (part.height() > 2 && qAlpha(whole.pixel(whole.width() / 2, part.top())) == 0)
            part.adjust(0, 1, 0, -1);
        return whole.copy(part);
    }

    /// Null once it has skipped or failed the test.
    static QString fixture(const QString &name)
    {
        const Result<QString> folder = test::fixtureFolder("explained");
        [&] {
            if (!folder && folder.error().code == ErrorCode::Unsupported)
                QSKIP(folder.error().message.english().c_str());
            VERIFY_OK(folder);
        }();
        return folder ? *folder + '/' + name : QString();
    }

    test::Scratch m_scratch;
    std::unique_ptr<test::Browser> m_browser;
    const QString m_weights = test::examplePath("shapes-tiny.pt");
    const QString m_image = test::examplePath("images/shapes-1.png");

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("SORTIE_TEST_OFFLINE") || !test::Browser::isInstalled())
            QSKIP("This needs Chromium, and to be run through tests/support/offline.sh.");
        qputenv("OMP_NUM_THREADS", "1");
        qunsetenv("SORTIE_SERVE_TOKEN");
        m_browser = std::make_unique<test::Browser>(m_scratch.path("browser"));
    }

    void cleanup() { QCOMPARE(m_browser->complaints(), QStringList()); }

    void drawsBoxes()
    {
        const test::Served served({m_weights});
        open(served, "shapes-tiny.pt");
        m_browser->screenshot("served-page-empty");
        m_browser->chooseFile("#file", m_image);
        WAIT_FOR_TEXT("#count", "3 objects");
        QCOMPARE(m_browser->textOf("#list").simplified(), "circle 0.97 triangle 0.94 star 0.91");
        VERIFY_CONTAINS(m_browser->textOf("#caption"), "shapes-1.png · 768 × 576");
        m_browser->screenshot("served-page-boxes");

        const QImage drawn = drawing();
        const double gain = drawn.width() / 768.0;
        const QJsonValue box = test::predicted(m_weights, m_image)[0]["box"];
        const QRgb circles = 0xff3d7bff;
        bool hasEdge = false;
        for (int offset = -2; offset <= 2; ++offset)
            hasEdge |= drawn.pixel(int(box[2].toDouble() * gain) + offset,
                                   int((box[3].toDouble() - 20) * gain)) == circles;
        QVERIFY(hasEdge);

        setConfidence("0.95");
        WAIT_FOR_TEXT("#count", "1 object");
    }

    void drawsMasks()
    {
        const QString weights = fixture("rcnn.pth");
        if (weights.isNull())
            return;
        const double best =
            test::predicted(weights, fixture("wide.png"), {"--conf", "0.01"})[0]["score"].toDouble();
        const QString confidence = QString::number(std::floor(best * 100 - 0.1) / 100);
        const QJsonArray answers =
            test::predicted(weights, fixture("wide.png"), {"--conf", confidence}).array();
        const QSize size(300, 200);
        QImage expected(size, QImage::Format_RGB32);
        expected.fill(Qt::black);
        for (const QJsonValue found : answers) {
            const auto mask = detection::fromCocoCounts(found["mask"]["counts"].toString().toStdString(),
                                                        size.width(), size.height());
            VERIFY_OK(mask);
            forEachSpan(*mask, [&](int x, int top, int bottom) {
                for (int y = top; y < bottom; ++y)
                    expected.setPixelColor(x, y, Qt::white);
            });
        }

        const test::Served served({weights, "--conf", "1"});
        open(served, "rcnn.pth");
        m_browser->chooseFile("#file", fixture("wide.png"));
        WAIT_FOR_TEXT("#count", "0 objects");
        const QImage bare = drawing().scaled(size);
        setConfidence(confidence);
        WAIT_FOR_TEXT("#list", answers.at(0)["name"].toString());
        m_browser->screenshot("served-page-masks");
        const QImage drawn = drawing().scaled(size);

        // Within the box, clear of its outline. A mask's edge is smoothed, so it may tint the next pixel.
        const QJsonValue box = answers.at(0)["box"];
        const auto side = [&](int index) { return int(box[index].toDouble()); };
        int inside = 0;
        int bareInside = 0;
        int outside = 0;
        int tintedOutside = 0;
        for (int y = side(1) + 3; y < side(3) - 2; ++y) {
            for (int x = side(0) + 3; x < side(2) - 2; ++x) {
                const bool hasChanged = drawn.pixel(x, y) != bare.pixel(x, y);
                bool isNear = false;
                for (int i = 0; i < 9; ++i)
                    isNear |= expected.pixelColor(x + i % 3 - 1, y + i / 3 - 1) == Qt::white;
                const bool isInside = expected.pixelColor(x, y) == Qt::white;
                inside += isInside;
                bareInside += isInside && !hasChanged;
                outside += !isNear;
                tintedOutside += !isNear && hasChanged;
            }
        }
        qInfo("%d of %d inside are bare, and %d of %d outside tinted", bareInside, inside, tintedOutside,
              outside);
        QVERIFY(inside > 300 && bareInside < inside / 50);
        QVERIFY(tintedOutside <= outside / 5);
    }

    void listsAClassifiersAnswers()
    {
        const QString weights = fixture("yolo11n-cls.pt");
        if (weights.isNull())
            return;
        const test::Served served({weights});
        open(served, "yolo11n-cls.pt");
        m_browser->chooseFile("#file", fixture("square.png"));
        WAIT_FOR_TEXT("#list li", "square");
        QCOMPARE(m_browser->textOf("#settings"), "");
    }

    void namesStayText()
    {
        const QString markup = "<img src=x onerror=alert(1)>";
        const QString names =
            m_scratch.write("names.txt", (markup + "\nb\n</script><b>&amp;\n\"'d").toUtf8());
        const test::Served served(
            {m_scratch.write(markup + ".pt", test::contentsOf(m_weights)), "--names", names});
        open(served, markup + ".pt");
        m_browser->chooseFile("#file", m_scratch.write(markup + ".png", test::contentsOf(m_image)));
        WAIT_FOR_TEXT("#list", markup);
        VERIFY_CONTAINS(m_browser->textOf("#list"), "</script><b>&amp;");
        VERIFY_CONTAINS(m_browser->textOf("#caption"), markup + ".png");
        m_browser->chooseFile("#file", m_scratch.write(markup + ".jpg", "text"));
        WAIT_FOR_TEXT("#problem", markup + ".jpg: This is not an image");
        QCOMPARE(m_browser->evaluate("document.querySelectorAll('img, b').length").toInt(), 1);
    }

    void saysWhatWentWrong()
    {
        auto served = std::make_unique<test::Served>(QStringList{m_weights});
        open(*served, "shapes-tiny.pt");
        m_browser->chooseFile("#file", m_scratch.write("large.png", QByteArray(33 << 20, 'x')));
        WAIT_FOR_TEXT("#problem", "32 MB");
        m_browser->screenshot("served-page-problem");

        QVERIFY(QImage(m_image).save(m_scratch.path("shapes.ppm")));
        m_browser->chooseFile("#file", m_scratch.path("shapes.ppm"));
        WAIT_FOR_TEXT("#caption", "cannot show the image");
        QCOMPARE(m_browser->textOf("#count"), "3 objects");
        QCOMPARE(m_browser->textOf("#problem"), "");

        served.reset();
        m_browser->chooseFile("#file", m_image);
        WAIT_FOR_TEXT("#problem", "does not answer");
    }

    void asksForTheToken()
    {
        const test::Served served({m_weights, "--token-file", m_scratch.write("token", "s3cret")});
        const auto enter = [this](const QString &token) {
            m_browser->send("Input.insertText", {{"text", token}});
            m_browser->evaluate("document.querySelector('#unlock button').click()");
        };
        m_browser->open(served.url());
        WAIT_FOR_TEXT("#unlock", "needs its token");
        enter("wrong");
        WAIT_FOR_TEXT("#problem", "not this server's token");
        m_browser->screenshot("served-page-token");
        enter("s3cret");
        WAIT_FOR_TEXT("#name", "shapes-tiny.pt");
        m_browser->chooseFile("#file", m_image);
        WAIT_FOR_TEXT("#count", "3 objects");
        QVERIFY(!m_browser->textOf("body").contains("s3cret"));
    }
};

QTEST_GUILESS_MAIN(TestServedPage)
#include "tst_servedpage.moc"
