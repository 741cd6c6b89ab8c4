#include "results/filteredresult.h"

#include "detection/nms.h"
#include "models/tasks/task.h"
#include "support/text.h"

namespace sortie::ui {

using namespace detection;
using namespace models;

ResultReader::ResultReader(const ModelInfo &model, ResultFilter filter)
    : m_mapper(model), m_filter(std::move(filter))
{
}

FilteredResult ResultReader::read(const ImageEntry &entry, int lane)
{
    const auto &candidates = entry.runs.at(lane).candidates;
    if (!candidates)
        return {};
    float bestCut = entry.runs.at(lane).bestCut;
    FilteredResult filtered =
        read(entry.image, entry.size,
             select(*candidates, model(), m_filter.confidence, m_filter.iou.value_or(model().defaultIou),
                    entry.size.width(), entry.size.height(), &bestCut));
    filtered.wasCut = bestCut > m_filter.confidence;
    return filtered;
}

FilteredResult ResultReader::read(const Image &image, QSize size, Detections detections)
{
    const auto isHidden = [this](const auto &object) {
        return !m_filter.hiddenClasses.isEmpty() && taskOf(model().task).hasBoxes() &&
               m_filter.hiddenClasses.contains(toQt(model().nameOf(object.classId)));
    };
    FilteredResult filtered{std::move(detections), {}};
    std::erase_if(filtered.detections, isHidden);
    if (m_filter.showsTruth && hasTruth(image)) {
        Targets targets = m_mapper.targetsOf(image, size);
        std::erase_if(targets, isHidden);
        filtered.judgement = taskOf(model().task).judge(filtered.detections, targets);
    }
    return filtered;
}

Overlay ResultReader::overlayOf(const FilteredResult &filtered, QSize size) const
{
    Overlay overlay(marksOf(filtered.detections, model(), filtered.judgement), size, model().task,
                    m_filter.layers);
    if (filtered.judgement)
        overlay.setFoundLabels(filtered.judgement->found);
    return overlay;
}

ResultReaders readersOf(const ModelSession &session, const ResultFilter &filter)
{
    ResultReaders readers;
    for (int lane = 0; lane < laneCount; ++lane) {
        if (session.model(lane))
            readers.at(lane).emplace(session.model(lane)->info, filter);
    }
    return readers;
}

/// Judges the second model as if the first one's answers were the labels.
static int countDifferences(const Detections &first, const ModelInfo &firstModel, Detections second,
                            const ModelInfo &secondModel)
{
    Targets targets;
    for (const Detection &found : first)
        targets.push_back({found.classId, found.box});
    for (Detection &found : second)
        found.classId = int(std::ranges::find(firstModel.names, secondModel.nameOf(found.classId)) -
                            firstModel.names.begin());
    const ModelTask &task = taskOf(firstModel.task);
    return task.countMistakes(task.judge(second, targets));
}

ImageTally tallyOf(const ImageEntry &entry, ResultReaders &readers)
{
    constexpr qsizetype mostOutlines = 24;
    if (!readers[0] || !entry.runs[0].candidates)
        return {};
    const ModelInfo &model = readers[0]->model();
    const FilteredResult filtered = readers[0]->read(entry, 0);
    ImageTally tally{true, int(filtered.detections.size())};
    if (const auto &judgement = filtered.judgement)
        tally.mistakes = taskOf(model.task).countMistakes(*judgement);
    if (readers[1] && entry.runs[1].candidates)
        tally.differences = countDifferences(filtered.detections, model,
                                             readers[1]->read(entry, 1).detections, readers[1]->model());

    const Marks marks = marksOf(filtered.detections, model, filtered.judgement);
    if (!taskOf(model.task).hasBoxes()) {
        tally.answer = marks.value(0).name;
        return tally;
    }
    const QTransform toFractions = QTransform::fromScale(1.0 / entry.size.width(), 1.0 / entry.size.height());
    for (const Mark &mark : marks.first(std::min(mostOutlines, marks.size())))
        tally.outlines.append({toFractions.mapRect(mark.rect()), mark.color()});
    return tally;
}

} // namespace sortie::ui
