#pragma once

#include "jobs/context.h"

namespace sortie::app {

struct NoticeSettings {
    bool onDesktop = true;
    protocol::MailServer mail; ///< Without its password, which is in the keychain.
    /// For jobs whose spec names none.
    QString recipient;
    QString webhook;

    static NoticeSettings load();
    /// Checks them first. A password that is given replaces the kept one.
    Result<void> save(const std::optional<QString> &password) const;
};

/// What a job's agent needs in order to send the notices that it asks for. `problems` gains what stands in
/// the way.
protocol::NoticeDelivery deliveryFor(const protocol::NoticeRequest &request, const QString &target,
                                     QStringList &problems);

/// Has the machine sign in to the mail server and reach the webhook, sending nothing. Returns what failed.
Result<QStringList> checkNotices(jobs::Context &context, const protocol::NoticeRequest &request,
                                 const QString &target, const std::stop_token &stop);

/// Has the machine send a notice to the recipient and webhook of the saved settings.
Result<void> sendTestNotice(jobs::Context &context, const QString &target, const std::stop_token &stop);

} // namespace sortie::app
