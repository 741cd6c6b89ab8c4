#include "models/classmapper.h"

#include "models/outlines.h"
#include "support/text.h"

namespace sortie::models {

static QString keyOf(const QString &name)
{
    return name.toLower().replace('_', ' ').replace('-', ' ').simplified();
}

ClassMapper::ClassMapper(detection::ModelInfo model)
    : m_model(std::move(model)), m_classCount(int(m_model.names.size()))
{
    for (int i = m_classCount - 1; i >= m_model.firstClass; --i) {
        m_exactNumbers.insert(toQt(m_model.nameOf(i)), i);
        m_numbers.insert(keyOf(toQt(m_model.nameOf(i))), i);
    }
}

int ClassMapper::byName(const QString &name) const
{
    // "a" and "A" can be two classes.
    return m_exactNumbers.value(name, m_numbers.value(keyOf(name), -1));
}

bool ClassMapper::isSameClass(const QString &name, int classId) const
{
    return classId >= 0 && classId < m_classCount && toQt(m_model.nameOf(classId)) == name;
}

int ClassMapper::byNumber(const ClassList &classes, int classId) const
{
    // torchvision trains on COCO's own ids; the other trainers count the categories from 0.
    return m_model.firstClass == 0 ? classId : classes.cocoIds.value(classId, classId + m_model.firstClass);
}

const QList<int> &ClassMapper::mappingOf(const std::shared_ptr<const ClassList> &classes)
{
    const auto [entry, isNew] = m_mappings.try_emplace(classes);
    QList<int> &mapping = entry->second;
    if (!isNew)
        return mapping;
    bool numbersAgree = true;
    for (int i = 0; i < classes->names.size(); ++i) {
        const int number = byNumber(*classes, i);
        mapping.append(isSameClass(classes->names[i], number) ? number : byName(classes->names[i]));
        numbersAgree = numbersAgree && (mapping[i] < 0 || mapping[i] == number);
    }
    const bool sharesNames = mapping.count(-1) < mapping.size();
    m_namesDiffer = m_namesDiffer || (!mapping.isEmpty() && !sharesNames);
    // One class cannot be taken for another.
    m_lacksNames = m_lacksNames || (mapping.isEmpty() && m_classCount - m_model.firstClass > 1);
    // Where all shared names have the same numbers, the others are taken for other spellings: "tv",
    // "tvmonitor".
    for (int i = 0; i < mapping.size(); ++i) {
        if (mapping[i] >= 0)
            continue;
        mapping[i] = byNumber(*classes, i);
        if (!numbersAgree || mapping[i] < 0 || mapping[i] >= m_classCount) {
            mapping[i] = int(m_model.names.size());
            m_numbers.insert(keyOf(classes->names[i]), mapping[i]);
            m_model.names.push_back(classes->names[i].toStdString());
        } else if (sharesNames) {
            m_respelled.append(classes->names[i] + " → " + toQt(m_model.nameOf(mapping[i])));
        }
    }
    return mapping;
}

Targets ClassMapper::labelledObjects(const Image &image, QSize size, bool withMasks)
{
    const ClassList &classes = *image.truth->classes;
    const QList<int> mapping = m_model.isSingleClass ? QList<int>() : mappingOf(image.truth->classes);
    const auto width = float(size.width());
    const auto height = float(size.height());
    Targets targets;
    for (const Label &label : image.truth->labels) {
        const detection::Box &box = label.box;
        const int classId =
            m_model.isSingleClass ? 0 : mapping.value(label.classId, byNumber(classes, label.classId));
        Target &target = targets.emplace_back(Target{
            classId, {box.x1 * width, box.y1 * height, box.x2 * width, box.y2 * height}, label.isCrowd});
        if (withMasks)
            target.mask = label.outlines.isEmpty() ? label.mask : fillOutlines(label.outlines, size);
        if (target.classId >= m_classCount)
            m_unknown.try_emplace(target.classId, toQt(m_model.nameOf(target.classId)));
    }
    return targets;
}

static QString listOf(QStringList names)
{
    constexpr qsizetype mostNamed = 8;
    names.removeDuplicates();
    if (names.size() > mostNamed)
        names = names.first(mostNamed) << Tr::tr("%1 more").arg(names.size() - mostNamed);
    return names.join(", ");
}

QStringList ClassMapper::warnings() const
{
    QStringList warnings;
    if (m_lacksNames)
        warnings.append(Tr::tr(
            "No class names were found for the labels, so their classes were paired with the model's by number. To pair them by name, put a data.yaml or a classes.txt with them."));
    if (m_namesDiffer)
        warnings.append(
            Tr::tr("The model and the labels share no class name, so their classes were paired by number."));
    if (!m_respelled.isEmpty())
        warnings.append(
            Tr::tr("Some labelled classes have other names in the model, and were paired by number: %1.")
                .arg(listOf(m_respelled)));
    QStringList unknown;
    for (const auto &[classId, name] : m_unknown)
        unknown.append(name);
    if (!unknown.isEmpty())
        warnings.append(
            Tr::tr("The model lacks some labelled classes, which count as missed: %1.").arg(listOf(unknown)));
    return warnings;
}

} // namespace sortie::models
