#pragma once

#include "models/evaluation.h"
#include "models/exports.h"

#include <functional>
#include <stop_token>

/// A model run over many images, from loading to the last file. These block, and need no display. An image
/// that cannot be read is reported and passed over; they fail only if none can.
namespace sortie::models {

/// Called with how many images are done.
using Progress = std::function<void(qsizetype)>;

struct BatchOptions {
    detection::LoadRequest model;
    /// Unset, a prediction keeps scores above 0.25, and the other thresholds are the model's own.
    std::optional<float> confidence;
    std::optional<float> iou;
    Progress progress;
    std::stop_token stop;
};

struct ImageResult {
    QString path;
    detection::Detections detections;
    QString savedAs;    ///< The annotated copy.
    Message conversion; ///< See detection::Prediction.
    std::optional<Error> error;
    bool wasCut = false; ///< It has more objects than the limit.
};

struct BatchResult {
    detection::ModelInfo model;
    QList<ImageResult> images;
};

Result<BatchResult> predictImages(const BatchOptions &options, const Images &images,
                                  const ExportTargets &targets = {});

/// Runs `weights` on images and folders of them, and saves annotated copies in `folder`.
Result<BatchResult> annotateImages(const QString &weights, const QStringList &paths, const QString &folder);

/// Scores the model on those of the images that have labels, at the settings of its trainer's validation.
Result<Evaluation> evaluateImages(const BatchOptions &options, const Images &images);

/// "2 circle, 1 star", or a classifier's first answer.
QString summaryOf(const detection::Detections &detections, const detection::ModelInfo &model);

/// Says that the limit on objects has cut so many images' lists, and how to raise it.
QString cutWarning(const detection::ModelInfo &model, qsizetype images);

/// The error's message, with the image's name before it unless it has that already.
Message describeFailure(const QString &path, const Error &error);

} // namespace sortie::models
