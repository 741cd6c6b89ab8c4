#include "models/yolofiles.h"

#include "models/keypoints.h"
#include "support/filenames.h"
#include "support/text.h"

#include <QSet>

namespace sortie::models {
namespace {

std::optional<Label> parseLine(const QString &line, bool hasKeypoints)
{
    QList<double> numbers;
    for (const QString &word : line.split(' ')) {
        bool isNumber = false;
        numbers.append(word.toDouble(&isNumber));
        if (!isNumber || !std::isfinite(numbers.last()))
            return {};
    }
    const double classId = numbers.takeFirst();
    if (numbers.size() > 4 && (hasKeypoints || endsInKeypoints(numbers)))
        numbers.resize(4);
    // Labelling tools let boxes overhang a little; far beyond that, the numbers are pixels.
    const bool areFractions = std::ranges::all_of(numbers, [](double n) { return n > -0.5 && n < 1.5; });
    if (classId < 0 || classId >= classLimit || classId != std::floor(classId) || numbers.size() < 4 ||
        !areFractions)
        return {};

    Label label{int(classId)};
    QRectF box(numbers[0] - numbers[2] / 2, numbers[1] - numbers[3] / 2, numbers[2], numbers[3]);
    // A fifth number is the score that saved predictions have.
    if (numbers.size() > 5) {
        QPolygonF &outline = label.outlines.emplace_back();
        for (qsizetype i = 0; i + 1 < numbers.size(); i += 2)
            outline.append({numbers[i], numbers[i + 1]});
        box = outline.boundingRect();
    }
    if (box.width() < 0 || box.height() < 0)
        return {};
    label.box = {float(box.left()), float(box.top()), float(box.right()), float(box.bottom())};
    return label;
}

} // namespace

Result<std::vector<Label>> parseYoloLabels(const QByteArray &text, const QString &name, bool hasKeypoints)
{
    std::vector<Label> labels;
    QSet<QString> seen; // The trainers drop repeated lines too.
    int number = 0;
    for (const QString &written : QString::fromUtf8(text).split('\n')) {
        ++number;
        const QString line = written.simplified();
        if (line.isEmpty() || seen.contains(line))
            continue;
        seen.insert(line);
        std::optional<Label> label = parseLine(line, hasKeypoints);
        if (!label) {
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("Line %1 of %2 is not a YOLO label. Write a class number, then the box's centre, "
                       "width and height as fractions of the image.")
                    .arg(QString::number(number), name));
        }
        labels.push_back(std::move(*label));
    }
    return labels;
}

QString findYoloLabels(const QString &image)
{
    const QString beside = withoutSuffix(image) + ".txt";
    for (const auto &[images, labels] : {std::pair{"/images/", "/labels/"},
                                         {"/Images/", "/Labels/"},
                                         {"/Images/", "/labels/"},
                                         {"/JPEGImages/", "/labels/"}}) {
        const qsizetype at = beside.lastIndexOf(images);
        if (at < 0)
            continue;
        if (QString apart = QString(beside).replace(at, qstrlen(images), labels); isFileOrFolder(apart))
            return apart;
    }
    return isFileOrFolder(beside) ? beside : QString();
}

} // namespace sortie::models
