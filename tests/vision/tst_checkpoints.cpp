#include "agreement.h"
#include "pickling.h"
#include "testsupport.h"

#include <QTest>

#include <opencv2/imgcodecs.hpp>

#include <cmath>

using namespace sortie;
using namespace sortie::detection;
using namespace sortie::test;
using namespace sortie::test::pickling;

namespace {

/// A black image of 128 by 96, with one white cell whose middle is at (80, 48).
std::string whiteCell()
{
    std::string bytes = "P5 128 96 255\n";
    for (int i = 0; i < 128 * 96; ++i)
        bytes += i % 128 / 32 == 2 && i / 128 / 32 == 1 ? '\xff' : '\0';
    return bytes;
}

std::string turnedJpeg(const cv::Mat &pixels, char orientation)
{
    std::vector<uchar> bytes;
    cv::imencode(".jpg", pixels, bytes);
    QByteArray exif = QByteArray::fromHex(
        "ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00000000 00000000");
    exif[29] = orientation;
    return std::string(bytes.begin(), bytes.end()).insert(2, exif.toStdString());
}

std::string yoloWith(const Fields &extraChildren = {}, float gain = 1)
{
    Archive archive;
    return archive.bytes(dict(tinyYolo(archive, extraChildren, gain)));
}

std::string rcnnWith(const std::function<void(Archive &, Fields &)> &change)
{
    Archive archive;
    Fields weights = tinyRcnn(archive);
    change(archive, weights);
    return archive.bytes(dict(weights));
}

std::string rcnnWithView(std::size_t stored, std::int64_t offset, const Shape &shape, const Shape &strides)
{
    return rcnnWith([&](Archive &archive, Fields &weights) {
        weights["rpn.head.conv.bias"] = archive.view(stored, offset, shape, strides);
    });
}

std::string replaced(std::string bytes, const std::string &from, const std::string &to)
{
    return bytes.replace(bytes.find(from), from.size(), to);
}

std::string repeated(const std::string &piece, int count)
{
    return QByteArray::fromStdString(piece).repeated(count).toStdString();
}

/// A module tree in which the first layer is its own child.
std::string cyclicYolo()
{
    const Code layer = "ctorch.nn\nSequential\n)\x81q\x01" +
                       dict({{"f", integer(-1)}, {"_modules", dict({{"0", "h\x01"}})}}) + "b";
    return pickleOf(
        module("models.yolo.Model", {}, {{"model", module("torch.nn.Sequential", {}, {{"0", layer}})}}));
}

} // namespace

/// Checkpoints that the test writes byte by byte, through the real worker.
class TestCheckpoints : public QObject {
    Q_OBJECT

private slots:
    void runsATinyYolo()
    {
        Archive archive;
        archive.device = "cuda:1";
        Fields root = tinyYolo(archive);
        root["ema"] = std::exchange(root["model"], none);
        root["folder"] = call("pathlib.WindowsPath", {text("C:\\runs")});
        root["output"] = call("pathlib.PosixPath", {text("/runs")});
        const auto info = load(archive.bytes(dict(root)));
        VERIFY_OK(info);
        QCOMPARE(info->names, (std::vector<std::string>{"dog", "cat"}));
        QCOMPARE(info->size, 128);
        const auto found = m_worker.predict({.bytes = whiteCell(), .pixelsSide = 64});
        VERIFY_OK(found);
        QCOMPARE(found->detections.size(), 1);
        QCOMPARE(found->detections[0].classId, 1);
        QVERIFY(std::abs(found->detections[0].score - 0.75) < 1e-4);
        QCOMPARE(found->detections[0].box, (Box{72, 16, 88, 80}));
        QCOMPARE(found->pixels.bgr.size(), 64 * 48 * 3);
    }

    void validationKeepsEveryClass()
    {
        VERIFY_OK(load(yoloWith()));
        const std::string white = "P5 128 128 255\n" + std::string(128 * 128, '\xff');
        // Half a stride of padding on each side leaves three by three cells all white.
        const auto found = m_worker.predict({.bytes = white, .output = Output::Validation, .iou = 1});
        VERIFY_OK(found);
        QCOMPARE(found->detections.size(), 2 * 9);
        QCOMPARE(found->detections.front().box, (Box{24, 0, 40, 64}));
    }

    void takesAnyShapeOfImage()
    {
        for (const std::string &weights : {yoloWith(), rcnnWith([](Archive &, Fields &) {})}) {
            VERIFY_OK(load(weights, {.size = 64}));
            for (const auto &[width, height] : {std::pair{1, 1}, {30000, 1}, {2, 9000}}) {
                const std::string header = QString("P5 %1 %2 255\n").arg(width).arg(height).toStdString();
                const auto found = m_worker.predict({.bytes = header + std::string(width * height, '\xff')});
                VERIFY_OK(found);
                QCOMPARE(found->width, width);
                for (const Detection &one : found->detections)
                    QCOMPARE(one.box, one.box.clipped(width, height));
            }
        }
    }

    void boxesAndShownPixelsTurnTogether()
    {
        VERIFY_OK(load(yoloWith()));
        cv::Mat stored = cv::Mat::zeros(96, 128, CV_8UC1);
        stored(cv::Rect(0, 0, 32, 32)).setTo(255);
        for (char orientation = 1; orientation <= 8; ++orientation) {
            const std::string bytes = turnedJpeg(stored, orientation);
            const cv::Mat upright =
                cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), cv::IMREAD_GRAYSCALE);
            const auto found = m_worker.predict({.bytes = bytes, .pixelsSide = 128});
            VERIFY_OK(found);
            QCOMPARE(found->width, orientation < 5 ? 128 : 96);
            QCOMPARE(found->pixels.width, found->width);
            QCOMPARE(found->detections.size(), 1);
            const Box &box = found->detections[0].box;
            const int x = int(box.x1 + box.x2) / 2;
            const int y = int(box.y1 + box.y2) / 2;
            QVERIFY(upright.at<uchar>(y, x) > 200);
            QVERIFY(uchar(found->pixels.bgr.at(std::size_t(y * found->width + x) * 3)) > 200);
        }
    }

    void runsATinyRcnn()
    {
        Archive archive;
        Fields wrapped;
        for (const auto &[name, tensor] : tinyRcnn(archive))
            wrapped["module." + name] = tensor;
        const auto info =
            load(archive.bytes(dict({{"state_dict", dict(wrapped)}})), {.size = 96, .names = {"a", "b"}});
        VERIFY_OK(info);
        QCOMPARE(info->names, (std::vector<std::string>{"background", "a", "b"}));
        const auto found = m_worker.predict({.bytes = whiteCell(), .confidence = 0.5F});
        VERIFY_OK(found);
        QVERIFY(found->detections.size() > 10);
        for (const Detection &one : found->detections) {
            QVERIFY(one.classId == 2 && std::abs(one.score - 0.6) < 1e-4);
            // Each side of the mask may be a pixel or two from the box's.
            const double margin = 3 * (one.box.width() + one.box.height());
            QVERIFY2(
                std::abs(double(one.mask.area()) - one.box.area()) <= margin,
                qPrintable(QString("%1 pixels in a box of %2").arg(one.mask.area()).arg(one.box.area())));
        }
    }

    void saysWhatItChanged()
    {
        const auto info = load(yoloWith(), {.size = 100, .names = {"only"}});
        VERIFY_OK(info);
        QCOMPARE(info->size, 128);
        QCOMPARE(info->names, (std::vector<std::string>{"only", "class 1"}));
        QCOMPARE(info->warnings.size(), 2);
        VERIFY_CONTAINS(failureOf(load(yoloWith(), {.size = 100000})).c_str(), "between 16 and 8192");
    }

    void callsNothingThatTheFileNames()
    {
        const QString trace = m_scratch.path("trace");
        Archive archive;
        Fields root = tinyYolo(archive);
        root["hook"] = call("os.system", {text("touch " + trace.toStdString())});
        VERIFY_OK(load(archive.bytes(dict(root))));
        VERIFY_CONTAINS(failureOf(load(pickleOf(root["hook"]))).c_str(), "only a os.system");
        QVERIFY(!QFile::exists(trace));
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *name, const std::string &bytes, const char *cause) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << cause;
        };
        const std::string sound = yoloWith();
        row("empty", "", "is empty");
        row("LFS", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer");
        row("web page", "\n<!DOCTYPE html>", "web page");
        row("text", "hello", "not a PyTorch checkpoint");
        row("other zip", zipOf({{"best.pt", sound}}), "unpack it");
        row("cut zip", sound.substr(0, sound.size() / 2), "truncated");
        row("cut pickle", "\x80\x02" + text("model"), "truncated");
        row("changed byte", replaced(sound, "cat", "cot"), "checksum");
        row("unknown layer", yoloWith({{"bn", module("models.common.Wavelet", {})}}),
            "does not know: Wavelet.");
        row("changed layer", yoloWith({{"se", module("torch.nn.Sigmoid", {})}}),
            "Conv with an added Sigmoid");
        row("diverged", yoloWith({}, NAN), "NaN");
        row("cycle", cyclicYolo(), "32 deep");
        row("endless objects", pickleOf(repeated("N0", 4'000'001)), "4 million");
        row("deep lists", pickleOf(none + repeated("\x85", 300'000)), "no weights");
        row("past the end", rcnnWithView(2, 1, {2}, {1}), "outside its storage");
        row("backwards", rcnnWithView(2, 1, {2}, {-1}), "outside its storage");
        row("overflow", rcnnWithView(2, 0, {5}, {1LL << 62}), "outside its storage");
        row("endless repeat", rcnnWithView(2, 0, {1LL << 40}, {0}), "outside its storage");
        row("wrong width", rcnnWithView(3, 0, {3}, {1}), "do not fit together");
        row("added layer",
            rcnnWith([](Archive &a, Fields &w) { w["backbone.se.weight"] = a.tensor({1}, {0}); }),
            "does not know: backbone.se.");
        row("missing layer", rcnnWith([](Archive &, Fields &w) { w.erase("rpn.head.bbox_pred.weight"); }),
            "no \"rpn.head.bbox_pred.weight\"");
        Archive archive;
        row("LSTM", archive.bytes(dict({{"lstm.weight_hh_l0", archive.tensor({1}, {0})}})), "LSTM");
        row("program",
            zipOf({{"m/data.pkl", ""},
                   {"m/constants.pkl", ""},
                   {"m/extra/config.txt", R"({"imgsz": [64, 64], "names": ["a"]})"}}),
            "only if you trust");
        row("scripted Mask R-CNN",
            zipOf({{"m/data.pkl",
                    pickleOf(module("__torch__.torchvision.models.detection.mask_rcnn.MaskRCNN", {}))},
                   {"m/constants.pkl", ""}}),
            "Save its state dict");
    }

    void namesTheCause()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(failureOf(load(bytes.toStdString())).c_str(), cause);
        VERIFY_CONTAINS(failureOf(m_worker.predict({.bytes = whiteCell()})).c_str(), "No model is loaded");
    }

    void holdsTheLimits()
    {
        const std::string large = zipOf({{"a/data.pkl", std::string((64 << 20) + 1, 'N')}}, false);
        VERIFY_CONTAINS(failureOf(load(large)).c_str(), "limit of 64 MB");
        const QString sparse = m_scratch.write("sparse.pt", "PK");
        QVERIFY(QFile::resize(sparse, (8LL << 30) + 1));
        VERIFY_CONTAINS(failureOf(m_worker.load({sparse.toStdString()})).c_str(), "checkpoint is 8 GB");
        VERIFY_CONTAINS(failureOf(m_worker.load({m_scratch.path().toStdString()})).c_str(), "folder");
    }

    void keepsToItsOwnLibTorch()
    {
        m_scratch.write("other/libtorch_cpu.so", "Not the library that it was built with.");
        const QByteArray usual = qgetenv("LD_LIBRARY_PATH");
        qputenv("LD_LIBRARY_PATH", m_scratch.path("other").toUtf8());
        InferProcess worker(inferProgram());
        qputenv("LD_LIBRARY_PATH", usual);
        VERIFY_OK(worker.predict({.bytes = whiteCell(), .output = Output::Nothing}));
    }

    void goesOnAfterABadImage()
    {
        VERIFY_OK(load(yoloWith()));
        QVERIFY(!m_worker.predict({.path = m_scratch.write("bad.jpg", "\xff\xd8\xff junk").toStdString()}));
        VERIFY_CONTAINS(failureOf(m_worker.predict({.bytes = "P5 20000 20000 255\n0"})).c_str(),
                        "250 megapixels");
        VERIFY_OK(m_worker.predict({.bytes = whiteCell()}));
    }

private:
    Result<ModelInfo> load(const std::string &bytes, LoadRequest request = {})
    {
        request.path = m_scratch.write("weights.pt", QByteArray::fromStdString(bytes)).toStdString();
        request.threads = 1;
        return m_worker.load(request);
    }

    Scratch m_scratch;
    InferProcess m_worker{inferProgram()};
};

QTEST_GUILESS_MAIN(TestCheckpoints)
#include "tst_checkpoints.moc"
