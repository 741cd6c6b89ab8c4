#pragma once

#include <QStringList>

namespace sortie::spec {

/// The models in the GPU table, in its order.
const QStringList &gpuNames();
/// The table's spelling of a name or alias, whatever its case, spacing or brand prefix; empty if unknown.
QString knownGpuName(const QString &name);
/// Of a name in gpuNames().
double gpuVramGb(const QString &name);

} // namespace sortie::spec
