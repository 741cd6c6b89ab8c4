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

Reading ResultReader::read(const PictureEntry &entry, int lane)
{
    const auto &candidates = entry.runs.at(lane).candidates;
    if (!candidates)
        return {};
    float bestCut = entry.runs.at(lane).bestCut;
    Reading reading =
        read(entry.picture, entry.size,
             select(*candidates, model(), m_filter.confidence, m_filter.iou.value_or(model().defaultIou),
                    entry.size.width(), entry.size.height(), &bestCut));
    reading.wasCut = bestCut > m_filter.confidence;
    return reading;
}

Reading ResultReader::read(const Picture &picture, QSize size, Detections detections)
{
    const auto isHidden = [this](const auto &object) {
        return !m_filter.hiddenClasses.isEmpty() && taskOf(model().task).hasBoxes() &&
               m_filter.hiddenClasses.contains(toQt(model().nameOf(object.classId)));
    };
    Reading reading{std::move(detections), {}};
    std::erase_if(reading.detections, isHidden);
    if (m_filter.showsTruth && hasTruth(picture)) {
        Targets targets = m_mapper.targetsOf(picture, size);
        std::erase_if(targets, isHidden);
        reading.judgement = taskOf(model().task).judge(reading.detections, targets);
    }
    return reading;
}

Overlay ResultReader::overlayOf(const Reading &reading, QSize size) const
{
    Overlay overlay(marksOf(reading.detections, model(), reading.judgement), size, model().task,
                    m_filter.layers);
    if (reading.judgement)
        overlay.setFoundLabels(reading.judgement->found);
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

PictureTally tallyOf(const PictureEntry &entry, ResultReaders &readers)
{
    constexpr qsizetype mostOutlines = 24;
    if (!readers[0] || !entry.runs[0].candidates)
        return {};
    const ModelInfo &model = readers[0]->model();
    const Reading reading = readers[0]->read(entry, 0);
    PictureTally tally{true, int(reading.detections.size())};
    if (const auto &judgement = reading.judgement)
        tally.mistakes = taskOf(model.task).countMistakes(*judgement);
    if (readers[1] && entry.runs[1].candidates)
        tally.differences = countDifferences(reading.detections, model, readers[1]->read(entry, 1).detections,
                                             readers[1]->model());

    const Marks marks = marksOf(reading.detections, model, reading.judgement);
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
