#pragma once

#include "models/image.h"

namespace sortie::models {

/// The labels of a COCO annotation file. Each picture's path is its "file_name", as it was written.
Result<Pictures> readCoco(const QString &path);

/// The annotation files that customarily go with a folder of pictures, and that exist.
QStringList findCocoFiles(const QString &folder);

/// The folders in which an annotation file's pictures customarily are, and that exist.
QStringList findCocoFolders(const QString &annotationFile);

} // namespace sortie::models
