#pragma once

#include "base/result.h"

namespace sortie::protocol {

/// Who is to hear of a job. An empty recipient or webhook hears nothing.
struct NotificationRequest {
    std::string recipient;
    bool mailOnSuccess = true;
    bool mailOnFailure = true; ///< And on alerts.
    std::string webhook;

    [[nodiscard]] bool wantsMail() const { return !recipient.empty() && (mailOnSuccess || mailOnFailure); }
};

struct MailServer {
    std::string host;
    int port = 587;
    std::string security = "starttls"; ///< Or "tls", or "none".
    std::string user;
    std::string password;
    std::string from;
};

/// What an agent needs for sending notifications. It holds a password, so it is never written to a file.
struct NotificationDelivery {
    MailServer mail;
    std::string roots; ///< The client's root certificates, for a machine that has none.
    std::string machineName;
};

/// The body of a webhook request.
struct Notification {
    std::string event; ///< "succeeded", "failed", "test", or the kind of an alert.
    std::string id;
    std::string name;
    std::string target;
    std::string reason;
    std::string message;
    std::string detail;
    double seconds = 0;
    std::string text;    ///< One line, for Slack and the like.
    std::string content; ///< The same, for Discord.
};

/// Accepts only plain addresses, separated by commas, which can be put in a header or an SMTP command as they
/// are.
Result<void> checkMailAddresses(std::string_view list);

struct WebAddress {
    bool encrypted = false;
    std::string account; ///< "user:password", if the address has them.
    std::string authority;
    std::string host;
    int port = 0;
    std::string path;

    static Result<WebAddress> parse(std::string_view url);
};

} // namespace sortie::protocol
