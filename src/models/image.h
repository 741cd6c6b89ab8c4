#pragma once

#include "detection/messages.h"

#include <QImage>
#include <QPolygonF>
#include <QStringList>

#include <memory>

namespace sortie::models {

/// One labelled object. Its box and outlines are in fractions of the image's width and height.
struct Label {
    int classId = 0;
    detection::Box box;
    bool isCrowd = false; ///< A region that COCO leaves unlabelled: what is found there counts for nothing.
    QList<QPolygonF> outlines;
    detection::Mask mask; ///< Where the file gives run lengths instead of outlines.

    bool operator==(const Label &) const = default;
};

/// What a dataset says about its classes, by Label::classId. Either list may be empty.
struct ClassList {
    QStringList names;
    QList<int> cocoIds;

    bool operator==(const ClassList &) const = default;
};

/// All that is really in an image.
struct Truth {
    std::vector<Label> labels;
    std::shared_ptr<const ClassList> classes;

    bool operator==(const Truth &other) const { return labels == other.labels && *classes == *other.classes; }
};

struct Image {
    QString path;                       ///< Absolute; for pasted bytes, only a name.
    QByteArray bytes;                   ///< Empty for a file.
    std::shared_ptr<const Truth> truth; ///< Null where it has no labels.
    qint64 modified = 0; ///< Tells a file that was written again from one that was only listed again.

    [[nodiscard]] QString name() const { return path.section('/', -1); }
    [[nodiscard]] QString folder() const { return path.section('/', 0, -2); }
    /// Names the image, and leaves the rest of the request at its defaults.
    [[nodiscard]] detection::PredictRequest request() const;
};

using Images = QList<Image>;

/// Asks for an image's pixels without shrinking them.
inline constexpr int wholeImage = 1 << 30;

/// Takes over the bytes without copying them.
QImage imageOf(detection::Pixels pixels);

/// By their endings, as "*.jpg".
QStringList imagePatterns();
QStringList weightsPatterns();
bool isImageName(const QString &path);
bool isWeightsName(const QString &path);

/// The path without the ending of its file name.
QString withoutSuffix(const QString &path);

} // namespace sortie::models
