#pragma once

#include "jobs/context.h"

namespace sortie::app {

struct NotificationSettings {
    bool onDesktop = true;
    protocol::MailServer mail; ///< Without its password, which is in the keychain.
    /// For jobs whose spec names none.
    QString recipient;
    QString webhook;

    static NotificationSettings load();
    /// Checks them first. A password that is given replaces the kept one.
    Result<void> save(const std::optional<QString> &password) const;
};

/// What a job's agent needs in order to send the notifications that it asks for. `problems` gains what stands
/// in the way.
protocol::NotificationDelivery deliveryFor(const protocol::NotificationRequest &request,
                                           const QString &target, QStringList &problems);

/// Has the machine sign in to the mail server and reach the webhook, sending nothing. Returns what failed.
Result<QStringList> checkNotifications(jobs::Context &context, const protocol::NotificationRequest &request,
                                       const QString &target, const std::stop_token &stop);

/// Has the machine send a notification to the recipient and webhook of the saved settings.
Result<void> sendTestNotification(jobs::Context &context, const QString &target, const std::stop_token &stop);

} // namespace sortie::app
