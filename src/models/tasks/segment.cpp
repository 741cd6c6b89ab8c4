#include "models/outlines.h"
#include "models/tasks/task.h"
#include "support/text.h"

#include <QJsonArray>

namespace sortie::models {
namespace {

using namespace detection;

void addMask(QJsonObject &object, const char *key, const Mask &mask)
{
    if (mask.isNull())
        return;
    object["area"] = qint64(mask.area());
    object[key] =
        QJsonObject{{"size", QJsonArray{mask.height, mask.width}}, {"counts", toQt(toCocoCounts(mask))}};
}

class Segmenter final : public ModelTask {
    QString name() const override { return "segment"; }
    QString title(const QString &family) const override { return Tr::tr("%1 segmenter").arg(family); }
    bool hasMasks() const override { return true; }
    float lowestConfidence() const override { return 0.05F; }

    void paint(const Overlay &overlay, const Canvas &canvas) const override
    {
        overlay.paintMasks(canvas);
        overlay.paintBoxes(canvas);
    }

    void addToJson(QJsonObject &entry, const Detection &found) const override
    {
        ModelTask::addToJson(entry, found);
        addMask(entry, "mask", found.mask);
    }

    void addToCoco(QJsonObject &annotation, const Detection &found, QSize image) const override
    {
        ModelTask::addToCoco(annotation, found, image);
        addMask(annotation, "segmentation", found.mask);
    }

    /// The outline, or the box where the mask is empty.
    QList<double> yoloNumbers(const Detection &found, QSizeF image) const override
    {
        QList<double> numbers;
        for (const QPointF &corner : traceOutline(found.mask))
            numbers << corner.x() << corner.y();
        return numbers.isEmpty() ? ModelTask::yoloNumbers(found, image) : numbers;
    }
};

} // namespace

const ModelTask &segmentTask()
{
    static const Segmenter task;
    return task;
}

} // namespace sortie::models
