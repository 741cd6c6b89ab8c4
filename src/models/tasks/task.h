#pragma once

#include "models/drawing.h"
#include "models/evaluation.h"

#include <QJsonObject>

namespace sortie::models {

/// All that depends on what a model does. This class is the detector, and each other task overrides what
/// differs. Code elsewhere asks it, and never compares a detection::Task.
class ModelTask {
public:
    virtual ~ModelTask() = default;

    // Describing

    /// For JSON, and as Ultralytics has it: "detect".
    [[nodiscard]] virtual QString name() const { return "detect"; }
    /// "YOLO11 detector".
    [[nodiscard]] virtual QString title(const QString &family) const;
    /// Its answers are objects, which thresholds and classes filter. Otherwise they rank the classes.
    [[nodiscard]] virtual bool hasBoxes() const { return true; }
    [[nodiscard]] virtual bool hasMasks() const { return false; }
    /// The window keeps every answer above this, so that its slider needs no new run.
    [[nodiscard]] virtual float lowestConfidence() const { return 0.01F; }
    /// Stands above a list of so many answers.
    [[nodiscard]] virtual QString heading(int answers) const;
    /// Says what to drop on the window to give it labels.
    [[nodiscard]] virtual QString labelsHint() const;
    /// Says that no image has labels, and where they are looked for.
    [[nodiscard]] virtual Message whyNoLabels() const;
    /// Of one answer or more: "2 circle, 1 star".
    [[nodiscard]] virtual QString summary(const detection::Detections &answers,
                                          const detection::ModelInfo &model) const;

    // Drawing

    virtual void paint(const Overlay &overlay, const Canvas &canvas) const;

    // Matching

    [[nodiscard]] virtual bool hasTruth(const ClassMapper &mapper, const Image &image) const;
    /// For an image that has truth.
    virtual Targets targetsOf(ClassMapper &mapper, const Image &image, QSize size, bool withMasks) const;
    [[nodiscard]] virtual Judgement judge(const detection::Detections &answers, const Targets &targets) const;
    [[nodiscard]] virtual int countMistakes(const Judgement &judgement) const;
    [[nodiscard]] virtual std::unique_ptr<Scorer> makeScorer() const { return std::make_unique<Scorer>(); }

    // Exporting

    /// Adds to an answer's class, name and score.
    virtual void addToJson(QJsonObject &entry, const detection::Detection &found) const;
    /// Adds to an annotation's ids and score.
    virtual void addToCoco(QJsonObject &annotation, const detection::Detection &found, QSize image) const;
    /// A line of a YOLO label file, without its end.
    [[nodiscard]] virtual QByteArray yoloLine(const detection::Detection &found,
                                              const detection::ModelInfo &model, QSizeF image) const;

    // Explaining

    /// It explains any class by integrated gradients. Otherwise it explains what it found, by occlusion.
    [[nodiscard]] virtual bool explainsClasses() const { return false; }
    /// A sentence where the map should be read with care, else nothing.
    [[nodiscard]] virtual QString caveatOf(const detection::Explanation &map, bool isFaint) const;

protected:
    /// What follows the class in yoloLine(), in fractions of the image.
    [[nodiscard]] virtual QList<double> yoloNumbers(const detection::Detection &found, QSizeF image) const;
};

const ModelTask &taskOf(detection::Task task);

} // namespace sortie::models
