#pragma once

#include "accounts/notifications.h"
#include "jobs/context.h"

namespace sortie::core {

/// Has the machine sign in to the mail server and reach the webhook, sending nothing. Returns what failed.
Result<QStringList> checkNotifications(jobs::Context &context, const protocol::NotificationRequest &request,
                                       const QString &target, const std::stop_token &stop);

/// Has the machine send a notification to the recipient and webhook of the saved settings.
Result<void> sendTestNotification(jobs::Context &context, const QString &target, const std::stop_token &stop);

} // namespace sortie::core
