#pragma once

#include "models/image.h"

namespace sortie::models {

/// The labels of a COCO annotation file. Each image's path is its "file_name", as it was written.
Result<Images> readCoco(const QString &path);

/// The annotation files that customarily go with a folder of images, and that exist.
QStringList findCocoFiles(const QString &folder);

/// The folders in which an annotation file's images customarily are, and that exist.
QStringList findCocoFolders(const QString &annotationFile);

} // namespace sortie::models
