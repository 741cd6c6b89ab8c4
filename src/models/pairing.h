#pragma once

#include "base/result.h"
#include "models/image.h"

#include <QStringList>

namespace sortie::models {

/// For each image, the position among `labelled` of the path that ends most like its own, or -1. Both lists
/// are written alike: with the files' suffixes, or without. Folders called "images" or "labels" do not count.
/// It fails where the paths do not tell which of two is meant.
Result<QList<qsizetype>> pairByPath(const QStringList &images, const QStringList &labelled);

QStringList pathsOf(const Images &images);

} // namespace sortie::models
