#pragma once

#include "models/image.h"

/// Label files in the layout of YOLOv5 and Ultralytics.
namespace sortie::models {

inline constexpr int classLimit = 100'000;

/// What a dataset says about its label files.
struct LabelFormat {
    QStringList names;
    bool hasKeypoints = false; ///< The numbers after a box are points, not an outline.

    bool operator==(const LabelFormat &) const = default;
};

/// Lines of "class x y width height", or of "class x y x y x y ..." for outlines. `name` is for messages.
Result<std::vector<Label>> parseYoloLabels(const QByteArray &text, const QString &name,
                                           bool hasKeypoints = false);

/// Where the image's label file is: in "labels" for one in "images", else beside it. Empty if it has none.
QString findYoloLabels(const QString &image);

} // namespace sortie::models
