#pragma once

#include "models/image.h"

#include <QHash>

#include <map>

namespace sortie::models {

/// A label in the terms of one model: its class numbers, and the image's pixels.
struct Target {
    int classId = 0;
    detection::Box box;
    bool isCrowd = false;
    detection::Mask mask;
};

using Targets = std::vector<Target>;

/// Lines up a dataset's classes with a model's: by name where both have names, else by number.
class ClassMapper {
public:
    explicit ClassMapper(detection::ModelInfo model);

    /// The model, with names added for the labelled classes that it does not know.
    [[nodiscard]] const detection::ModelInfo &model() const { return m_model; }
    [[nodiscard]] QStringList warnings() const;

    // What the tasks make their targets from.
    /// The model's number for a class, or -1.
    [[nodiscard]] int byName(const QString &name) const;
    Targets labelledObjects(const Image &image, QSize size, bool withMasks);

private:
    [[nodiscard]] int byNumber(const ClassList &classes, int classId) const;
    [[nodiscard]] bool isSameClass(const QString &name, int classId) const;
    const QList<int> &mappingOf(const std::shared_ptr<const ClassList> &classes);

    detection::ModelInfo m_model;
    QHash<QString, int> m_exactNumbers;
    QHash<QString, int> m_numbers; ///< By names in any case and spelling.
    std::map<std::shared_ptr<const ClassList>, QList<int>> m_mappings;
    std::map<int, QString> m_unknown;
    QStringList m_respelled;
    int m_classCount = 0;
    bool m_lacksNames = false;
    bool m_namesDiffer = false;
};

} // namespace sortie::models
