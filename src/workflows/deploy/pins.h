#pragma once

#include "protocol/service.h"

#include <QString>

/// Environment files that ask for the packages that a version was trained with.
///
/// Python packages get their exact versions. Native libraries and whatever belongs to one device are left to
/// the installer, since they differ between the CPU and the CUDA build. What the original file names and the
/// version lacks is kept as it is written.
namespace sortie::core {

enum class Build { Cpu, Cuda };

QString pinnedCondaFile(const QString &original, const protocol::Origin &origin, Build build);
QString pinnedPipFile(const QString &original, const protocol::Origin &origin, Build build);
/// For PIP_CONSTRAINT, in either build.
QString pipConstraints(const protocol::Origin &origin);

} // namespace sortie::core
