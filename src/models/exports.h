#pragma once

#include "models/drawing.h"
#include "models/exportledger.h"

#include <QHash>
#include <QJsonArray>

namespace sortie::models {

/// One image's list, as `sortie predict --json` prints it.
QJsonArray toJson(const detection::Detections &detections, const detection::ModelInfo &model);

/// One image's label file: boxes, or outlines where there are masks. A classifier's lines are "score name".
QByteArray toYoloText(const detection::Detections &detections, const detection::ModelInfo &model,
                      QSize image);

/// `name` is for messages.
Result<QByteArray> encodeImage(const QImage &image, const QByteArray &format, const QString &name);

/// Where to save. What is left empty is not saved.
struct ExportTargets {
    QString imagesFolder;
    QString yoloFolder;
    QString cocoFile;
};

/// Saves predictions as they come. Where images share a name, all keep their folders. Nothing is replaced
/// but Sortie's own earlier exports.
class Exporter {
public:
    Exporter(ExportTargets targets, detection::ModelInfo model, const Images &sources);

    [[nodiscard]] bool needsPixels() const { return !m_targets.imagesFolder.isEmpty(); }

    /// Fails if labels or any other file would be replaced. To be asked before the work, so that nothing is
    /// half saved.
    [[nodiscard]] Result<void> checkTargets() const;
    /// Returns the path of the annotated image, if one was saved. That shows `overlay` where one is given.
    Result<QString> add(const Image &image, detection::Prediction &prediction,
                        const Overlay *overlay = nullptr);
    Result<void> finish();

private:
    void chooseStems(const Images &sources);
    [[nodiscard]] QString relativePathOf(const Image &image) const;
    [[nodiscard]] bool needsClassList() const;
    Result<void> saveLabels(const QString &name, const QByteArray &text);
    Result<QString> saveImage(const QImage &image, const QString &stem, const QString &suffix);
    void addToCoco(const Image &image, const detection::Prediction &prediction);

    ExportTargets m_targets;
    detection::ModelInfo m_model;
    QSet<QString> m_sources;
    QString m_commonFolder;
    QHash<QString, QString> m_stems; ///< By the images' paths.
    QSet<QString> m_savedImages;
    ExportLedger m_annotated;
    ExportLedger m_labels;
    QJsonArray m_images;
    QJsonArray m_annotations;
};

} // namespace sortie::models
