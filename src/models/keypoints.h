#pragma once

#include <QByteArray>
#include <QList>

/// Tells YOLO's pose labels from its outlines. Both are a class and a row of numbers.
namespace sortie::models {

/// Whether a box is followed by points of "x y visibility". No outline has a 2, which marks a point in sight.
bool endsInKeypoints(const QList<double> &numbers);

enum class KeypointVerdict { None, Possible, Likely, Certain };

/// Judges the label files of one folder together, since a single line can often be read both ways.
KeypointVerdict lookForKeypoints(const QList<QByteArray> &labelFiles);

} // namespace sortie::models
