#include "versions/scores.h"

#include "metrics/merit.h"
#include "metrics/names.h"
#include "support/text.h"
#include "versions/moments.h"

#include <QRegularExpression>
#include <QVersionNumber>

#include <cmath>

namespace sortie::versions {

using metrics::Goal;
using metrics::Point;
using metrics::Series;
using Curves = RunLogs::Curves;

namespace {

/// Until 8.3.198, Ultralytics gave mAP50 a tenth of the weight, as YOLOv5 does.
bool weighsMap50(const Version &version)
{
    for (const protocol::Package &package : version.origin().packages) {
        if (package.name == "ultralytics")
            return QVersionNumber::fromString(toQt(package.version)) < QVersionNumber(8, 3, 198);
    }
    return false;
}

/// The curves that make up the fitness by which YOLO's trainers keep best.pt, each with its weight.
QList<std::pair<const Series *, double>> fitnessTerms(const Version &version, const Curves &curves)
{
    static const QRegularExpression map(R"(^metrics/mAP(50|_0\.5)(-95|:0\.95)?(\([BMP]\))?$)");
    const bool isV5Classifier = curves.contains("lr/0");
    const double share = weighsMap50(version) ? 0.1 : 0;
    QList<std::pair<const Series *, double>> terms;
    for (const auto &[name, series] : curves.asKeyValueRange()) {
        if (const QRegularExpressionMatch match = map.match(name); match.hasMatch()) {
            const double ofMap50 = match.captured(1) == "50" ? share : 0.1;
            terms.append({series, match.captured(2).isEmpty() ? ofMap50 : 1 - ofMap50});
        } else if (name == "metrics/accuracy_top1" || (name == "metrics/accuracy_top5" && !isV5Classifier)) {
            terms.append({series, 1});
        }
    }
    terms.removeIf([](const auto &term) { return term.second == 0; });
    return terms;
}

std::optional<double> fittestStep(const Version &version, const Curves &curves)
{
    const auto terms = fitnessTerms(version, curves);
    if (terms.isEmpty())
        return std::nullopt;
    // An epoch that equals the best replaces it, except with YOLOv5's classifier.
    const bool keepsFirst = curves.contains("lr/0");
    std::optional<double> step;
    double best = -qInf();
    for (const Point &point : pointsOf(*terms.first().first)) {
        double fitness = 0;
        for (const auto &[series, weight] : terms)
            fitness += weight * valueAt(*series, point.step).value_or(0);
        if (fitness > best || (fitness == best && !keepsFirst)) {
            best = fitness;
            step = point.step;
        }
    }
    return step;
}

std::optional<double> bestStepOf(const Series &series)
{
    const metrics::Summary summary = series.summarize();
    const Goal goal = metrics::goalOf(series.name());
    if (summary.finite == 0 || goal == Goal::None)
        return std::nullopt;
    return series.points()[goal == Goal::Lowest ? summary.lowIndex : summary.highIndex].step;
}

/// Many scripts write over one file whenever some score improves. Its time tells when, if epochs are long
/// enough.
std::optional<double> stepByTime(const Curves &curves, const Series &measure, double savedAt)
{
    constexpr double uncertainty = 3; // A file's time is in whole seconds, and logs are read a little late.
    std::vector<Point> points = pointsOf(measure);
    if (savedAt == 0 || points.size() < 2 || points.front().time == 0)
        return std::nullopt;
    const auto distance = [savedAt](const Point &point) { return std::abs(point.time - savedAt); };
    std::ranges::partial_sort(points, points.begin() + 2, {}, distance);
    if (distance(points[1]) < 2 * distance(points[0]) + uncertainty)
        return std::nullopt;
    const auto peaksThere = [&](const Series *series) { return bestStepOf(*series) == points[0].step; };
    return std::ranges::any_of(curves, peaksThere) ? std::optional(points[0].step) : std::nullopt;
}

/// The curve that a "best" file was most likely kept by: the one in its name, as in "best_loss.pt".
QString monitorOf(const QString &weights, const CheckpointName &name, const Curves &curves)
{
    QStringList named;
    for (const QString &word : name.words) {
        if (metrics::isLossOrScore(word.toStdString()))
            named += curves.keys().filter(word, Qt::CaseInsensitive);
    }
    if (named.isEmpty() && isKerasFile(weights)) // ModelCheckpoint's default.
        named = curves.keys().filter(QRegularExpression("^(val_loss|validation/epoch_loss)$"));
    return headlineOf(named.isEmpty() ? curves.keys() : named);
}

/// A trainer's exported model is often a checkpoint's own bytes.
QString numberedTwinOf(const Version &version)
{
    const auto weights = std::ranges::find(version.files, version.weights, &File::path);
    QStringList twins;
    for (const File &file : version.files) {
        if (weights != version.files.end() && file.sha256 == weights->sha256 &&
            CheckpointName::of(file.path).count())
            twins.append(file.path);
    }
    return twins.size() == 1 ? twins.first() : QString();
}

/// Absent for weights from the end of the run.
std::optional<double> stepOfWeights(const Version &version, RunLogs &run, const Curves &curves,
                                    const QString &measure, double savedAt)
{
    const CheckpointName name = CheckpointName::of(version.weights);
    if (name.mark == CheckpointName::Mark::Last)
        return std::nullopt;
    const bool isBest = name.mark == CheckpointName::Mark::Best;
    // The number in "best_2.pt" or "final_224.pt" may count anything.
    if (name.mark == CheckpointName::Mark::None || name.epoch || name.step || !name.scores.isEmpty()) {
        if (const auto step = stepByName(version.weights, name, curves, measure))
            return step;
    }
    if (const QString twin = numberedTwinOf(version); !twin.isEmpty()) {
        if (const auto step = stepByName(twin, CheckpointName::of(twin), curves, measure))
            return step;
    }
    if (const auto step = isBest ? fittestStep(version, curves) : std::nullopt)
        return step;
    if (const auto step = run.bestStepOf(version.weights))
        return step;
    if (const auto step = stepByTime(curves, *curves[measure], savedAt))
        return step;
    const QString monitor = isBest ? monitorOf(version.weights, name, curves) : QString();
    return monitor.isEmpty() ? std::nullopt : bestStepOf(*curves[monitor]);
}

/// A script may print its losses by step, and its scores by epoch.
double stepOnAxisOf(const Series &series, const std::vector<Point> &measure, double step)
{
    const double epochs = measure.back().step - measure.front().step + 1;
    const double last = series.points().back().step;
    if (measure.size() < 2 || epochs != double(measure.size()) || last <= 2 * (measure.back().step + 1))
        return step;
    return last * (step - measure.front().step + 1) / epochs;
}

} // namespace

void takeScores(Version &version, RunLogs &run, double savedAt)
{
    const Curves curves = run.curvesOf(version.weights);
    // A test that ran once, after training, says nothing of the epochs.
    QStringList repeated = curves.keys();
    repeated.removeIf([&](const QString &name) { return curves[name]->points().size() < 2; });
    const QString measure = headlineOf(repeated);
    version.metrics.clear();
    version.metricsStep =
        measure.isEmpty() ? std::nullopt : stepOfWeights(version, run, curves, measure, savedAt);
    const std::vector<Point> points = version.metricsStep ? pointsOf(*curves[measure]) : std::vector<Point>();
    for (const auto &[name, series] : curves.asKeyValueRange()) {
        const bool isSummary = series->points().size() == 1 &&
                               metrics::parseName(series->name()).split != metrics::Split::Validation;
        const auto value = !version.metricsStep || isSummary
                               ? series->points().back().value
                               : valueAt(*series, stepOnAxisOf(*series, points, *version.metricsStep));
        if (value)
            version.metrics.insert(name, *value);
    }
}

} // namespace sortie::versions
