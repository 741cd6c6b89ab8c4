#pragma once

#include "models/picture.h"

/// Data sets in the layout of YOLOv5 and Ultralytics.
namespace sortie::models {

/// Lines of "class x y width height", or of "class x y x y x y ..." for outlines. `name` is for messages.
Result<std::vector<Label>> parseYoloLabels(const QByteArray &text, const QString &name);

/// Where the picture's label file is: in "labels" for one in "images", else beside it. Empty if it has none.
QString findYoloLabels(const QString &picture);

/// From data.yaml, classes.txt or names.txt in the folder or just above it.
QStringList findClassNames(const QString &folder);

/// One name on each line, or the `names` of a data.yaml.
Result<QStringList> readClassNames(const QString &path);

struct DataYaml {
    QStringList names;
    QStringList validation; ///< The folders and pictures of the validation split.
};

Result<DataYaml> readDataYaml(const QString &path);

} // namespace sortie::models
