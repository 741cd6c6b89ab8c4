#include "results/exportjob.h"

#include "models/worker.h"
#include "support/text.h"

#include <QDir>

namespace sortie::ui {

using namespace detection;

Result<QStringList> ExportJob::run(const std::stop_token &stop, const models::Progress &progress) const
{
    models::Worker worker;
    models::Images sources;
    for (const ImageEntry &entry : entries)
        sources.append(entry.image);
    if (std::ranges::any_of(entries, [this](const ImageEntry &entry) {
            return !entry.error && !entry.runs.at(lane).candidates;
        }))
        SORTIE_TRY(worker.load(model.request, stop));

    models::Exporter exporter(targets, model.info, sources);
    SORTIE_TRY(exporter.checkTargets());
    ResultReader reader(model.info, filter);
    const auto predictionOf = [&](const ImageEntry &entry) -> Result<Prediction> {
        const bool isKnown = bool(entry.runs.at(lane).candidates);
        if (entry.error)
            return *entry.error;
        if (isKnown && !exporter.needsPixels())
            return Prediction{entry.size.width(), entry.size.height()};
        PredictRequest request = entry.image.request();
        request.output = isKnown ? Output::Nothing : Output::Final;
        request.confidence = filter.confidence;
        request.iou = filter.iou.value_or(model.info.defaultIou);
        request.pixelsSide = exporter.needsPixels() ? models::wholeImage : 0;
        return worker.predict(request, stop);
    };

    QStringList leftOut;
    qsizetype done = 0;
    qsizetype cut = 0;
    for (const ImageEntry &entry : entries) {
        progress(done++);
        Result<Prediction> prediction = predictionOf(entry);
        if (stop.stop_requested())
            return cancelledError();
        if (!prediction) {
            leftOut.append(models::describeFailure(entry.image.path, prediction.error()));
            continue;
        }
        const QSize size(prediction->width, prediction->height);
        const FilteredResult filtered = entry.runs.at(lane).candidates
                                            ? reader.read(entry, lane)
                                            : reader.read(entry.image, size, prediction->detections);
        cut += filtered.wasCut || prediction->bestCut > 0 ? 1 : 0;
        prediction->detections = filtered.detections;
        const models::Overlay overlay =
            exporter.needsPixels() ? reader.overlayOf(filtered, size) : models::Overlay();
        SORTIE_TRY(exporter.add(entry.image, *prediction, &overlay));
    }
    SORTIE_TRY(exporter.finish());
    if (!leftOut.isEmpty())
        leftOut.prepend(Tr::tr("Some images were left out."));
    if (cut > 0)
        leftOut.prepend(models::cutWarning(model.info, cut));
    return leftOut;
}

QString unusedPath(const QString &parent, const QString &name)
{
    const QDir folder(parent);
    QString unused = name;
    for (int number = 2; folder.exists(unused); ++number)
        unused = name + '-' + QString::number(number);
    return folder.filePath(unused);
}

} // namespace sortie::ui
