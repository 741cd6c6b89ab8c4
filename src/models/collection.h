#pragma once

#include "models/picture.h"

#include <stop_token>

namespace sortie::models {

struct Collection {
    Pictures pictures; ///< Each once.
    QStringList warnings;
};

enum class Labels { Ignore, Find };

/// The pictures that `paths` name: files, folders with all below them, a data.yaml's validation split, or
/// what a COCO file lists. Labels that are given apart from their pictures (a COCO file, YOLO text files or a
/// folder of them) are paired by name with these, and with the paths in `known`.
Result<Collection> collectPictures(const QStringList &paths, Labels labels, const QStringList &known = {},
                                   const std::stop_token &stop = {});

/// The part of a data set to score a model on: a folder's validation split where it has one, else `path`
/// itself.
QString validationSplitOf(const QString &path);

} // namespace sortie::models
