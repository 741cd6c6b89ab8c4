#include "models/tasks/task.h"
#include "support/text.h"

#include <QJsonArray>

namespace sortie::models {

using namespace detection;

static double rounded(float pixels)
{
    return std::round(pixels * 100.0) / 100;
}

QString ModelTask::title(const QString &family) const
{
    return Tr::tr("%1 detector").arg(family);
}

QString ModelTask::heading(int answers) const
{
    return Tr::tr("%n object(s)", nullptr, answers);
}

QString ModelTask::labelsHint() const
{
    return Tr::tr("Drop a folder with YOLO labels, a data.yaml or a COCO JSON file to see precision, "
                  "recall and mAP for each class.");
}

Message ModelTask::whyNoLabels() const
{
    return Tr::tr("None of the images has labels. Sortie reads YOLO text files, beside the images or in "
                  "a \"labels\" folder next to \"images\", and COCO JSON.");
}

QString ModelTask::summary(const Detections &answers, const ModelInfo &model) const
{
    std::map<int, int> counts;
    for (const Detection &found : answers)
        ++counts[found.classId];
    QStringList parts;
    for (const auto &[classId, count] : counts)
        parts.append(QString::number(count) + ' ' + toQt(model.nameOf(classId)));
    return parts.join(", ");
}

void ModelTask::paint(const Overlay &overlay, const Canvas &canvas) const
{
    overlay.paintBoxes(canvas);
}

bool ModelTask::hasTruth(const ClassMapper &, const Image &image) const
{
    return bool(image.truth);
}

Targets ModelTask::targetsOf(ClassMapper &mapper, const Image &image, QSize size, bool withMasks) const
{
    return mapper.labelledObjects(image, size, withMasks);
}

Judgement ModelTask::judge(const Detections &answers, const Targets &targets) const
{
    return Matcher(answers, targets).judge();
}

int ModelTask::countMistakes(const Judgement &judgement) const
{
    return int(judgement.missed.size()) + judgement.count(Verdict::FalsePositive);
}

void ModelTask::addToJson(QJsonObject &entry, const Detection &found) const
{
    const Box &box = found.box;
    entry["box"] = QJsonArray{rounded(box.x1), rounded(box.y1), rounded(box.x2), rounded(box.y2)};
}

void ModelTask::addToCoco(QJsonObject &annotation, const Detection &found, QSize) const
{
    const Box &box = found.box;
    annotation["bbox"] =
        QJsonArray{rounded(box.x1), rounded(box.y1), rounded(box.width()), rounded(box.height())};
    annotation["area"] = rounded(box.area());
}

QByteArray ModelTask::yoloLine(const Detection &found, const ModelInfo &model, QSizeF image) const
{
    QByteArray line = QByteArray::number(found.classId - model.firstClass);
    for (const double number : yoloNumbers(found, image))
        line += ' ' + QByteArray::number(number, 'f', 6);
    return line;
}

QList<double> ModelTask::yoloNumbers(const Detection &found, QSizeF image) const
{
    const Box &box = found.box;
    return {(box.x1 + box.x2) / 2 / image.width(), (box.y1 + box.y2) / 2 / image.height(),
            box.width() / image.width(), box.height() / image.height()};
}

QString ModelTask::caveatOf(const Explanation &, bool isFaint) const
{
    return isFaint ? Tr::tr("No one part matters much: the object is found whichever is covered.")
                   : QString();
}

const ModelTask &detectTask()
{
    static const ModelTask task;
    return task;
}

} // namespace sortie::models
