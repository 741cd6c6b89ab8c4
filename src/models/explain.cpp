#include "models/explain.h"

#include "models/annotate.h"
#include "models/exportledger.h"
#include "models/exports.h"
#include "models/tasks/task.h"
#include "support/text.h"

#include <QFileInfo>
#include <QImageWriter>
#include <QPainter>

#include <bit>

namespace sortie::models {

using namespace detection;

namespace {

/// A name comes before a number, since classes may be named "1" and "2".
Result<int> classNamed(const QString &text, const ModelInfo &model)
{
    QStringList names;
    for (int id = model.firstClass; id < std::ssize(model.names); ++id)
        names.append(toQt(model.nameOf(id)));
    for (const auto sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        const auto found = std::ranges::find_if(
            std::as_const(names), [&](const QString &name) { return name.compare(text, sensitivity) == 0; });
        if (found != names.cend())
            return model.firstClass + int(found - names.cbegin());
    }
    bool isNumber = false;
    if (const int id = text.toInt(&isNumber);
        isNumber && id >= model.firstClass && id < std::ssize(model.names))
        return id;
    constexpr qsizetype mostListed = 20;
    return makeError(ErrorCode::BadInput, Tr::tr("The model has no class \"%1\". It has: %2.")
                                              .arg(text, names.mid(0, mostListed).join(", ") +
                                                             (names.size() > mostListed ? ", …" : "")));
}

Result<Detections> chooseTargets(Detections found, const ModelInfo &model, const Question &question)
{
    const bool namesClass = !question.className.isEmpty();
    if (namesClass) {
        SORTIE_LET(id, classNamed(question.className, model));
        if (taskOf(model.task).explainsClasses())
            return Detections{{.classId = id}};
        std::erase_if(found, [&](const Detection &other) { return other.classId != id; });
    }
    if (found.empty())
        return makeError(ErrorCode::Failed,
                         namesClass
                             ? Tr::tr("The model finds no \"%1\" in this image. A lower confidence gives "
                                      "its weaker guesses.")
                                   .arg(question.className)
                             : Tr::tr("The model finds nothing in this image. A lower confidence gives "
                                      "its weaker guesses."));
    if (question.rank > std::ssize(found))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("There is no detection %1: the last is %2.").arg(question.rank).arg(found.size()));
    if (question.rank > 0 || !namesClass)
        return Detections{found[std::size_t(std::max(question.rank, 1) - 1)]};
    found.resize(std::min(found.size(), mostExplainedObjects));
    return found;
}

QByteArray formatOf(const QString &path)
{
    return QFileInfo(path).suffix().toLower().toUtf8();
}

} // namespace

Result<Explained> explainImage(const BatchOptions &options, const Image &image, const Question &question,
                               const Worker::Report &report)
{
    Worker worker;
    SORTIE_LET(model, worker.load(options.model, options.stop));
    PredictRequest request = image.request();
    request.confidence = options.confidence.value_or(request.confidence);
    request.iou = options.iou.value_or(model.defaultIou);
    // Without them, the list could differ from a prediction's.
    request.masks = taskOf(model.task).hasMasks();
    request.pixelsSide = wholeImage;
    SORTIE_LET(prediction, worker.predict(request, options.stop));
    SORTIE_LET(targets, chooseTargets(prediction.detections, model, question));
    for (Detection &target : targets)
        target.mask = {};
    SORTIE_LET(map, worker.explain({request.path, request.bytes, targets, question.steps, question.grid},
                                   report, options.stop));
    targets.front().score = map.score;

    const QSize size(prediction.width, prediction.height);
    const HeatMap heat(map, model.task, size);
    const Overlay boxes(marksOf(targets, model), size, model.task);
    return Explained{model, targets, map, heat,
                     imageWithHeat(imageOf(std::move(prediction.pixels)), heat, boxes)};
}

QImage imageWithHeat(const QImage &image, const HeatMap &heat, const Overlay &overlay)
{
    QImage heated = image.convertToFormat(QImage::Format_RGB32);
    QPainter painter(&heated);
    heat.paint(painter, heated.rect());
    painter.end();
    return annotate(heated, overlay);
}

Result<void> checkImageFormat(const QString &path)
{
    if (QImageWriter::supportedImageFormats().contains(formatOf(path)))
        return {};
    return makeError(
        ErrorCode::BadInput,
        Tr::tr("Cannot tell which format %1 should have. End its name with .png or .jpg.").arg(path));
}

Result<void> saveImage(const QImage &image, const QString &path)
{
    SORTIE_TRY(checkImageFormat(path));
    SORTIE_LET(encoded, encodeImage(image, formatOf(path), path));
    return saveFile(path, encoded);
}

Result<void> saveValues(const Explanation &explanation, const QString &path)
{
    static_assert(std::endian::native == std::endian::little);
    // The magic word, version 1.0, and the length of a header that ends at byte 128.
    std::string bytes("\x93NUMPY\x01\x00\x76\x00", 10);
    bytes += "{'descr': '<f4', 'fortran_order': False, 'shape': (" + std::to_string(explanation.rows) + ", " +
             std::to_string(explanation.columns) + "), }";
    bytes.resize(127, ' ');
    bytes += '\n';
    bytes.append(reinterpret_cast<const char *>(explanation.values.data()),
                 explanation.values.size() * sizeof(float));
    return saveFile(path, QByteArray::fromStdString(bytes));
}

} // namespace sortie::models
