#pragma once

#include "base/result.h"
#include "protocol/messages.h"

#include <QStringList>

namespace sortie::core {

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

} // namespace sortie::core
