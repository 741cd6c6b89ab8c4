#include "models/tasks/task.h"
#include "support/text.h"

#include <numeric>

namespace sortie::models {
namespace {

using namespace detection;

/// The name of an image's folder is its label.
int classOf(const ClassMapper &mapper, const Image &image)
{
    return mapper.byName(image.folder().section('/', -1));
}

/// Scores a classifier as a detector whose boxes are all right, and counts its accuracy.
class ClassifierScorer final : public Scorer {
    void add(const Detections &answers, const Targets &targets) override
    {
        const auto rank = std::ranges::find(answers, targets[0].classId, &Detection::classId);
        m_inFive += rank != answers.end() ? 1 : 0;
        m_first += rank != answers.end() && rank == answers.begin() ? 1 : 0;
        constexpr Box whole{0, 0, 1, 1};
        Detections boxed = answers;
        for (Detection &answer : boxed)
            answer.box = whole;
        Scorer::add(boxed, {{targets[0].classId, whole}});
    }

    Evaluation finish(const ModelInfo &model) const override
    {
        Evaluation evaluation = Scorer::finish(model);
        evaluation.top1 = m_first / evaluation.images;
        evaluation.top5 = m_inFive / evaluation.images;
        return evaluation;
    }

    double m_first = 0;
    double m_inFive = 0;
};

class Classifier final : public ModelTask {
    QString name() const override { return "classify"; }
    QString title(const QString &family) const override { return Tr::tr("%1 classifier").arg(family); }
    bool hasBoxes() const override { return false; }
    QString heading(int) const override { return Tr::tr("Best answers"); }
    QString labelsHint() const override
    {
        return Tr::tr("Drop a folder that has a folder of images for each class.");
    }
    Message whyNoLabels() const override
    {
        return Tr::tr("None of the images is in a folder that is named after one of the model's classes.");
    }
    QString summary(const Detections &answers, const ModelInfo &model) const override
    {
        return toQt(model.nameOf(answers[0].classId));
    }

    void paint(const Overlay &overlay, const Canvas &canvas) const override { overlay.paintRanking(canvas); }

    bool hasTruth(const ClassMapper &mapper, const Image &image) const override
    {
        return classOf(mapper, image) >= 0;
    }

    Targets targetsOf(ClassMapper &mapper, const Image &image, QSize, bool) const override
    {
        return {{classOf(mapper, image)}};
    }

    /// Only the first answer is judged.
    Judgement judge(const Detections &answers, const Targets &targets) const override
    {
        Judgement judgement{std::vector(answers.size(), Verdict::Unjudged), {}, targets};
        if (answers.empty() || targets.empty())
            return judgement;
        const bool isRight = answers[0].classId == targets[0].classId;
        judgement.verdicts[0] = isRight ? Verdict::Correct : Verdict::FalsePositive;
        if (isRight)
            std::swap(judgement.found, judgement.missed);
        return judgement;
    }

    /// A wrong answer and the label that it misses are one mistake.
    int countMistakes(const Judgement &judgement) const override
    {
        return judgement.count(Verdict::FalsePositive);
    }

    std::unique_ptr<Scorer> makeScorer() const override { return std::make_unique<ClassifierScorer>(); }

    void addToJson(QJsonObject &, const Detection &) const override {}

    /// COCO has no annotation without a box, so this one's is the whole image.
    void addToCoco(QJsonObject &annotation, const Detection &, QSize image) const override
    {
        ModelTask::addToCoco(annotation, {.box = {0, 0, float(image.width()), float(image.height())}}, image);
    }

    QByteArray yoloLine(const Detection &found, const ModelInfo &model, QSizeF) const override
    {
        return QByteArray::number(found.score, 'f', 2) + ' ' +
               toQt(model.nameOf(found.classId)).simplified().toUtf8();
    }

    bool explainsClasses() const override { return true; }

    QString caveatOf(const Explanation &map, bool) const override
    {
        const double rise = map.score - map.baselineScore;
        const double sum = std::accumulate(map.values.begin(), map.values.end(), 0.0);
        if (rise <= 0)
            return Tr::tr("A blank image scores as high for this class, so little here speaks for it.");
        if (std::abs(sum - rise) > 0.02 + 0.1 * rise)
            return Tr::
                tr("The map is rough: it adds up to %1, where the score rose by %2. More steps make it exact.")
                    .arg(QString::number(sum, 'f', 2), QString::number(rise, 'f', 2));
        return {};
    }
};

} // namespace

const ModelTask &classifyTask()
{
    static const Classifier task;
    return task;
}

} // namespace sortie::models
