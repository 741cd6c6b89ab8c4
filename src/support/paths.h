#pragma once

#include "base/result.h"

#include <QString>

/// Where Sortie keeps things: the XDG folders, or one folder below SORTIE_HOME. Each is made when asked for.
namespace sortie::paths {

QString config();
QString data();
QString cache();

/// For `QSettings(paths::settingsFile(), QSettings::IniFormat)`.
QString settingsFile();

/// Another of Sortie's programs: beside this one, or in SORTIE_BIN_DIR.
QString program(const QString &name);

/// The path as people write it, with "~" for the home folder.
QString abbreviated(const QString &path);
/// The reverse of abbreviated().
QString expanded(const QString &path);

/// Copies a compiled-in folder, such as ":/templates/shapes", to disk. Files that are there already are kept.
Result<void> unpackResources(const QString &resourceFolder, const QString &destination);

} // namespace sortie::paths
