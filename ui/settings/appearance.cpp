#include "settings/appearance.h"

#include "support/paths.h"
#include "support/settings.h"
#include "theme/apply.h"

#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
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

/// Qt 6.4 does not read this preference itself.
static void followDesktopPortal()
{
    QDBusMessage question =
        QDBusMessage::createMethodCall("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
                                       "org.freedesktop.portal.Settings", "Read");
    question << "org.freedesktop.appearance" << "color-scheme";
    auto *watcher = new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(question));
    QObject::connect(watcher, &QDBusPendingCallWatcher::finished, [watcher] {
        constexpr uint prefersDark = 1;
        const QDBusPendingReply<QDBusVariant> reply = *watcher;
        if (!reply.isError() && savedThemeMode() == theme::Mode::System &&
            reply.value().variant().value<QDBusVariant>().variant().toUInt() == prefersDark)
            theme::apply(theme::Mode::Dark);
        watcher->deleteLater();
    });
}

void applySavedTheme()
{
    theme::apply(savedThemeMode());
    if (savedThemeMode() == theme::Mode::System && qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS"))
        followDesktopPortal();
}

} // namespace sortie::ui
