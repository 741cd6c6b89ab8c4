#include "models/exports.h"

#include "models/annotate.h"
#include "models/datayaml.h"
#include "models/tasks/task.h"
#include "support/filenames.h"
#include "support/text.h"

#include <QBuffer>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace sortie::models {

using namespace detection;

namespace {

double roundedScore(float value)
{
    return std::round(value * 1e5) / 1e5;
}

const QString classListName = QStringLiteral("classes.txt");

QStringList classNamesOf(const ModelInfo &model)
{
    QStringList names;
    for (int i = model.firstClass; i < std::ssize(model.names); ++i)
        names.append(toQt(model.nameOf(i)).simplified());
    return names;
}

Error notAnExport(const QString &path)
{
    return makeError(
        ErrorCode::BadInput,
        Tr::tr(
            "The export would replace %1, which Sortie did not export or which has been edited since. Save to another place, or move that file away.")
            .arg(QDir::cleanPath(path)));
}

} // namespace

QJsonArray toJson(const Detections &detections, const ModelInfo &model)
{
    QJsonArray list;
    for (const Detection &found : detections) {
        QJsonObject entry{{"class", found.classId},
                          {"name", toQt(model.nameOf(found.classId))},
                          {"score", roundedScore(found.score)}};
        taskOf(model.task).addToJson(entry, found);
        list.append(entry);
    }
    return list;
}

QByteArray toYoloText(const Detections &detections, const ModelInfo &model, QSize image)
{
    QByteArray text;
    for (const Detection &found : detections)
        text += taskOf(model.task).yoloLine(found, model, image) + '\n';
    return text;
}

Result<QByteArray> encodeImage(const QImage &image, const QByteArray &format, const QString &name)
{
    QBuffer encoded;
    if (!image.save(&encoded, format.constData(), format == "png" ? 80 : 92))
        return makeError(ErrorCode::Failed,
                         Tr::tr("Cannot encode %1: the image is too large for its format.").arg(name));
    return encoded.data();
}

Exporter::Exporter(ExportTargets targets, ModelInfo model, const Images &sources)
    : m_targets(std::move(targets)), m_model(std::move(model)), m_annotated(m_targets.imagesFolder),
      m_labels(m_targets.yoloFolder)
{
    for (const Image &source : sources) {
        if (!source.bytes.isEmpty())
            continue;
        if (needsPixels())
            m_sources.insert(canonicalPathOf(source.path));
        if (m_commonFolder.isEmpty())
            m_commonFolder = source.folder() + '/';
        while (!source.path.startsWith(m_commonFolder))
            m_commonFolder.truncate(m_commonFolder.lastIndexOf('/', -2) + 1);
    }
    m_sources.remove({});
    chooseStems(sources);
}

QString Exporter::relativePathOf(const Image &image) const
{
    return image.bytes.isEmpty() ? image.path.mid(m_commonFolder.size()) : image.path;
}

void Exporter::chooseStems(const Images &sources)
{
    QHash<QString, QString> folders;
    bool keepsFolders = false;
    for (const Image &source : sources) {
        const QString stem = withoutSuffix(source.name());
        keepsFolders = keepsFolders || folders.value(stem, source.folder()) != source.folder();
        folders.insert(stem, source.folder());
    }
    QSet<QString> taken;
    for (const Image &source : sources) {
        const QString own = withoutSuffix(keepsFolders ? relativePathOf(source) : source.name());
        QString stem = own;
        for (int number = 2; taken.contains(stem); ++number)
            stem = own + '-' + QString::number(number);
        taken.insert(stem);
        m_stems.insert(source.path, stem);
    }
}

/// One that has these very names stays as it is, whoever wrote it.
bool Exporter::needsClassList() const
{
    return !m_targets.yoloFolder.isEmpty() &&
           std::ranges::find(m_stems, withoutSuffix(classListName)) == m_stems.end() &&
           readClassNames(m_labels.pathOf(classListName)).valueOr({}) != classNamesOf(m_model);
}

Result<void> Exporter::checkTargets() const
{
    if (!m_targets.cocoFile.isEmpty() && !isFreeForChecksummed(m_targets.cocoFile))
        return notAnExport(m_targets.cocoFile);
    if (m_targets.yoloFolder.isEmpty())
        return {};
    QStringList names;
    for (const QString &stem : m_stems)
        names.append(stem + ".txt");
    names.sort();
    if (needsClassList())
        names.append(classListName);
    for (const QString &name : std::as_const(names)) {
        if (!m_labels.isFree(name))
            return notAnExport(m_labels.pathOf(name));
    }
    return {};
}

Result<void> Exporter::saveLabels(const QString &name, const QByteArray &text)
{
    return m_labels.isFree(name) ? m_labels.save(name, text) : notAnExport(m_labels.pathOf(name));
}

Result<QString> Exporter::saveImage(const QImage &image, const QString &stem, const QString &suffix)
{
    const bool isJpeg = suffix.toLower() == "jpg" || suffix.toLower() == "jpeg";
    const QString ending = '.' + (isJpeg ? suffix : "png");
    const auto isTaken = [this](const QString &name) {
        return m_savedImages.contains(name) ||
               m_sources.contains(canonicalPathOf(m_annotated.pathOf(name))) || !m_annotated.isFree(name);
    };
    QString name = stem;
    while (isTaken(name + ending))
        name += "-annotated";
    name += ending;
    m_savedImages.insert(name);
    const QString path = QDir(m_targets.imagesFolder).filePath(name);
    SORTIE_LET(encoded, encodeImage(image, isJpeg ? "jpeg" : "png", path));
    SORTIE_TRY(m_annotated.save(name, encoded));
    return path;
}

void Exporter::addToCoco(const Image &image, const Prediction &prediction)
{
    const qint64 imageId = m_images.size() + 1;
    m_images.append(QJsonObject{{"id", imageId},
                                {"file_name", relativePathOf(image)},
                                {"width", prediction.width},
                                {"height", prediction.height}});
    for (const Detection &found : prediction.detections) {
        QJsonObject annotation{{"id", m_annotations.size() + 1},
                               {"image_id", imageId},
                               {"category_id", found.classId},
                               {"iscrowd", 0},
                               {"score", roundedScore(found.score)}};
        taskOf(m_model.task).addToCoco(annotation, found, {prediction.width, prediction.height});
        m_annotations.append(annotation);
    }
}

Result<QString> Exporter::add(const Image &image, Prediction &prediction, const Overlay *overlay)
{
    const QString stem = m_stems.value(image.path);
    const QSize size(prediction.width, prediction.height);
    if (!m_targets.cocoFile.isEmpty())
        addToCoco(image, prediction);
    if (!m_targets.yoloFolder.isEmpty())
        SORTIE_TRY(saveLabels(stem + ".txt", toYoloText(prediction.detections, m_model, size)));
    if (!needsPixels())
        return QString();
    const QImage annotated =
        annotate(imageOf(std::exchange(prediction.pixels, {})),
                 overlay ? *overlay : Overlay(marksOf(prediction.detections, m_model), size, m_model.task));
    return saveImage(annotated, stem, QFileInfo(image.path).suffix());
}

Result<void> Exporter::finish()
{
    if (needsClassList())
        SORTIE_TRY(saveLabels(classListName, classNamesOf(m_model).join('\n').toUtf8() + '\n'));
    if (m_targets.cocoFile.isEmpty())
        return {};
    QJsonArray categories;
    for (int i = m_model.firstClass; i < std::ssize(m_model.names); ++i)
        categories.append(QJsonObject{{"id", i}, {"name", toQt(m_model.nameOf(i))}});
    const QJsonObject info{{"description", "Predictions of " + toQt(m_model.family)},
                           {"checksum", QString::fromLatin1(blankChecksum())}};
    const QJsonObject file{
        {"info", info}, {"images", m_images}, {"annotations", m_annotations}, {"categories", categories}};
    if (!isFreeForChecksummed(m_targets.cocoFile))
        return notAnExport(m_targets.cocoFile);
    return saveWithChecksum(m_targets.cocoFile, QJsonDocument(file).toJson(QJsonDocument::Compact));
}

} // namespace sortie::models
