#pragma once

#include "models/image.h"

#include <stop_token>

namespace sortie::models {

/// Which part of a dataset was taken.
struct SplitChoice {
    QString dataset;     ///< Its folder or file. Empty if no dataset was given.
    QStringList splits;  ///< Those that it has.
    QString split;       ///< "val", "test", "train" or "all".
    QStringList folders; ///< Where the images are.

    bool operator==(const SplitChoice &) const = default;
};

struct Collection {
    Images images; ///< Each once.
    QStringList warnings;
    QStringList notes; ///< What was chosen for the user.
    SplitChoice choice;
};

enum class Labels { Ignore, Find };

struct Wanted {
    QStringList paths;
    Labels labels = Labels::Find;
    QStringList known;      ///< Images that are open already, which labels among `paths` may be for.
    QStringList labelPaths; ///< Only labels are taken from these.
    QString split;          ///< Of a dataset; empty for its validation split.
};

/// The images that the paths name: files, folders with all below them, a split of a dataset, or what a COCO
/// file lists. A dataset is a data.yaml or, when labels are wanted, its folder. Labels that are given apart
/// from their images (a COCO file, YOLO text files or a folder of them) are paired with these by
/// pairByPath().
Result<Collection> collectImages(const Wanted &wanted, const std::stop_token &stop = {});

Result<Collection> collectImages(const QStringList &paths, Labels labels, const QStringList &known = {});

} // namespace sortie::models
