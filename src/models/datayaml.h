#pragma once

#include "models/yolofiles.h"

#include <QMap>

/// The file in which YOLOv5 and Ultralytics describe a dataset. It was often written on another computer.
namespace sortie::models {

struct DataYaml {
    QString path; ///< Absolute.
    QString root; ///< Its key "path".
    LabelFormat format;
    /// By "train", "val" or "test": folders and lists of images, as they are written.
    QMap<QString, QStringList> splits;

    [[nodiscard]] QString home() const { return path.section('/', 0, -2); }
};

bool isYamlName(const QString &path);
Result<DataYaml> readDataYaml(const QString &path);

/// One name on each line, or the `names` of a data.yaml.
Result<QStringList> readClassNames(const QString &path);

struct Location {
    QString path; ///< Where it is or, if it was not found, where it should be.
    bool isThere = false;
    bool wasMoved = false; ///< It is not where the file says, and was recognised by the end of its path.
};

/// Finds one of the entries of the file's splits on this computer.
Location locate(const DataYaml &data, const QString &written);

/// Finds the images that a text file lists, one on each line.
Result<QList<Location>> locateListed(const DataYaml &data, const QString &list);

} // namespace sortie::models
