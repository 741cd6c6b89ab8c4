#pragma once

#include "models/drawing.h"

#include <QJsonArray>
#include <QSet>

namespace sortie::models {

/// One picture's list, as `sortie predict --json` prints it.
QJsonArray toJson(const detection::Detections &detections, const detection::ModelInfo &model);

/// One picture's label file: boxes, or outlines where there are masks. A classifier's lines are "score name".
QByteArray toYoloText(const detection::Detections &detections, const detection::ModelInfo &model,
                      QSize picture);

/// Where to save. What is left empty is not saved.
struct ExportTargets {
    QString picturesFolder;
    QString yoloFolder;
    QString cocoFile;
};

/// Saves predictions as they come. Pictures that share a name are numbered, and none of `sources` is
/// replaced.
class Exporter {
public:
    Exporter(ExportTargets targets, detection::ModelInfo model, const Pictures &sources);

    [[nodiscard]] bool needsPixels() const { return !m_targets.picturesFolder.isEmpty(); }

    /// Returns the path of the annotated picture, if one was saved. That shows `overlay` where one is given.
    Result<QString> add(const Picture &picture, detection::Prediction &prediction,
                        const Overlay *overlay = nullptr);
    Result<void> finish();

private:
    QString uniqueStem(const Picture &picture);
    Result<QString> savePicture(const QImage &image, const QString &stem, const QString &suffix);
    void addToCoco(const Picture &picture, const detection::Prediction &prediction);

    ExportTargets m_targets;
    detection::ModelInfo m_model;
    QSet<QString> m_sources;
    QString m_commonFolder;
    QSet<QString> m_stems;
    QJsonArray m_images;
    QJsonArray m_annotations;
};

} // namespace sortie::models
