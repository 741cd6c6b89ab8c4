#include "accounts/notifications.h"

#include "platform/certificates.h"
#include "protocol/logmask.h"
#include "secrets/keychain.h"
#include "store/targetid.h"
#include "support/paths.h"
#include "support/settings.h"
#include "support/text.h"

#include <QSettings>

namespace sortie::core {

using namespace protocol;

namespace {

/// The server is part of it, so that a password never goes to a server that it was not typed for.
QString passwordKey(const MailServer &server)
{
    return "smtp-password/" + toQt(server.user + "@" + server.host);
}

Result<void> check(const NotificationSettings &settings)
{
    const MailServer &mail = settings.mail;
    hideWebhookFromLog(settings.webhook.toStdString());
    hideFromLog(mail.user);
    if (!settings.recipient.isEmpty())
        SORTIE_TRY(checkMailAddresses(settings.recipient.toStdString()));
    if (!settings.webhook.isEmpty())
        SORTIE_TRY(WebAddress::parse(settings.webhook.toStdString()));
    if (mail.host.empty())
        return {};
    if (mail.security != "starttls" && mail.security != "tls" && mail.security != "none")
        return makeError(ErrorCode::BadInput, Tr::tr("Set the encryption to starttls, tls or none."));
    if (mail.security == "none" && !mail.user.empty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "Sortie sends no password in the clear. Choose STARTTLS or TLS, or leave the user name out."));
    if (mail.from.empty() || mail.from.find(',') != std::string::npos)
        return makeError(ErrorCode::BadInput, Tr::tr("Give the one address that the mail is sent from."));
    return checkMailAddresses(mail.from);
}

} // namespace

NotificationSettings NotificationSettings::load()
{
    QSettings file(paths::settingsFile(), QSettings::IniFormat);
    file.beginGroup("notices");
    const auto text = [&](const char *key, const QString &fallback = {}) {
        return file.value(key, fallback).toString().toStdString();
    };
    hideWebhookFromLog(text("webhook"));
    hideFromLog(text("user"));
    return {file.value("desktop", true).toBool(),
            {text("server"),
             file.value("port", 587).toInt(),
             text("security", "starttls"),
             text("user"),
             {},
             text("from")},
            toQt(text("recipient")),
            toQt(text("webhook"))};
}

Result<void> NotificationSettings::save(const std::optional<QString> &password) const
{
    SORTIE_TRY(check(*this));
    if (password)
        SORTIE_TRY(secrets::write(passwordKey(mail), *password));
    return saveSettings({{"notices/desktop", onDesktop},
                         {"notices/server", toQt(mail.host)},
                         {"notices/port", mail.port},
                         {"notices/security", toQt(mail.security)},
                         {"notices/user", toQt(mail.user)},
                         {"notices/from", toQt(mail.from)},
                         {"notices/recipient", recipient},
                         {"notices/webhook", webhook}});
}

NotificationDelivery deliveryFor(const NotificationRequest &request, const QString &target,
                                 QStringList &problems)
{
    hideWebhookFromLog(request.webhook);
    NotificationDelivery delivery{
        .machineName = (target == jobs::localTarget ? QSysInfo::machineHostName() : target).toStdString()};
    if (request.wantsMail() || !request.webhook.empty())
        delivery.roots = systemCertificates();
    if (!request.wantsMail())
        return delivery;

    MailServer server = NotificationSettings::load().mail;
    const QString unsent = Tr::tr("No e-mail will be sent to %1.").arg(toQt(request.recipient)) + ' ';
    const std::optional<QString> password =
        server.user.empty() ? QString() : secrets::read(passwordKey(server));
    if (const Result<void> valid = checkMailAddresses(request.recipient); !valid) {
        problems.append(unsent + valid.error().message);
    } else if (server.host.empty()) {
        problems.append(unsent + Tr::tr("Name a mail server in Settings, or with \"sortie notices set\"."));
    } else if (!password) {
        problems.append(
            unsent +
            Tr::tr("The keychain is locked, or has no password for the mail server: enter it in Settings."));
    } else {
        server.password = password->toStdString();
        delivery.mail = server;
    }
    return delivery;
}

} // namespace sortie::core
