#pragma once

#include <QStringList>

namespace sortie::ui {

/// The paths of the specs that were opened last, newest first.
QStringList recentProjects();
void addRecentProject(const QString &specPath);
void removeRecentProject(const QString &specPath);
void clearRecentProjects();
/// Those whose file is not there just now. It may wait for a disk.
QStringList missingRecentProjects();

} // namespace sortie::ui
