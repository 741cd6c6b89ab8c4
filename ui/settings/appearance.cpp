#include "settings/appearance.h"

#include "platform/qt/desktop.h"
#include "support/paths.h"
#include "support/settings.h"

#include <QSettings>

namespace sortie::ui {

static const QString key = QStringLiteral("appearance/theme");
static const QStringList modeNames{"system", "light", "dark"};

theme::Mode savedThemeMode()
{
    const QString name = QSettings(paths::settingsFile(), QSettings::IniFormat).value(key).toString();
    return theme::Mode(std::max<qsizetype>(0, modeNames.indexOf(name)));
}

void saveThemeMode(theme::Mode mode)
{
    logIfFailed(saveSettings({{key, modeNames.at(int(mode))}}));
}

void applySavedTheme()
{
    theme::apply(savedThemeMode());
    if (savedThemeMode() == theme::Mode::System)
        ifDesktopPrefersDark([] {
            if (savedThemeMode() == theme::Mode::System)
                theme::apply(theme::Mode::Dark);
        });
}

} // namespace sortie::ui
