#include "models/truthmapper.h"

#include "models/outlines.h"
#include "support/text.h"

namespace sortie::models {

using detection::Task;

static QString keyOf(const QString &name)
{
    return name.toLower().replace('_', ' ');
}

TruthMapper::TruthMapper(detection::ModelInfo model)
    : m_model(std::move(model)), m_classCount(int(m_model.names.size()))
{
    for (int i = m_classCount - 1; i >= m_model.firstClass; --i)
        m_numbers.insert(keyOf(toQt(m_model.nameOf(i))), i);
}

int TruthMapper::byName(const QString &name) const
{
    return m_numbers.value(keyOf(name), -1);
}

int TruthMapper::byNumber(const ClassList &classes, int classId) const
{
    // torchvision trains on COCO's own ids; the other trainers count the categories from 0.
    return m_model.firstClass == 0 ? classId : classes.cocoIds.value(classId, classId + m_model.firstClass);
}

const QList<int> &TruthMapper::mappingOf(const std::shared_ptr<const ClassList> &classes)
{
    const auto [entry, isNew] = m_mappings.try_emplace(classes);
    QList<int> &mapping = entry->second;
    if (!isNew)
        return mapping;
    bool numbersAgree = true;
    for (int i = 0; i < classes->names.size(); ++i) {
        mapping.append(byName(classes->names[i]));
        numbersAgree = numbersAgree && (mapping[i] < 0 || mapping[i] == byNumber(*classes, i));
    }
    if (!mapping.isEmpty() && mapping.count(-1) == mapping.size() && !m_model.namesAreGuessed)
        m_namesDiffer = true;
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
        }
    }
    return mapping;
}

bool TruthMapper::hasTruth(const Picture &picture) const
{
    return m_model.task == Task::Classify ? byName(picture.folder().section('/', -1)) >= 0
                                          : bool(picture.truth);
}

Targets TruthMapper::targetsOf(const Picture &picture, QSize size, bool withMasks)
{
    if (!hasTruth(picture))
        return {};
    if (m_model.task == Task::Classify)
        return {{byName(picture.folder().section('/', -1))}};

    const ClassList &classes = *picture.truth->classes;
    const QList<int> &mapping = mappingOf(picture.truth->classes);
    const auto width = float(size.width());
    const auto height = float(size.height());
    Targets targets;
    for (const Label &label : picture.truth->labels) {
        const detection::Box &box = label.box;
        Target &target =
            targets.emplace_back(Target{mapping.value(label.classId, byNumber(classes, label.classId)),
                                        {box.x1 * width, box.y1 * height, box.x2 * width, box.y2 * height},
                                        label.isCrowd});
        if (withMasks)
            target.mask = label.outlines.isEmpty() ? label.mask : fillOutlines(label.outlines, size);
        if (target.classId >= m_classCount)
            m_unknown.try_emplace(target.classId, toQt(m_model.nameOf(target.classId)));
    }
    return targets;
}

QStringList TruthMapper::warnings() const
{
    constexpr qsizetype mostNamed = 8;
    QStringList warnings;
    if (m_namesDiffer)
        warnings.append(
            Tr::tr("The model and the labels share no class name, so their classes were paired by number."));
    QStringList unknown;
    for (const auto &[classId, name] : m_unknown)
        unknown.append(name);
    if (unknown.size() > mostNamed)
        unknown = unknown.first(mostNamed) << Tr::tr("%1 more").arg(unknown.size() - mostNamed);
    if (!unknown.isEmpty())
        warnings.append(Tr::tr("The model lacks some labelled classes, which count as missed: %1.")
                            .arg(unknown.join(", ")));
    return warnings;
}

} // namespace sortie::models
