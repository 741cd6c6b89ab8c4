#include "base/units.h"
#include "detection/mask.h"
#include "fixtures.h"
#include "served.h"
#include "yolov5.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

using namespace sortie;
using test::curl;
using test::post;

namespace {

detection::Mask maskOf(const QJsonValue &found)
{
    const QJsonValue mask = found["mask"];
    return detection::fromCocoCounts(mask["counts"].toString().toStdString(), mask["size"][1].toInt(),
                                     mask["size"][0].toInt())
        .valueOr({});
}

void compareAnswers(const QJsonArray &answers, const QJsonArray &expected)
{
    QVERIFY(!expected.isEmpty());
    QCOMPARE(answers.size(), expected.size());
    for (qsizetype i = 0; i < answers.size(); ++i) {
        const QJsonValue found = answers[i];
        const QJsonValue wanted = expected[i];
        QCOMPARE(found.toObject().keys(), wanted.toObject().keys());
        QCOMPARE(found["class"], wanted["class"]);
        QCOMPARE(found["name"], wanted["name"]);
        QVERIFY(std::abs(found["score"].toDouble() - wanted["score"].toDouble()) < 0.005);
        for (int side = 0; side < 4; ++side)
            QVERIFY(std::abs(found["box"][side].toDouble() - wanted["box"][side].toDouble()) < 1);
        if (wanted["area"].toInt() > 0) {
            QVERIFY(iouOf(maskOf(found), maskOf(wanted)) > 0.98);
            QCOMPARE(found["area"].toInteger(), qint64(maskOf(found).area()));
        }
    }
}

} // namespace

/// The templates' serve.py, on the real trainers, against Sortie's own answers for the same weights.
class TestServices : public QObject {
    Q_OBJECT

    QString project(const QString &name) const
    {
        test::runSortie({"init", m_scratch.path(name), "--template", name});
        return m_scratch.path(name);
    }

    /// Returns the address for images, or what the service said as it failed.
    QString start(const QString &name, const QString &weights)
    {
        qputenv("SORTIE_MODEL", weights.toUtf8());
        m_service.setWorkingDirectory(project(name));
        m_service.setStandardErrorFile(m_scratch.path("log"));
        m_service.start(m_python, {"serve.py"});
        static const QRegularExpression listening(R"(Listening on port (\d+)\n)");
        for (QString said; m_service.waitForReadyRead(300'000);) {
            said += m_service.readAll();
            if (const QRegularExpressionMatch match = listening.match(said); match.hasMatch())
                return "http://127.0.0.1:" + match.captured(1) + "/predict";
        }
        return test::contentsOf(m_scratch.path("log"));
    }

    void checkService(const QString &name, const QString &weights, const QString &image,
                      const QString &confidence = "0.25")
    {
        m_url = start(name, weights);
        QVERIFY2(m_url.startsWith("http"), qPrintable(m_url));
        QCOMPARE(curl(QString(m_url).replace("/predict", "/health")).status, 200);
        compareAnswers(post(m_url + "?conf=" + confidence, image).json().array(),
                       test::predicted(weights, image, {"--conf", confidence}).array());
    }

    void checkCut(const QString &name, const QString &weights, const QString &image)
    {
        cleanup();
        qputenv("MAX_OBJECTS", "1");
        m_url = start(name, weights);
        QVERIFY2(m_url.startsWith("http"), qPrintable(m_url));
        const QStringList keepHeaders{"-D", m_scratch.path("headers")};
        QCOMPARE(post(m_url + "?conf=0&iou=1", image, keepHeaders).json().array().size(), 1);
        VERIFY_CONTAINS(test::contentsOf(keepHeaders[1]), "X-Sortie-Warning: Only the best 1 objects");
        QCOMPARE(post(m_url + "?conf=1", image, keepHeaders).status, 200);
        QVERIFY(!test::contentsOf(keepHeaders[1]).contains("X-Sortie-Warning"));
    }

    void checkRefusal(const test::HttpAnswer &answer, int status, const QString &cause) const
    {
        QCOMPARE(answer.status, status);
        VERIFY_CONTAINS(answer.json()["error"].toString(), cause);
    }

    test::Scratch m_scratch;
    const QString m_python = test::depsPath("trainers/bin/python");
    QProcess m_service;
    QString m_url;

private slots:
    void initTestCase()
    {
        if (!qEnvironmentVariableIsSet("SORTIE_TEST_OFFLINE") || !QFile::exists(m_python))
            QSKIP("This needs the trainers, and to be run through tests/support/offline.sh.");
        qputenv("OMP_NUM_THREADS", "1");
        qputenv("PORT", "0");
    }

    void cleanup()
    {
        qunsetenv("MAX_OBJECTS");
        m_service.kill();
        m_service.waitForFinished();
    }

    void yolo()
    {
        const QString weights = test::examplePath("shapes-tiny.pt");
        const QString image = test::examplePath("images/shapes-1.png");
        checkService("yolo", weights, image);
        if (QTest::currentTestFailed())
            return;

        checkRefusal(curl(m_url, {"-d", "hello"}), 400, "not an image");
        checkRefusal(post(m_url, m_scratch.write("half", test::contentsOf(image).left(3000))), 400,
                     "damaged");
        checkRefusal(post(m_url + "?conf=nan", image), 400, "from 0 to 1");
        checkRefusal(post(m_url, m_scratch.write("large", QByteArray(32 * mebibyte + 1, 'x'))), 413, "32 MB");
        checkRefusal(post(m_url, m_scratch.write("wide", "P6 9000 9000 255\n...")), 413, "megapixels");
        checkRefusal(curl(m_url), 405, "POST");

        const QJsonArray expected = test::predicted(weights, image).array();
        compareAnswers(curl(m_url, {"-F", "note=hi", "-F", "any name=@" + image}).json().array(), expected);
        const QString deep = m_scratch.path("deep.png");
        QVERIFY(QImage(image).convertToFormat(QImage::Format_Grayscale16).save(deep));
        compareAnswers(post(m_url, deep).json().array(), test::predicted(weights, deep).array());
        checkCut("yolo", weights, image);
    }

    void maskrcnn()
    {
        const Result<QString> folder = test::fixtureFolder("explained");
        VERIFY_OK(folder);
        checkService("maskrcnn", *folder + "/rcnn.pth", *folder + "/wide.png", "0.1");
        checkCut("maskrcnn", *folder + "/rcnn.pth", *folder + "/wide.png");
    }

    void detectron2()
    {
        const Result<QString> folder = test::fixtureFolder("detectron2");
        VERIFY_OK(folder);
        const QJsonValue facts =
            QJsonDocument::fromJson(test::contentsOf(*folder + "/cases.json"))["unusual"];
        checkService("detectron2", *folder + '/' + facts["weights"].toString(), *folder + "/211x150.png",
                     QString::number(facts["confidence"].toDouble()));
        checkCut("detectron2", *folder + '/' + facts["weights"].toString(), *folder + "/211x150.png");
    }

    void yolov5()
    {
        const QString weights = test::sharedData("weights/yolov5n.pt");
        if (test::yolov5Folder().isEmpty() || weights.isEmpty())
            QSKIP("This needs YOLOv5 and the test data.");
        const QDir folder(m_scratch.path("yolov5/fetched"));
        QVERIFY(folder.mkpath(".") && QFile::link(test::yolov5Folder(), folder.filePath("yolov5")));
        qputenv("YOLOV5_CONFIG_DIR", m_scratch.path().toUtf8());
        qputenv("YOLO_CONFIG_DIR", m_scratch.path().toUtf8());
        checkService("yolov5", weights, test::sharedData("coco128/images/train2017/000000000074.jpg"));
    }
};

QTEST_GUILESS_MAIN(TestServices)
#include "tst_services.moc"
