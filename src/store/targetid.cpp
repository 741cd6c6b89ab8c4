#include "store/targetid.h"

#include <QStringList>

namespace sortie {

/// In the order of TargetKind.
static const QStringList &kindNames()
{
    static const QStringList names{"local", "host", "group", "slurm", "kubernetes", "machine", "cloud"};
    return names;
}

QString nameOfTargetKind(TargetKind kind)
{
    return kindNames().at(int(kind));
}

std::optional<TargetKind> targetKindNamed(const QString &name)
{
    const qsizetype index = kindNames().indexOf(name);
    return index < 0 ? std::nullopt : std::optional(TargetKind(index));
}

} // namespace sortie
