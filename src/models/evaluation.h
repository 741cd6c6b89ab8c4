#pragma once

#include "models/matching.h"

#include <array>

namespace sortie::models {

/// The figures of one class, or their means over all labelled classes.
struct Scores {
    int classId = -1;
    QString name;
    int instances = 0;
    double precision = 0; ///< At Evaluation::confidence, like `recall`.
    double recall = 0;
    double ap50 = 0;
    double ap50To95 = 0;
    QPolygonF curve; ///< Precision (y) against recall (x) at IoU 0.5, at 101 even steps.
};

struct Evaluation {
    Scores all;
    QList<Scores> classes;
    double confidence = 0; ///< The threshold at which the mean F1 is best.
    int images = 0;
    std::optional<Scores> masks; ///< `all` again, by the IoU of masks, where model and labels have them.
    std::optional<double> top1;  ///< A classifier's accuracy.
    std::optional<double> top5;
    QStringList warnings;
};

/// Adds up images into precision, recall and average precision, by the definitions of the YOLO trainers.
class Scorer {
public:
    explicit Scorer(Shape shape = Shape::Boxes) : m_shape(shape) {}
    virtual ~Scorer() = default;

    virtual void add(const detection::Detections &detections, const Targets &targets);
    [[nodiscard]] virtual Evaluation finish(const detection::ModelInfo &model) const;

    static constexpr std::size_t iouSteps = 10; ///< 0.5, 0.55, ... 0.95.
    struct Guess {
        float score = 0;
        std::array<Verdict, iouSteps> verdicts{};
    };

private:
    struct Tally {
        int instances = 0;
        std::vector<Guess> guesses;
    };

    Shape m_shape;
    std::map<int, Tally> m_classes;
    int m_images = 0;
};

} // namespace sortie::models
