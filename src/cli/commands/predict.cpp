#include "cli/modeloptions.h"
#include "models/collection.h"
#include "models/tasks/task.h"
#include "support/filenames.h"
#include "support/localised.h"

#include <QDir>
#include <QJsonObject>

namespace sortie::cli {
namespace {

using models::BatchResult;
using models::ImageResult;

/// File names; for images that share one, their paths as they were typed.
QStringList keysOf(const BatchResult &batch, const QStringList &typed)
{
    QHash<QString, int> uses;
    for (const ImageResult &image : batch.images)
        ++uses[QFileInfo(image.path).fileName()];
    const auto asTyped = [&](const QString &path) {
        for (const QString &argument : typed) {
            const QString absolute = absolutePathOf(argument);
            if (path == absolute || path.startsWith(absolute + '/'))
                return QDir::cleanPath(argument + path.mid(absolute.size()));
        }
        return path;
    };
    QStringList keys;
    for (const ImageResult &image : batch.images) {
        const QString name = QFileInfo(image.path).fileName();
        keys.append(uses[name] == 1 ? name : asTyped(image.path));
    }
    return keys;
}

void printAsJson(const BatchResult &batch, const QStringList &keys)
{
    QJsonObject all;
    for (qsizetype i = 0; i < keys.size(); ++i) {
        if (!batch.images[i].error)
            all.insert(keys[i], models::toJson(batch.images[i].detections, batch.model));
    }
    printJson(all);
}

void printAsTable(const BatchResult &batch, const QStringList &keys)
{
    const bool hasBoxes = models::taskOf(batch.model.task).hasBoxes();
    QList<QStringList> rows;
    for (qsizetype i = 0; i < keys.size(); ++i) {
        const ImageResult &image = batch.images[i];
        if (!image.error && image.detections.empty())
            rows.append({keys[i], Tr::tr("(nothing)")});
        for (const detection::Detection &found : image.detections) {
            const detection::Box &box = found.box;
            rows.append(
                {keys[i], toQt(batch.model.nameOf(found.classId)), QString::number(found.score, 'f', 2),
                 hasBoxes ? QString::asprintf("%.0f, %.0f, %.0f, %.0f", box.x1, box.y1, box.x2, box.y2)
                          : QString()});
        }
    }
    printTable({Tr::tr("IMAGE"), Tr::tr("CLASS"), Tr::tr("SCORE"), hasBoxes ? Tr::tr("BOX") : QString()},
               rows);
}

void printRemarks(const BatchResult &batch)
{
    printWarnings(batch.model.warnings);
    if (const auto cut = std::ranges::count_if(batch.images, &ImageResult::wasCut); cut > 0)
        printWarning(models::cutWarning(batch.model, cut));
    QMap<QString, QStringList> converted;
    for (const ImageResult &image : batch.images) {
        if (image.error)
            printWarning(models::describeFailure(image.path, *image.error));
        else if (!image.conversion.empty())
            converted[localised(image.conversion)].append(QFileInfo(image.path).fileName());
    }
    for (const auto &[conversion, names] : converted.toStdMap()) {
        printNote(
            names.size() == 1
                ? names[0] + ": " + conversion
                : Tr::tr("%1 and %2 more: %3").arg(names[0], QString::number(names.size() - 1), conversion));
    }
}

Result<void> predict(const Arguments &arguments)
{
    const QStringList paths = arguments.positional.mid(1);
    SORTIE_LET(collection, models::collectImages(paths, models::Labels::Ignore));
    SORTIE_LET(options, readModelOptions(arguments, collection.images.size()));
    const models::ExportTargets targets{arguments.value("save"), arguments.value("save-yolo"),
                                        arguments.value("save-coco")};
    SORTIE_LET(batch, runWithConsent(options, [&](const models::BatchOptions &agreed) {
                   return models::predictImages(agreed, collection.images, targets);
               }));
    std::ranges::for_each(collection.notes, printNote);
    printWarnings(collection.warnings);
    printRemarks(batch);
    (arguments.json() ? printAsJson : printAsTable)(batch, keysOf(batch, paths));
    if (!targets.imagesFolder.isEmpty())
        printNote(Tr::tr("The annotated images are in %1.").arg(targets.imagesFolder));
    return {};
}

const Registration registration{
    {"predict", "WEIGHTS IMAGE_OR_DIR...", Tr::tr("Run a YOLO or R-CNN checkpoint on images."),
     modelOptions() + QList<Option>{{"save", "DIR", Tr::tr("Save annotated copies here.")},
                                    {"save-yolo", "DIR", Tr::tr("Save YOLO label files here.")},
                                    {"save-coco", "FILE", Tr::tr("Save the detections as COCO JSON.")}},
     predict},
};

} // namespace
} // namespace sortie::cli
