#pragma once

#include "models/matching.h"

#include <QColor>

class QPainter;

/// Boxes, labels and masks, drawn the same on the screen and in saved images. Their colours do not follow
/// the theme, since they lie on an image.
namespace sortie::models {

/// One thing to draw.
struct Mark {
    enum class Kind { Plain, Correct, FalsePositive, Missed };

    detection::Detection detection; ///< A missed label has no score.
    QString name;
    Kind kind = Kind::Plain;

    [[nodiscard]] QColor color() const;
    [[nodiscard]] QRectF rect() const;
};

using Marks = QList<Mark>;

QColor classColor(int classId);
QColor kindColor(Mark::Kind kind);

/// The detections in their order, then what the judgement, if there is one, says was missed.
Marks marksOf(const detection::Detections &detections, const detection::ModelInfo &model,
              const std::optional<Judgement> &judgement = {});

struct Layers {
    bool boxes = true;
    bool labels = true;
    bool masks = true;
};

/// What paintOverlay() was given.
struct Canvas {
    QPainter &painter;
    QRectF target;
    QRectF visible;
    double weight = 1;
    int focus = -1;
};

class Overlay {
public:
    Overlay() = default;
    Overlay(Marks marks, QSize image, detection::Task task, Layers layers = {});

    /// Labels that were found. They are drawn as hairlines, to show how closely.
    void setFoundLabels(Targets labels) { m_foundLabels = std::move(labels); }
    void hideMasks() { m_masks = {}; }

    /// The smallest box around a point of the image, or -1.
    [[nodiscard]] int markAt(QPointF point) const;
    [[nodiscard]] const Marks &marks() const { return m_marks; }
    [[nodiscard]] bool isEmpty() const { return m_marks.isEmpty() || m_image.isEmpty(); }
    [[nodiscard]] detection::Task task() const { return m_task; }

    // The parts from which each task makes its drawing.
    void paintMasks(const Canvas &canvas) const;
    void paintBoxes(const Canvas &canvas) const;
    void paintRanking(const Canvas &canvas) const;

private:
    Marks m_marks;
    Targets m_foundLabels;
    QSize m_image;
    detection::Task m_task = detection::Task::Detect;
    Layers m_layers;
    QImage m_masks; ///< Rows and columns are swapped, because masks run down columns.
};

} // namespace sortie::models
