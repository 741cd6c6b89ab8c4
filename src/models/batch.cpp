#include "models/batch.h"

#include "models/collection.h"
#include "models/tasks/task.h"
#include "models/truthmapper.h"
#include "models/worker.h"
#include "support/filenames.h"
#include "support/text.h"

namespace sortie::models {

using namespace detection;

namespace {

/// Validation keeps scores down to 0.001, of which an image can have thousands. Stopping where the trainers
/// do gives their figures, and a crowd gets room for many more guesses than it has objects.
int faintLimitFor(const Image &image)
{
    const std::size_t labels = image.truth ? image.truth->labels.size() : 0;
    return int(std::clamp<std::size_t>(10 * labels, 300, largestMaxDetections));
}

/// Hands `use` each image with its prediction or its error.
template <typename Use>
Result<void> forEachPrediction(Worker &worker, const BatchOptions &options, const Images &images,
                               PredictRequest request, Use use, bool limitsFaint = false)
{
    std::optional<Error> firstError;
    bool anyWorked = false;
    // Enough to keep a GPU fed, and few enough that running them singly after a crash costs little.
    constexpr qsizetype imagesInRequest = 2048;
    for (qsizetype first = 0; first < images.size(); first += imagesInRequest) {
        const Images some = images.mid(first, imagesInRequest);
        PredictManyRequest many;
        for (const Image &image : some) {
            request.path = bytesOfPath(image.path);
            request.bytes = image.bytes.toStdString();
            request.faintLimit = limitsFaint ? faintLimitFor(image) : 0;
            many.images.push_back(request);
        }
        const auto receive = [&](std::size_t index, Result<Prediction> &prediction) -> Result<void> {
            const Image &image = some[qsizetype(index)];
            anyWorked = anyWorked || bool(prediction);
            if (!prediction && !firstError)
                firstError = Error{prediction.error().code, describeFailure(image.path, prediction.error()),
                                   prediction.error().detail};
            SORTIE_TRY(use(image, prediction));
            if (options.progress)
                options.progress(first + qsizetype(index) + 1);
            return {};
        };
        SORTIE_TRY(worker.predictEach(many, receive, options.stop));
    }
    if (firstError && !anyWorked)
        return *firstError;
    return {};
}

bool hasMasks(const Image &image)
{
    return image.truth && std::ranges::any_of(image.truth->labels, [](const Label &label) {
               return !label.isCrowd && (!label.outlines.isEmpty() || !label.mask.isNull());
           });
}

} // namespace

Result<BatchResult> predictImages(const BatchOptions &options, const Images &images,
                                  const ExportTargets &targets)
{
    Worker worker;
    SORTIE_LET(model, worker.load(options.model, options.stop));
    Exporter exporter(targets, model, images);
    SORTIE_TRY(exporter.checkTargets());
    PredictRequest request;
    request.confidence = options.confidence.value_or(request.confidence);
    request.iou = options.iou.value_or(model.defaultIou);
    request.pixelsSide = exporter.needsPixels() ? wholeImage : 0;

    BatchResult batch{model, {}};
    const auto keep = [&](const Image &image, Result<Prediction> &prediction) -> Result<void> {
        if (!prediction) {
            batch.images.append({.path = image.path, .error = prediction.error()});
            return {};
        }
        SORTIE_LET(savedAs, exporter.add(image, *prediction));
        batch.images.append({image.path,
                             std::move(prediction->detections),
                             savedAs,
                             prediction->conversion,
                             {},
                             prediction->bestCut > 0});
        return {};
    };
    SORTIE_TRY(forEachPrediction(worker, options, images, request, keep));
    SORTIE_TRY(exporter.finish());
    return batch;
}

Result<BatchResult> annotateImages(const QString &weights, const QStringList &paths, const QString &folder)
{
    SORTIE_LET(collection, collectImages(paths, Labels::Ignore));
    return predictImages({{bytesOfPath(weights)}}, collection.images, {folder});
}

Result<Evaluation> evaluateImages(const BatchOptions &options, const Images &images)
{
    Worker worker;
    SORTIE_LET(model, worker.load(options.model, options.stop));
    TruthMapper mapper(model);
    Images labelled = images;
    labelled.removeIf([&](const Image &image) { return !mapper.hasTruth(image); });
    if (labelled.isEmpty())
        return makeError(ErrorCode::BadInput, taskOf(model.task).whyNoLabels());

    PredictRequest request;
    request.output = Output::Validation;
    request.confidence = options.confidence.value_or(model.validationConfidence);
    request.iou = options.iou.value_or(model.validationIou);
    const bool scoresMasks = taskOf(model.task).hasMasks() && std::ranges::any_of(labelled, hasMasks);
    request.masks = scoresMasks;

    const std::unique_ptr<Scorer> boxes = taskOf(model.task).makeScorer();
    Scorer masks(Shape::Masks);
    QStringList warnings;
    std::vector<float> cuts;
    const auto score = [&](const Image &image, const Result<Prediction> &prediction) -> Result<void> {
        if (!prediction) {
            warnings.append(describeFailure(image.path, prediction.error()));
            return {};
        }
        const Targets targets = mapper.targetsOf(image, {prediction->width, prediction->height}, scoresMasks);
        // With more labels than the limit allows objects, any cut counts.
        if (prediction->bestCut > 0)
            cuts.push_back(std::ssize(targets) > model.maxDetections ? 1 : prediction->bestCut);
        boxes->add(prediction->detections, targets);
        if (scoresMasks)
            masks.add(prediction->detections, targets);
        return {};
    };
    BatchOptions counted = options;
    const qsizetype unlabelled = images.size() - labelled.size();
    if (options.progress)
        counted.progress = [&](qsizetype done) { options.progress(unlabelled + done); };
    SORTIE_TRY(
        forEachPrediction(worker, counted, labelled, request, score, options.model.maxDetections == 0));

    Evaluation evaluation = boxes->finish(mapper.model());
    if (scoresMasks)
        evaluation.masks = masks.finish(mapper.model()).all;
    const double telling = std::min<double>(usualConfidence, evaluation.confidence);
    if (const auto cut = std::ranges::count_if(cuts, [&](float best) { return best > telling; }); cut > 0)
        warnings.prepend(cutWarning(model, cut));
    if (unlabelled > 0)
        warnings.append(Tr::tr("Images left out for having no labels: %1.").arg(unlabelled));
    evaluation.warnings = mapper.warnings() + warnings;
    for (const Message &warning : model.warnings)
        evaluation.warnings.append(warning);
    return evaluation;
}

QString summaryOf(const Detections &detections, const ModelInfo &model)
{
    return detections.empty() ? Tr::tr("nothing found") : taskOf(model.task).summary(detections, model);
}

QString cutWarning(const ModelInfo &model, qsizetype images)
{
    const QString cut =
        Tr::tr("Objects were left out of %n image(s), because the limit for an image was reached.", nullptr,
               int(images));
    return cut + ' ' +
           (model.maxDetectionsIsFixed
                ? Tr::tr(
                      "This export has a limit of %1 built in. Export it again with a higher max_det, or open its checkpoint.")
                : Tr::tr("Set --max-objects, or Max objects in the window's model settings, above %1."))
               .arg(model.maxDetections);
}

Message describeFailure(const QString &path, const Error &error)
{
    const QString name = Image{path}.name();
    return toQt(error.message.english()).contains(name) ? error.message : name + ": " + error.message;
}

} // namespace sortie::models
