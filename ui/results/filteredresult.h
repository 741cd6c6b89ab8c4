#pragma once

#include "models/drawing.h"
#include "results/modelsession.h"

#include <QSet>

namespace sortie::ui {

/// What the controls beside the picture say.
struct ResultFilter {
    float confidence = 0.25F;
    std::optional<float> iou;    ///< Each model's own, until the user sets one.
    QSet<QString> hiddenClasses; ///< By name, since two models may number them differently.
    bool showsTruth = true;
    models::Layers layers;
};

/// One model's answer for one picture, after the filter.
struct Reading {
    detection::Detections detections;
    std::optional<models::Judgement> judgement; ///< Where there are labels, and they are shown.
    bool wasCut = false;                        ///< There are more objects than the model's limit.
};

/// Turns stored candidates into readings, without the network. A copy may go to another thread.
class ResultReader {
public:
    ResultReader(const detection::ModelInfo &model, ResultFilter filter);

    [[nodiscard]] Reading read(const PictureEntry &entry, int lane);
    /// For detections that are suppressed already.
    [[nodiscard]] Reading read(const models::Picture &picture, QSize size, detection::Detections detections);
    [[nodiscard]] models::Overlay overlayOf(const Reading &reading, QSize size) const;

    [[nodiscard]] const detection::ModelInfo &model() const { return m_mapper.model(); }
    [[nodiscard]] bool hasTruth(const models::Picture &picture) const { return m_mapper.hasTruth(picture); }
    [[nodiscard]] const ResultFilter &filter() const { return m_filter; }

private:
    models::TruthMapper m_mapper;
    ResultFilter m_filter;
};

/// One for each lane that has a model.
using ResultReaders = std::array<std::optional<ResultReader>, laneCount>;

ResultReaders readersOf(const ModelSession &session, const ResultFilter &filter);

/// What a thumbnail shows of its picture's reading, and what pictures are sorted by.
struct PictureTally {
    struct Outline {
        QRectF rect; ///< In fractions of the picture.
        QColor color;
    };

    bool isKnown = false;
    int objects = 0;
    std::optional<int> mistakes; ///< Misses and false alarms of the first model.
    int differences = 0;         ///< Detections that only one of two models has.
    QString answer;              ///< A classifier's.
    QList<Outline> outlines;
};

PictureTally tallyOf(const PictureEntry &entry, ResultReaders &readers);

} // namespace sortie::ui
