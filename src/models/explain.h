#pragma once

#include "models/batch.h"
#include "models/heatmap.h"
#include "models/worker.h"

namespace sortie::models {

/// Each object takes its own series of runs, so a class is explained by no more than this many of its best.
inline constexpr std::size_t mostExplainedObjects = 8;

/// What to explain. With neither a class nor a rank, it is the model's best answer.
struct Question {
    QString className; ///< A name or a number.
    int rank = 0;      ///< From 1: one of the answers, best first, among those of the class if there is one.
    int steps = 0;     ///< As in detection::ExplainRequest.
    int grid = 0;
};

struct Explained {
    detection::ModelInfo model;
    detection::Detections targets;
    detection::Explanation explanation;
    HeatMap heat;
    QImage image; ///< The image, under the heat and the targets' boxes.
};

/// Loads the model, runs it and explains what `question` picks. It blocks, and needs no display.
Result<Explained> explainImage(const BatchOptions &options, const Image &image, const Question &question,
                               const Worker::Report &report = {});

/// A copy of the image, which may be a shrunk one, under the heat and then the overlay.
QImage imageWithHeat(const QImage &image, const HeatMap &heat, const Overlay &overlay);

/// Fails unless the file's name ends like an image that can be written.
Result<void> checkImageFormat(const QString &path);
Result<void> saveImage(const QImage &image, const QString &path);
/// The values as float32 rows, in NumPy's .npy format.
Result<void> saveValues(const detection::Explanation &explanation, const QString &path);

} // namespace sortie::models
