#pragma once

#include <QStringList>

namespace sortie::ui {

/// The paths of the specs that were opened last, newest first.
QStringList recentProjects();
void addRecentProject(const QString &specPath);
void removeRecentProject(const QString &specPath);

} // namespace sortie::ui
