#include "models/image.h"
#include "support/filenames.h"

namespace sortie::models {

static bool endsLike(const QString &path, const QStringList &patterns)
{
    return std::ranges::any_of(patterns, [&](const QString &pattern) {
        return path.endsWith(QStringView(pattern).mid(1), Qt::CaseInsensitive);
    });
}

detection::PredictRequest Image::request() const
{
    return {bytesOfPath(path), bytes.toStdString()};
}

QImage imageOf(detection::Pixels pixels)
{
    if (pixels.bgr.empty())
        return {};
    auto *bytes = new std::string(std::move(pixels.bgr));
    const auto release = [](void *owner) { delete static_cast<std::string *>(owner); };
    return {reinterpret_cast<uchar *>(bytes->data()),
            pixels.width,
            pixels.height,
            qsizetype(pixels.width) * 3,
            QImage::Format_BGR888,
            release,
            bytes};
}

QStringList imagePatterns()
{
    static const QStringList patterns{"*.jpg",  "*.jpeg", "*.jfif", "*.mpo", "*.png", "*.bmp",
                                      "*.webp", "*.tif",  "*.tiff", "*.jp2", "*.ppm", "*.pgm"};
    return patterns;
}

QStringList weightsPatterns()
{
    return {"*.pt", "*.pth", "*.pkl", "*.ckpt", "*.torchscript", "*.pth.tar"};
}

bool isImageName(const QString &path)
{
    return endsLike(path, imagePatterns());
}

bool isWeightsName(const QString &path)
{
    // The worker cannot run these formats, but it says so better than "not an image" would.
    return endsLike(path, weightsPatterns() + QStringList{"*.onnx", "*.safetensors", "*.engine", "*.h5"});
}

QString withoutSuffix(const QString &path)
{
    const qsizetype dot = path.lastIndexOf('.');
    return dot > path.lastIndexOf('/') + 1 ? path.left(dot) : path;
}

} // namespace sortie::models
