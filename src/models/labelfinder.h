#pragma once

#include "models/yolofiles.h"

#include <QHash>

#include <stop_token>

namespace sortie::models {

/// What is known about the labels before they are looked for.
struct LabelSources {
    bool areAskedFor = false;            ///< The user named them, so none that lie near the images count.
    QHash<QString, QString> pairedFiles; ///< YOLO files that were given apart, by their image.
    QHash<QString, LabelFormat> formats; ///< By the image folders of the datasets that were given.
};

/// Gives the images that have no labels yet those of their YOLO or COCO files. Returns warnings.
QStringList findLabels(Images &images, const LabelSources &sources, const std::stop_token &stop);

} // namespace sortie::models
