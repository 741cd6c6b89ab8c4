#include "agreement.h"
#include "fixtures.h"
#include "testsupport.h"
#include "yolov5.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QPainter>
#include <QTest>

#include <numeric>

using namespace sortie;
using namespace sortie::detection;
using namespace sortie::test;

namespace {

void addCases(const QString &script, const QStringList &only = {})
{
    QTest::addColumn<QString>("folder");
    QTest::addColumn<QJsonObject>("facts");
    const Result<QString> folder = fixtureFolder(script);
    if (!folder && folder.error().code == ErrorCode::Unsupported)
        QSKIP(folder.error().message.english().c_str());
    if (!folder) {
        QTest::newRow("making the fixtures")
            << "" << QJsonObject{{"failure", folder.error().message.english().c_str()}};
        return;
    }
    const QJsonObject cases = QJsonDocument::fromJson(contentsOf(*folder + "/cases.json")).object();
    for (const QString &name : only.isEmpty() ? cases.keys() : only)
        QTest::newRow(qPrintable(name)) << *folder << cases[name].toObject();
}

LoadRequest loadRequest(const QString &folder, const QJsonObject &facts)
{
    return {.path = (folder + "/" + facts["weights"].toString()).toStdString(),
            .size = facts["setsSize"].toBool() ? facts["size"].toInt() : 0,
            .threads = 1,
            .allowPrograms = true};
}

Agreement compare(InferProcess &worker, const QString &folder, const QJsonObject &facts,
                  const Tolerance &tolerance)
{
    const PredictRequest request{.confidence = float(facts["confidence"].toDouble()),
                                 .iou = float(facts["iou"].toDouble())};
    return compareWithTrainer(worker, folder, facts["expected"].toObject(), request, tolerance);
}

void checkInfo(const ModelInfo &info, const QJsonObject &facts)
{
    QCOMPARE(QString::fromStdString(info.family), facts["family"].toString());
    QCOMPARE(QStringList({"detect", "segment", "classify"}).at(int(info.task)), facts["task"].toString());
    QCOMPARE(info.size, facts["size"].toInt());
    const QJsonArray names = facts["names"].toArray();
    for (int id = 0; id < names.size(); ++id)
        QCOMPARE(QString::fromStdString(info.nameOf(id)), names[id].toString());
}

void checkCase(InferProcess &worker, int threads = 1)
{
    QFETCH(QString, folder);
    QFETCH(QJsonObject, facts);
    QVERIFY2(!folder.isEmpty(), qPrintable(facts["failure"].toString()));
    LoadRequest request = loadRequest(folder, facts);
    request.threads = threads;
    if (facts.contains("refusal")) {
        VERIFY_CONTAINS(failureOf(worker.load(request)).c_str(), facts["refusal"].toString());
        return;
    }
    if (facts["isProgram"].toBool()) {
        const auto refused = worker.load({request.path});
        QVERIFY(!refused && refused.error().code == ErrorCode::NeedsConsent);
    }
    const Result<ModelInfo> info = worker.load(request);
    VERIFY_OK(info);
    checkInfo(*info, facts);

    // Ten times as strict as Sortie promises, because the scores of young models lie close together.
    const Agreement agreement = compare(worker, folder, facts, {.pixels = 0.1F, .score = 0.0005F});
    qInfo("%s", agreement.summary().constData());
    // The weights differ between processors. Now and then an IoU or a box's side will lie so close to its
    // threshold that rounding decides; one such tie loses one detection and adds another.
    const bool classifies = info->task == Task::Classify;
    QVERIFY(agreement.faults.size() <= (classifies ? 0 : 2));
    QVERIFY(agreement.matched >= 6);
    QVERIFY(info->task != Task::Segment || agreement.masks >= 6);
}

QRegion regionOf(const Mask &mask)
{
    QRegion region;
    forEachSpan(mask, [&](int x, int top, int bottom) { region += QRect(x, top, 1, bottom - top); });
    return region;
}

int areaOf(const QRegion &region)
{
    return std::transform_reduce(region.begin(), region.end(), 0, std::plus(),
                                 [](const QRect &part) { return part.width() * part.height(); });
}

} // namespace

/// Every family against its own Python, on weights that the scripts in fixtures/ make.
class TestTrainerParity : public QObject {
    Q_OBJECT

private slots:
    void trainedYolo_data() { addCases("trained_yolo"); }
    void trainedYolo() { checkCase(m_worker); }

    void validationMasksAllowForItsPadding_data() { addCases("trained_yolo", {"yolov8n-seg"}); }
    /// A prediction on an image that was padded by hand gives the network the same input.
    void validationMasksAllowForItsPadding()
    {
        QFETCH(QString, folder);
        QFETCH(QJsonObject, facts);
        const Scratch scratch;
        const QImage original = QImage(folder + "/400x301.png").scaled(128, 96);
        const QPoint corner(32, 16);
        QImage padded(192, 128, QImage::Format_RGB32);
        padded.fill(QColor(114, 114, 114));
        QPainter(&padded).drawImage(corner, original);
        const auto best = [&](const QImage &image, int size, Output output) {
            const QString path = scratch.path("image.png");
            LoadRequest request = loadRequest(folder, facts);
            request.size = size;
            if (!image.save(path) || !m_worker.load(request))
                return QRegion();
            const auto found = m_worker.predict({path.toStdString(), {}, output, 0.01F});
            return found && !found->detections.empty() ? regionOf(found->detections[0].mask) : QRegion();
        };
        const QRegion expected = best(padded, 96, Output::Final).translated(-corner) & original.rect();
        const QRegion validated = best(original, 64, Output::Validation);
        QVERIFY(areaOf(expected) > 100);
        QVERIFY(areaOf(expected ^ validated) < areaOf(expected) / 100);
    }

    void yoloGraphs_data() { addCases("yolo_graphs"); }
    void yoloGraphs() { checkCase(m_worker); }

    void yoloHeadsByVersion_data() { addCases("yolo_heads"); }
    void yoloHeadsByVersion() { checkCase(m_worker); }

    void gpuExport_data() { addCases("gpu_export"); }
    void gpuExport() { checkCase(m_worker); }

    void torchvision_data() { addCases("torchvision"); }
    void torchvision() { checkCase(m_worker); }

    void detectron2_data() { addCases("detectron2"); }
    void detectron2() { checkCase(m_worker); }

    void yolov5Repository_data()
    {
        if (yolov5Folder().isEmpty())
            QSKIP("YOLOv5 is not installed.");
        qputenv("SORTIE_YOLOV5", yolov5Folder().toUtf8());
        addCases("yolov5");
    }
    void yolov5Repository() { checkCase(m_worker); }

    void otherProcessors_data() { addCases("yolo_graphs", {"yolo11s-seg", "custom"}); }
    void otherProcessors()
    {
        for (const char *capability : {"avx2", "default"}) {
            if (capability == QLatin1String("avx2") && !contentsOf("/proc/cpuinfo").contains(" avx2"))
                continue;
            qputenv("ATEN_CPU_CAPABILITY", capability);
            InferProcess worker(inferProgram());
            qunsetenv("ATEN_CPU_CAPABILITY");
            checkCase(worker, 3);
        }
    }

    void batchesAgreeWithSingles_data()
    {
        addCases("yolo_graphs", {"yolo11s-seg", "yolo12n", "yolo26n", "yolov8n-cls", "custom", "grey"});
    }
    void batchesAgreeWithSingles()
    {
        QFETCH(QString, folder);
        QFETCH(QJsonObject, facts);
        VERIFY_OK(m_worker.load(loadRequest(folder, facts)));
        QStringList names = facts["expected"].toObject().keys();
        names = names + QStringList{"missing.png"} + names;
        PredictManyRequest many{.batchesOnCpu = true};
        for (const QString &name : std::as_const(names))
            many.images.push_back({.path = (folder + "/" + name).toStdString(),
                                   .confidence = float(facts["confidence"].toDouble())});
        // Mirrored, it shares a batch with the first and has other objects.
        const Scratch scratch;
        QVERIFY(QImage(folder + "/" + names[0]).mirrored().save(scratch.path("mirrored.png")));
        many.images.back().path = scratch.path("mirrored.png").toStdString();

        const std::vector<Reply> replies = m_worker.predictMany(many);
        QCOMPARE(replies.size(), many.images.size());
        std::size_t objects = 0;
        for (std::size_t i = 0; i < replies.size(); ++i) {
            const Result<Prediction> single = m_worker.predict(many.images[i]);
            if (!single) {
                QCOMPARE(std::get<Error>(replies[i]).message, single.error().message);
                continue;
            }
            const auto &batched = std::get<Prediction>(replies[i]);
            QCOMPARE(batched.width, single->width);
            for (const auto &[these, those] : {std::pair{&batched, &*single}, {&*single, &batched}}) {
                for (const Detection &found : these->detections) {
                    // Rounding decides for a score at the threshold.
                    if (found.score < many.images[i].confidence + 1e-3F)
                        continue;
                    ++objects;
                    QVERIFY(std::ranges::any_of(those->detections, [&](const Detection &other) {
                        return other.classId == found.classId &&
                               std::abs(other.score - found.score) < 1e-3F &&
                               std::abs(other.box.x1 - found.box.x1) + std::abs(other.box.y2 - found.box.y2) <
                                   0.2F &&
                               (other.mask == found.mask || iouOf(other.mask, found.mask) > 0.9);
                    }));
                }
            }
        }
        QVERIFY(objects >= 20);
    }

    void bf16StaysClose_data() { addCases("trained_yolo", {"yolo11n", "yolo26n-seg", "yolo11n-cls"}); }
    void bf16StaysClose()
    {
        QFETCH(QString, folder);
        QFETCH(QJsonObject, facts);
        QVERIFY2(!folder.isEmpty(), qPrintable(facts["failure"].toString()));
        LoadRequest request = loadRequest(folder, facts);
        request.precision = Precision::Bf16;
        const Result<ModelInfo> info = m_worker.load(request);
        VERIFY_OK(info);
        QCOMPARE(info->precision == Precision::Bf16, info->fastest == Precision::Bf16);
        QCOMPARE(info->warnings.empty(), info->fastest == Precision::Bf16);
        const Agreement agreement =
            compare(m_worker, folder, facts, {.pixels = 4, .score = 0.05F, .maskIou = 0.5});
        qInfo("%s", agreement.summary().constData());
        QVERIFY(agreement.matched >= 6 && agreement.faults.size() < agreement.matched);
    }

private:
    InferProcess m_worker{inferProgram()};
};

QTEST_GUILESS_MAIN(TestTrainerParity)
#include "tst_trainerparity.moc"
