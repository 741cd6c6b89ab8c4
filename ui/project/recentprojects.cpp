#include "project/recentprojects.h"

#include "support/paths.h"
#include "support/settings.h"

#include <QFileInfo>
#include <QSettings>

namespace sortie::ui {
namespace {

constexpr const char *settingName = "project/recent";
constexpr qsizetype mostKept = 8;

void store(const QStringList &specPaths)
{
    logIfFailed(saveSettings({{settingName, specPaths.mid(0, mostKept)}}));
}

} // namespace

QStringList recentProjects()
{
    return QSettings(paths::settingsFile(), QSettings::IniFormat).value(settingName).toStringList();
}

void addRecentProject(const QString &specPath)
{
    QStringList recent = recentProjects();
    recent.removeAll(specPath);
    store(QStringList(specPath) + recent);
}

void removeRecentProject(const QString &specPath)
{
    QStringList recent = recentProjects();
    if (recent.removeAll(specPath) > 0)
        store(recent);
}

void clearRecentProjects()
{
    store({});
}

QStringList missingRecentProjects()
{
    QStringList recent = recentProjects();
    recent.removeIf([](const QString &path) { return QFileInfo::exists(path); });
    return recent;
}

} // namespace sortie::ui
