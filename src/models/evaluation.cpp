#include "models/evaluation.h"

#include "support/text.h"

namespace sortie::models {
namespace {

constexpr int recallSteps = 100;
constexpr int confidenceSteps = 1000;

/// What follows from keeping the best guess, the best two, and so on.
struct Sweep {
    std::vector<double> doubt; ///< One minus the score, so that it ascends.
    std::vector<double> precision;
    std::vector<double> recall;
};

Sweep sweep(const std::vector<Scorer::Guess> &bestFirst, int instances, std::size_t iouStep)
{
    Sweep result;
    double correct = 0;
    for (const Scorer::Guess &guess : bestFirst) {
        if (guess.verdicts[iouStep] == Verdict::Unjudged)
            continue;
        correct += guess.verdicts[iouStep] == Verdict::Correct ? 1 : 0;
        result.doubt.push_back(1.0 - guess.score);
        result.precision.push_back(correct / double(result.doubt.size()));
        result.recall.push_back(correct / instances);
    }
    return result;
}

/// Along straight lines between points whose `xs` ascend.
double interpolate(double x, const std::vector<double> &xs, const std::vector<double> &ys, double beforeFirst)
{
    if (xs.empty())
        return 0;
    const auto next = std::size_t(std::ranges::upper_bound(xs, x) - xs.begin());
    if (next == 0)
        return beforeFirst;
    if (next == xs.size())
        return ys.back();
    return std::lerp(ys[next - 1], ys[next], (x - xs[next - 1]) / (xs[next] - xs[next - 1]));
}

/// At each recall, the best precision that is reached there or beyond.
QPolygonF curveOf(Sweep sweep)
{
    if (!sweep.recall.empty()) {
        sweep.recall.insert(sweep.recall.begin(), 0);
        sweep.precision.insert(sweep.precision.begin(), 1);
    }
    sweep.recall.push_back(1);
    sweep.precision.push_back(0);
    for (std::size_t i = sweep.precision.size() - 1; i > 0; --i)
        sweep.precision[i - 1] = std::max(sweep.precision[i - 1], sweep.precision[i]);
    QPolygonF curve;
    for (int step = 0; step <= recallSteps; ++step) {
        const double recall = double(step) / recallSteps;
        curve.append({recall, interpolate(recall, sweep.recall, sweep.precision, 0)});
    }
    return curve;
}

double areaUnder(const QPolygonF &curve)
{
    double area = 0;
    for (qsizetype i = 1; i < curve.size(); ++i)
        area += (curve[i - 1].y() + curve[i].y()) / 2 / recallSteps;
    return area;
}

std::pair<double, double> precisionAndRecall(const Sweep &sweep, double confidence)
{
    return {interpolate(1 - confidence, sweep.doubt, sweep.precision, 1),
            interpolate(1 - confidence, sweep.doubt, sweep.recall, 0)};
}

/// F1 is averaged over a tenth of the range, so that one lucky guess does not choose the threshold.
double bestConfidence(const std::vector<Sweep> &sweeps)
{
    constexpr int reach = confidenceSteps / 20;
    const auto confidenceAt = [](int step) { return double(step) / (confidenceSteps - 1); };
    std::vector<double> f1(confidenceSteps);
    for (const Sweep &classSweep : sweeps) {
        for (int step = 0; step < confidenceSteps; ++step) {
            const auto [precision, recall] = precisionAndRecall(classSweep, confidenceAt(step));
            f1[step] += recall > 0 ? 2 * precision * recall / (precision + recall) : 0;
        }
    }
    std::vector<double> smoothed(confidenceSteps);
    for (int step = 0; step < confidenceSteps; ++step) {
        for (int near = step - reach; near <= step + reach; ++near)
            smoothed[step] += f1[std::clamp(near, 0, confidenceSteps - 1)];
    }
    return confidenceAt(int(std::ranges::max_element(smoothed) - smoothed.begin()));
}

Scores meanOf(const QList<Scores> &classes)
{
    Scores mean{-1, Tr::tr("All classes")};
    mean.curve = curveOf({});
    const double share = 1.0 / double(std::max<qsizetype>(1, classes.size()));
    for (const Scores &scores : classes) {
        mean.instances += scores.instances;
        for (const auto figure : {&Scores::precision, &Scores::recall, &Scores::ap50, &Scores::ap50To95})
            mean.*figure += scores.*figure * share;
        for (qsizetype i = 0; i < mean.curve.size(); ++i)
            mean.curve[i].ry() += scores.curve[i].y() * share;
    }
    return mean;
}

} // namespace

void Scorer::add(const detection::Detections &detections, const Targets &targets)
{
    ++m_images;
    for (const Target &target : targets)
        m_classes[target.classId].instances += target.isCrowd ? 0 : 1;
    const Matcher matcher(detections, targets, m_shape);
    std::vector<Guess> guesses(detections.size());
    for (std::size_t step = 0; step < iouSteps; ++step) {
        const std::vector<Verdict> verdicts = matcher.verdicts(0.5 + 0.05 * double(step));
        for (std::size_t i = 0; i < guesses.size(); ++i)
            guesses[i].verdicts[step] = verdicts[i];
    }
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        guesses[i].score = detections[i].score;
        m_classes[detections[i].classId].guesses.push_back(guesses[i]);
    }
}

Evaluation Scorer::finish(const detection::ModelInfo &model) const
{
    Evaluation evaluation;
    evaluation.images = m_images;
    std::vector<Sweep> sweeps;
    for (auto [classId, tally] : m_classes) {
        if (tally.instances == 0)
            continue;
        std::ranges::stable_sort(tally.guesses, std::greater(), &Guess::score);
        Scores &scores =
            evaluation.classes.emplace_back(Scores{classId, toQt(model.nameOf(classId)), tally.instances});
        scores.curve = curveOf(sweeps.emplace_back(sweep(tally.guesses, tally.instances, 0)));
        scores.ap50 = areaUnder(scores.curve);
        for (std::size_t step = 0; step < iouSteps; ++step)
            scores.ap50To95 += areaUnder(curveOf(sweep(tally.guesses, tally.instances, step))) / iouSteps;
    }
    evaluation.confidence = bestConfidence(sweeps);
    for (qsizetype i = 0; i < evaluation.classes.size(); ++i) {
        Scores &scores = evaluation.classes[i];
        std::tie(scores.precision, scores.recall) = precisionAndRecall(sweeps[i], evaluation.confidence);
    }
    evaluation.all = meanOf(evaluation.classes);
    return evaluation;
}

} // namespace sortie::models
