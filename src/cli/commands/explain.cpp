#include "models/explain.h"
#include "cli/modeloptions.h"
#include "models/tasks/task.h"
#include "platform/console.h"
#include "support/filenames.h"

#include <QJsonObject>

#include <iostream>

namespace sortie::cli {
namespace {

/// Before the work, which can take minutes.
Result<void> checkOutputs(const Arguments &arguments)
{
    if (!arguments.has("save"))
        return makeError(ErrorCode::BadInput, Tr::tr("Say where the heat map goes, with --save FILE."));
    SORTIE_TRY(models::checkImageFormat(arguments.value("save")));
    for (const QString &output : {arguments.value("save"), arguments.value("save-values")}) {
        for (const QString &input : arguments.positional) {
            if (isFileOrFolder(output) && canonicalPathOf(output) == canonicalPathOf(input))
                return makeError(ErrorCode::BadInput,
                                 Tr::tr("That would replace %1. Save under another name.").arg(input));
        }
    }
    return {};
}

/// A line that is redrawn at a terminal, and a line for each quarter elsewhere.
void showProgress(detection::WorkDone work)
{
    const QString line = Tr::tr("Explaining: %1 of %2 runs").arg(work.done).arg(work.total);
    if (isTerminal(standardError))
        std::cerr << "\33[K" + (work.done < work.total ? line.toStdString() : "") + '\r';
    else if (work.done == 0 || 4 * work.done / work.total > 4 * (work.done - 1) / work.total)
        printNote(line);
}

void report(const models::Explained &explained, const Arguments &arguments)
{
    const models::ModelTask &task = models::taskOf(explained.model.task);
    const bool byGradients = task.explainsClasses();
    const detection::Box &area = explained.explanation.area;
    const QPoint peak = explained.heat.peak().toPoint();
    printWarnings(explained.model.warnings);
    if (const QString caveat = task.caveatOf(explained.explanation, explained.heat.isFaint());
        !caveat.isEmpty())
        printWarning(caveat);
    if (arguments.json()) {
        QJsonObject object{{"method", byGradients ? "integrated_gradients" : "occlusion"},
                           {"targets", models::toJson(explained.targets, explained.model)},
                           {"peak", QJsonArray{peak.x(), peak.y()}},
                           {"area", QJsonArray{area.x1, area.y1, area.x2, area.y2}},
                           {"file", arguments.value("save")}};
        if (byGradients)
            object["baseline_score"] = explained.explanation.baselineScore;
        return printJson(object);
    }
    QList<QStringList> rows;
    for (const detection::Detection &target : explained.targets)
        rows.append({toQt(explained.model.nameOf(target.classId)), QString::number(target.score, 'f', 2),
                     byGradients ? Tr::tr("integrated gradients") : Tr::tr("occlusion")});
    printTable({Tr::tr("CLASS"), Tr::tr("SCORE"), Tr::tr("METHOD")}, rows);
    printNote(Tr::tr("The heat map is in %1.").arg(arguments.value("save")));
}

Result<void> explain(const Arguments &arguments)
{
    SORTIE_TRY(checkOutputs(arguments));
    SORTIE_LET(options, readModelOptions(arguments, 1));
    SORTIE_LET(rank, arguments.integer("detection", 0, 1, 1000));
    SORTIE_LET(steps, arguments.integer("steps", 0, 2, 5000));
    SORTIE_LET(grid, arguments.integer("grid", 0, 4, 64));
    const models::Image image{absolutePathOf(arguments.positional.at(1))};
    SORTIE_LET(explained, runWithConsent(options, [&](const models::BatchOptions &agreed) {
                   return models::explainImage(agreed, image, {arguments.value("class"), rank, steps, grid},
                                               showProgress);
               }));
    SORTIE_TRY(models::saveImage(explained.image, arguments.value("save")));
    if (arguments.has("save-values"))
        SORTIE_TRY(models::saveValues(explained.explanation, arguments.value("save-values")));
    report(explained, arguments);
    return {};
}

const Registration registration{
    {"explain", "WEIGHTS IMAGE", Tr::tr("Show which parts of an image a checkpoint's answer rests on"),
     QList<Option>{
         {"save", "FILE", Tr::tr("Save the image under its heat map here, as .png or .jpg.")},
         {"save-values", "FILE", Tr::tr("Save the map's numbers here, as NumPy's .npy.")},
         {"class", "NAME", Tr::tr("Explain this class, by name or number, in place of the best answer.")},
         {"detection", "N", Tr::tr("Explain this row of \"sortie predict\", from 1.")},
         {"steps", "N", Tr::tr("For a classifier, how many gradients to integrate: 50.")},
         {"grid", "N", Tr::tr("For a detector, how many patches across an object: 9, or 6 for R-CNN.")}} +
         modelOptions(),
     explain},
};

} // namespace
} // namespace sortie::cli
