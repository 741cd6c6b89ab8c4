#include "platform/qt/desktop.h"

#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QDBusReply>

namespace sortie {

static bool hasSessionBus()
{
    return qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS");
}

bool isKeychainLocked()
{
    QDBusMessage question =
        QDBusMessage::createMethodCall("org.freedesktop.secrets", "/org/freedesktop/secrets/aliases/default",
                                       "org.freedesktop.DBus.Properties", "Get");
    question.setArguments({"org.freedesktop.Secret.Collection", "Locked"});
    const QDBusReply<QVariant> answer = QDBusConnection::sessionBus().call(question, QDBus::Block, 5000);
    return answer.isValid() && answer.value().toBool();
}

void notifyDesktop(const QString &summary, const QString &body)
{
    if (!hasSessionBus())
        return;
    const QString service = "org.freedesktop.Notifications";
    QDBusMessage call =
        QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    // The body may hold markup, and the summary may not.
    call << "Sortie" << 0U << "sortie" << summary << body.toHtmlEscaped() << QStringList() << QVariantMap()
         << -1;
    QDBusConnection::sessionBus().send(call);
}

void ifDesktopPrefersDark(const std::function<void()> &then)
{
    if (!hasSessionBus())
        return;
    QDBusMessage question =
        QDBusMessage::createMethodCall("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
                                       "org.freedesktop.portal.Settings", "Read");
    question << "org.freedesktop.appearance" << "color-scheme";
    auto *watcher = new QDBusPendingCallWatcher(QDBusConnection::sessionBus().asyncCall(question));
    QObject::connect(watcher, &QDBusPendingCallWatcher::finished, [watcher, then] {
        constexpr uint prefersDark = 1;
        const QDBusPendingReply<QDBusVariant> reply = *watcher;
        if (!reply.isError() &&
            reply.value().variant().value<QDBusVariant>().variant().toUInt() == prefersDark)
            then();
        watcher->deleteLater();
    });
}

} // namespace sortie
