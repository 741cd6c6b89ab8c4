#include "accounts/notifications.h"
#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "jobs/notificationcheck.h"
#include "support/text.h"

namespace sortie::cli {
namespace {

Result<void> set(const Arguments &arguments)
{
    core::NotificationSettings settings = core::NotificationSettings::load();
    protocol::MailServer &mail = settings.mail;
    for (const auto &[option, value] : {std::pair{"server", &mail.host},
                                        {"security", &mail.security},
                                        {"user", &mail.user},
                                        {"from", &mail.from}})
        *value = arguments.value(option, toQt(*value)).toStdString();
    SORTIE_LET(port, arguments.integer("port", mail.port, 1, 65535));
    mail.port = port;
    settings.recipient = arguments.value("to", settings.recipient);
    settings.webhook = arguments.value("webhook", settings.webhook);
    return settings.save(arguments.value("user").isEmpty()
                             ? std::nullopt
                             : readAnswer(Tr::tr("Password for the mail server"), false));
}

Result<void> test(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    SORTIE_TRY(core::sendTestNotification(*context, arguments.value("on", jobs::localTarget), {}));
    printNote(Tr::tr("The test notification was sent."));
    return {};
}

const Registration registration{
    {"notices set",
     {},
     Tr::tr("Say how, and to whom, notifications of jobs are sent"),
     {{"server", "HOST", Tr::tr("The SMTP server")},
      {"port", "N", Tr::tr("Its port; 587 at first")},
      {"security", "KIND", Tr::tr("starttls, tls or none")},
      {"user", "NAME", Tr::tr("Sign in as this user; the password is read from standard input")},
      {"from", "ADDRESS", Tr::tr("The sender")},
      {"to", "ADDRESS", Tr::tr("The recipient, for specs that name none")},
      {"webhook", "URL", Tr::tr("The webhook, for specs that name none")}},
     set},
    {"notices test",
     {},
     Tr::tr("Send a test notification"),
     {{"on", "TARGET", Tr::tr("From this machine instead of this computer")}},
     test},
};

} // namespace
} // namespace sortie::cli
