#include "cli/modeloptions.h"
#include "models/collection.h"
#include "models/datasets.h"

#include <QJsonObject>

namespace sortie::cli {
namespace {

using models::Evaluation;
using models::Scores;

QJsonObject toJson(const Scores &scores)
{
    return {{"instances", scores.instances},
            {"precision", scores.precision},
            {"recall", scores.recall},
            {"map50", scores.ap50},
            {"map50_95", scores.ap50To95}};
}

void printAsJson(const Evaluation &evaluation)
{
    QJsonArray classes;
    for (const Scores &scores : evaluation.classes) {
        QJsonObject entry = toJson(scores);
        entry["class"] = scores.classId;
        entry["name"] = scores.name;
        classes.append(entry);
    }
    QJsonObject all = toJson(evaluation.all);
    all["classes"] = classes;
    all["pictures"] = evaluation.images;
    all["confidence"] = evaluation.confidence;
    if (evaluation.masks)
        all["masks"] = toJson(*evaluation.masks);
    if (evaluation.top1) {
        all["top1"] = *evaluation.top1;
        all["top5"] = *evaluation.top5;
    }
    printJson(all);
}

QString figure(double value)
{
    return QString::number(value, 'f', 3);
}

void printAsTable(const Evaluation &evaluation)
{
    QList<Scores> listed = evaluation.classes;
    listed.append(evaluation.all);
    if (evaluation.masks)
        listed.emplace_back(*evaluation.masks).name = Tr::tr("All classes, masks");
    QList<QStringList> rows;
    for (const Scores &scores : std::as_const(listed)) {
        rows.append({scores.name, QString::number(scores.instances), figure(scores.precision),
                     figure(scores.recall), figure(scores.ap50), figure(scores.ap50To95)});
    }
    printTable(
        {Tr::tr("CLASS"), Tr::tr("LABELS"), Tr::tr("PRECISION"), Tr::tr("RECALL"), "mAP50", "mAP50-95"},
        rows);
    printLine('\n' + Tr::tr("Images: %1. Precision and recall are at confidence %2, where F1 is best.")
                         .arg(evaluation.images)
                         .arg(QString::number(evaluation.confidence, 'f', 2)));
    if (evaluation.top1)
        printLine(
            Tr::tr("Top-1 accuracy %1, top-5 %2.").arg(figure(*evaluation.top1), figure(*evaluation.top5)));
}

Result<void> evaluate(const Arguments &arguments)
{
    const QString split = arguments.value("split");
    SORTIE_LET(collection, models::collectImages(models::Wanted{.paths = {arguments.positional[1]},
                                                                .labelPaths = arguments.values("labels"),
                                                                .split = split}));
    if (!split.isEmpty() && split != models::allSplits && collection.choice.dataset.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("%1 has no splits. Give the dataset's folder or its data.yaml, or leave out --split.")
                .arg(arguments.positional[1]));
    std::ranges::for_each(collection.notes, printNote);
    printWarnings(collection.warnings);
    SORTIE_LET(options, readModelOptions(arguments, collection.images.size()));
    SORTIE_LET(evaluation, runWithConsent(options, [&](const models::BatchOptions &agreed) {
                   return models::evaluateImages(agreed, collection.images);
               }));
    printWarnings(evaluation.warnings);
    (arguments.json() ? printAsJson : printAsTable)(evaluation);
    return {};
}

const Registration registration{
    {"eval", "WEIGHTS DATASET",
     Tr::tr("Measure precision, recall and mAP on a folder, a data.yaml or a COCO JSON file."),
     modelOptions() +
         QList<Option>{
             {"labels", "PATH", Tr::tr("Labels kept elsewhere: COCO JSON or a folder of YOLO text.")},
             {"split", "val|test|train|all", Tr::tr("Which part of a dataset to score: val, unless given.")}},
     evaluate},
};

} // namespace
} // namespace sortie::cli
