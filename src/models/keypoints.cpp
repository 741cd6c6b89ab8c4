#include "models/keypoints.h"

#include <QLineF>
#include <QPolygonF>
#include <QStringList>

namespace sortie::models {
namespace {

using Row = QList<double>;

constexpr qsizetype boxLength = 4;
constexpr qsizetype mostKeypoints = 200;

/// The numbers after the class, of the lines that hold more than a box and a score.
QList<Row> longRowsOf(const QList<QByteArray> &files)
{
    constexpr qsizetype mostRows = 1000;
    QList<Row> rows;
    for (const QByteArray &text : files) {
        for (const QString &line : QString::fromUtf8(text).split('\n')) {
            const QStringList words = line.simplified().split(' ').mid(1);
            if (words.size() <= boxLength + 1)
                continue;
            std::ranges::transform(words, std::back_inserter(rows.emplace_back()),
                                   [](const QString &word) { return word.toDouble(); });
            if (rows.size() == mostRows)
                return rows;
        }
    }
    return rows;
}

/// With room for a hand or a tail that sticks out.
QRectF looseBoxOf(const Row &row)
{
    const QSizeF size = 1.2 * QSizeF(row[2], row[3]);
    return {QPointF(row[0] - size.width() / 2, row[1] - size.height() / 2), size};
}

/// Whether it reads as a box within the image, and points of `width` numbers each within that box.
bool fitsAsPose(const Row &row, qsizetype width)
{
    constexpr double overhang = 0.02;
    const auto isInImage = [](double centre, double size) {
        return std::abs(centre - 0.5) + size / 2 <= 0.5 + overhang;
    };
    if ((row.size() - boxLength) % width != 0 || !isInImage(row[0], row[2]) || !isInImage(row[1], row[3]))
        return false;
    const QRectF box = looseBoxOf(row);
    qsizetype outside = 0;
    for (qsizetype i = boxLength; i < row.size(); i += width) {
        const bool isLabelled = row[i] > 0 || row[i + 1] > 0;
        outside += isLabelled && !box.contains(row[i], row[i + 1]) ? 1 : 0;
    }
    return 4 * outside <= (row.size() - boxLength) / width;
}

/// A pose that is read as an outline has its box's size as a far-off corner, or edges that cross.
bool failsAsOutline(const Row &row)
{
    if (!looseBoxOf(row).contains(row[2], row[3]))
        return true;
    QPolygonF corners;
    for (qsizetype i = 0; i + 1 < row.size(); i += 2)
        corners.append({row[i], row[i + 1]});
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.isClosed())
        corners.removeLast();
    const qsizetype count = corners.size();
    const auto edge = [&](qsizetype i) { return QLineF(corners[i], corners[(i + 1) % count]); };
    for (qsizetype i = 0; i < count; ++i) {
        for (qsizetype j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
            if (edge(i).intersects(edge(j)) == QLineF::BoundedIntersection)
                return true;
        }
    }
    return false;
}

} // namespace

bool endsInKeypoints(const QList<double> &numbers)
{
    bool isInSight = false;
    for (qsizetype i = 6; i < numbers.size(); i += 3) {
        if (numbers[i] != 0 && numbers[i] != 1 && numbers[i] != 2)
            return false;
        isInSight = isInSight || numbers[i] == 2;
    }
    return isInSight && numbers.size() % 3 == 1;
}

KeypointVerdict lookForKeypoints(const QList<QByteArray> &labelFiles)
{
    const QList<Row> rows = longRowsOf(labelFiles);
    const qsizetype length = rows.value(0).size();
    // All poses of a dataset have the same number of points.
    if (rows.isEmpty() || std::ranges::any_of(rows, [&](const Row &row) { return row.size() != length; }))
        return KeypointVerdict::None;
    if (std::ranges::any_of(rows, endsInKeypoints))
        return KeypointVerdict::Certain;
    const auto mostlyFit = [&](qsizetype width) {
        return length <= boxLength + width * mostKeypoints &&
               5 * std::ranges::count_if(rows, [&](const Row &row) { return fitsAsPose(row, width); }) >=
                   4 * rows.size();
    };
    if (!mostlyFit(2) && !mostlyFit(3))
        return KeypointVerdict::None;
    const auto failures = std::ranges::count_if(rows, failsAsOutline);
    if (failures == 0)
        return KeypointVerdict::None;
    return 2 * failures >= rows.size() ? KeypointVerdict::Likely : KeypointVerdict::Possible;
}

} // namespace sortie::models
