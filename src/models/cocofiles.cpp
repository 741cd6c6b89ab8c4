#include "models/cocofiles.h"

#include "base/units.h"
#include "support/filenames.h"
#include "support/text.h"
#include "support/usertext.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sortie::models {
namespace {

/// Some tools write ids as text.
QString idOf(const QJsonValue &value)
{
    return value.toVariant().toString();
}

/// Some write numbers as text too. NaN for anything else.
double numberOf(const QJsonValue &value)
{
    bool isNumber = value.isDouble();
    const double number = isNumber ? value.toDouble() : value.toString().toDouble(&isNumber);
    return isNumber ? number : NAN;
}

bool isBox(const QJsonArray &numbers)
{
    return numbers.size() == 4 && std::all_of(numbers.begin(), numbers.end(), [](const QJsonValue &value) {
               return std::isfinite(numberOf(value));
           });
}

detection::Mask maskOf(const QJsonObject &encoded)
{
    const int height = encoded["size"][0].toInt();
    const int width = encoded["size"][1].toInt();
    const QJsonValue counts = encoded["counts"];
    if (counts.isString())
        return detection::fromCocoCounts(counts.toString().toStdString(), width, height).valueOr({});
    detection::Mask mask{width, height, {}};
    for (const auto &run : counts.toArray())
        mask.runs.push_back(std::uint32_t(run.toInteger()));
    return mask.isSound() ? mask : detection::Mask();
}

Label labelOf(const QJsonObject &annotation, int classId, QSizeF size)
{
    const QJsonArray box = annotation["bbox"].toArray();
    const auto across = [&](const QJsonValue &pixels) { return float(numberOf(pixels) / size.width()); };
    const auto down = [&](const QJsonValue &pixels) { return float(numberOf(pixels) / size.height()); };
    Label label{classId,
                {across(box[0]), down(box[1]), across(box[0]) + across(box[2]), down(box[1]) + down(box[3])}};
    label.isCrowd = annotation["iscrowd"].toVariant().toBool();

    const QJsonValue segmentation = annotation["segmentation"];
    if (segmentation.isObject())
        label.mask = maskOf(segmentation.toObject());
    for (const auto &part : segmentation.toArray()) {
        const QJsonArray numbers = part.toArray();
        QPolygonF &outline = label.outlines.emplace_back();
        for (qsizetype i = 0; i + 1 < numbers.size(); i += 2) {
            if (const QPointF point(across(numbers[i]), down(numbers[i + 1]));
                std::isfinite(point.x() + point.y()))
                outline.append(point);
        }
    }
    return label;
}

/// In the order of their ids, which is how the trainers number them.
std::shared_ptr<const ClassList> classesOf(const QJsonArray &categories)
{
    QMap<int, QString> byId;
    for (const auto &category : categories)
        byId.insert(idOf(category[u"id"]).toInt(), category[u"name"].toString());
    return std::make_shared<ClassList>(ClassList{byId.values(), byId.keys()});
}

Result<QJsonObject> readAnnotations(const QString &path)
{
    SORTIE_LET(text, readUserText(path, gibibyte));
    QJsonParseError problem{};
    const QJsonDocument file =
        QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &problem);
    if (problem.error != QJsonParseError::NoError) {
        return makeError(ErrorCode::BadInput,
                         Tr::tr("%1 is not valid JSON, at byte %2: %3.")
                             .arg(path, QString::number(problem.offset), problem.errorString()));
    }
    if (!file["images"].isArray() || !file["annotations"].isArray() || !file["categories"].isArray()) {
        return makeError(ErrorCode::BadInput,
                         Tr::tr("%1 does not hold COCO labels: it needs the lists \"images\", "
                                "\"annotations\" and \"categories\".")
                             .arg(path));
    }
    return file.object();
}

QStringList existing(const QDir &home, const QStringList &relativePaths)
{
    QStringList paths;
    for (const QString &relative : relativePaths) {
        if (isFileOrFolder(home.filePath(relative)))
            paths.append(QDir::cleanPath(home.filePath(relative)));
    }
    return paths;
}

} // namespace

Result<Images> readCoco(const QString &path)
{
    SORTIE_LET(file, readAnnotations(path));
    const std::shared_ptr<const ClassList> classes = classesOf(file.value("categories").toArray());

    struct Entry {
        QSizeF size;
        std::shared_ptr<Truth> truth;
    };
    Images images;
    QHash<QString, Entry> byId;
    for (const auto &image : file.value("images").toArray()) {
        const Entry entry{{numberOf(image[u"width"]), numberOf(image[u"height"])},
                          std::make_shared<Truth>(Truth{{}, classes})};
        byId.insert(idOf(image[u"id"]), entry);
        images.append({image[u"file_name"].toString().replace('\\', '/'), {}, entry.truth});
    }
    for (const auto &value : file.value("annotations").toArray()) {
        const QJsonObject annotation = value.toObject();
        const Entry entry = byId.value(idOf(annotation["image_id"]));
        const auto classId = int(classes->cocoIds.indexOf(idOf(annotation["category_id"]).toInt()));
        if (!entry.truth || !(entry.size.width() > 0 && entry.size.height() > 0) || classId < 0 ||
            !isBox(annotation["bbox"].toArray())) {
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("Annotation %1 of %2 needs a \"bbox\" of four numbers, a listed category, and a "
                       "listed image with its width and height.")
                    .arg(idOf(annotation["id"]), path));
        }
        entry.truth->labels.push_back(labelOf(annotation, classId, entry.size));
    }
    return images;
}

QStringList findCocoFiles(const QString &folder)
{
    const QString name = QDir(folder).dirName();
    const QString official = "annotations/instances_" + name + ".json";
    return existing(folder,
                    {"_annotations.coco.json", "annotations.json", "../" + official, "../../" + official,
                     "../annotations/" + name + ".json", "../" + name + ".json", "../annotations.json",
                     "../annotations/instances_default.json", "../result.json"});
}

QStringList findCocoFolders(const QString &annotationFile)
{
    const QFileInfo file(annotationFile);
    const QString split = file.completeBaseName().remove("instances_");
    return existing(
        absolutePathOf(annotationFile + "/.."),
        {"../" + split, "../images/" + split, split, "images/" + split, ".", "images", "../images", ".."});
}

} // namespace sortie::models
