#include "fixtures.h"
#include "testsupport.h"
#include "vision/checkpoint/refusal.h"
#include "vision/image/image.h"
#include "vision/image/maskpaste.h"

#include <QDir>
#include <QTest>

#include <opencv2/imgcodecs.hpp>

using namespace sortie;
using namespace sortie::vision;

namespace {

std::string encoded(const std::string &suffix, const cv::Mat &pixels)
{
    std::vector<uchar> bytes;
    cv::imencode(suffix, pixels, bytes);
    return {bytes.begin(), bytes.end()};
}

cv::Mat noise(int type)
{
    cv::Mat pixels(40, 56, type);
    cv::RNG(1).fill(pixels, cv::RNG::UNIFORM, 0, CV_MAT_DEPTH(type) == CV_16U ? 65536 : 256);
    return pixels;
}

double difference(const cv::Mat &a, const cv::Mat &b)
{
    return a.size() == b.size() && a.type() == b.type() ? cv::norm(a, b, cv::NORM_INF) : 1000;
}

double differenceFromOpenCv(const std::string &bytes)
{
    return difference(decodeImage(bytes).bgr,
                      cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), cv::IMREAD_COLOR));
}

QString refusalOf(const std::string &bytes)
{
    try {
        decodeImage(bytes);
    } catch (const Refusal &refusal) {
        return refusal.what();
    }
    return "accepted";
}

} // namespace

class TestImages : public QObject {
    Q_OBJECT

private slots:
    void convertsAsOpenCvDoes_data()
    {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<int>("type");
        QTest::addColumn<QString>("conversion");
        QTest::newRow("JPEG") << ".jpg" << CV_8UC3 << "";
        QTest::newRow("grey JPEG") << ".jpg" << CV_8UC1 << "grey, made colour";
        QTest::newRow("alpha") << ".png" << CV_8UC4 << "transparency dropped";
        QTest::newRow("16 bits") << ".png" << CV_16UC3 << "16-bit, cut to 8 bits";
        QTest::newRow("16-bit grey TIFF") << ".tif" << CV_16UC1 << "16-bit, cut to 8 bits; grey, made colour";
        QTest::newRow("BMP") << ".bmp" << CV_8UC3 << "";
        QTest::newRow("WebP") << ".webp" << CV_8UC3 << "";
    }

    void convertsAsOpenCvDoes()
    {
        QFETCH(QString, suffix);
        QFETCH(int, type);
        const std::string bytes = encoded(suffix.toStdString(), noise(type));
        QCOMPARE(differenceFromOpenCv(bytes), 0);
        QTEST(QString::fromStdString(decodeImage(bytes).conversion.english()), "conversion");
    }

    void turnsByExif()
    {
        for (char orientation = 1; orientation <= 8; ++orientation) {
            QByteArray segment = QByteArray::fromHex(
                "ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00000000 00000000");
            segment[29] = orientation;
            const std::string bytes = encoded(".jpg", noise(CV_8UC3)).insert(2, segment.toStdString());
            QCOMPARE(decodeImage(bytes).bgr.cols, orientation < 5 ? 56 : 40);
            QCOMPARE(differenceFromOpenCv(bytes), 0);
        }
    }

    void agreesWithTheTrainers()
    {
        const Result<QString> folder = test::fixtureFolder("images");
        if (!folder && folder.error().code == ErrorCode::Unsupported)
            QSKIP(folder.error().message.english().c_str());
        VERIFY_OK(folder);
        const QFileInfoList references = QDir(*folder).entryInfoList({"*.ppm"});
        QVERIFY(references.size() > 30);
        QStringList wrong;
        for (const QFileInfo &reference : references) {
            const std::string path = reference.filePath().toStdString();
            if (difference(readImage(path.substr(0, path.size() - 4)).bgr, cv::imread(path)) > 1)
                wrong << reference.completeBaseName();
        }
        QCOMPARE(wrong.join(' '), "");
    }

    void saysWhatIsWrong()
    {
        std::string jpeg = encoded(".jpg", noise(CV_8UC3));
        const std::string png = encoded(".png", noise(CV_8UC3));
        VERIFY_CONTAINS(refusalOf(jpeg.substr(0, jpeg.size() / 2)), "its end is missing");
        VERIFY_CONTAINS(refusalOf(png.substr(0, png.size() / 2)), "its end is missing");
        VERIFY_CONTAINS(refusalOf("BM and no more"), "damaged");
        VERIFY_CONTAINS(refusalOf("plain text"), "not an image");
        QCOMPARE(refusalOf(jpeg.substr(0, jpeg.size() - 2)), "accepted");
        jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, "\xf0\x01\xf0\x01");
        VERIFY_CONTAINS(refusalOf(jpeg), "61441 x 61441, is past the limit of 250 megapixels");
    }

    void pastesAGridIntoItsBox()
    {
        // The top left quarter of a 28 by 28 mask, for a box of 112 by 56 at (10, 20).
        cv::Mat1f grid(28, 28, 0.F);
        grid({0, 0, 14, 14}) = 1;
        const auto mask = pasteMask(grid, {10, 0.25F}, {20, 0.5F}, 0.5F, {10, 20, 112, 56}, {200, 100});
        QVERIFY(mask.isSound());
        QCOMPARE(detection::cropMask(mask, 10, 20, 66, 48), mask);
        // Blending rounds off the inner corner.
        QVERIFY(mask.area() >= 56 * 28 - 2);
    }
};

QTEST_GUILESS_MAIN(TestImages)
#include "tst_images.moc"
