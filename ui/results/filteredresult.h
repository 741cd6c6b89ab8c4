#pragma once

#include "models/drawing.h"
#include "models/truthmapper.h"
#include "results/modelsession.h"

#include <QSet>

namespace sortie::ui {

/// What the controls beside the image say.
struct ResultFilter {
    float confidence = 0.25F;
    std::optional<float> iou;    ///< Each model's own, until the user sets one.
    QSet<QString> hiddenClasses; ///< By name, since two models may number them differently.
    bool showsTruth = true;
    models::Layers layers;
};

/// One model's answer for one image, after the filter.
struct FilteredResult {
    detection::Detections detections;
    std::optional<models::Judgement> judgement; ///< Where there are labels, and they are shown.
    bool wasCut = false;                        ///< There are more objects than the model's limit.
};

/// Turns stored candidates into filtered results, without the network. A copy may go to another thread.
class ResultReader {
public:
    ResultReader(const detection::ModelInfo &model, ResultFilter filter);

    [[nodiscard]] FilteredResult read(const ImageEntry &entry, int lane);
    /// For detections that are suppressed already.
    [[nodiscard]] FilteredResult read(const models::Image &image, QSize size,
                                      detection::Detections detections);
    [[nodiscard]] models::Overlay overlayOf(const FilteredResult &filtered, QSize size) const;

    [[nodiscard]] const detection::ModelInfo &model() const { return m_mapper.model(); }
    [[nodiscard]] bool hasTruth(const models::Image &image) const { return m_mapper.hasTruth(image); }
    [[nodiscard]] const ResultFilter &filter() const { return m_filter; }

private:
    models::TruthMapper m_mapper;
    ResultFilter m_filter;
};

/// One for each lane that has a model.
using ResultReaders = std::array<std::optional<ResultReader>, laneCount>;

ResultReaders readersOf(const ModelSession &session, const ResultFilter &filter);

/// What a thumbnail shows of its image's result, and what images are sorted by.
struct ImageTally {
    struct Outline {
        QRectF rect; ///< In fractions of the image.
        QColor color;
    };

    bool isKnown = false;
    int objects = 0;
    std::optional<int> mistakes; ///< Misses and false positives of the first model.
    int differences = 0;         ///< Detections that only one of two models has.
    QString answer;              ///< A classifier's.
    QList<Outline> outlines;
};

ImageTally tallyOf(const ImageEntry &entry, ResultReaders &readers);

} // namespace sortie::ui
