#include "agent/monitor/notifier.h"

#include "base/phrase.h"
#include "base/units.h"
#include "net/mail.h"
#include "net/webclient.h"
#include "protocol/codec.h"

#include <algorithm>
#include <thread>

namespace sortie::agent {

using namespace protocol;

namespace {

/// Chat services read "<!channel>" and "@everyone" as commands.
std::string inertInChat(const std::string &text)
{
    std::string inert;
    for (const char c : text)
        inert += c == '&'   ? "&amp;"
                 : c == '<' ? "&lt;"
                 : c == '>' ? "&gt;"
                 : c == '@' ? "@\u200b"
                            : std::string(1, c);
    return inert;
}

Result<void> mail(const NotificationRequest &request, const NotificationDelivery &delivery,
                  const std::optional<Notification> &notification)
{
    if (!notification)
        return net::sendMail(delivery.mail, delivery.roots, {});
    std::string body = notification->text + "\n";
    for (const std::string &paragraph :
         {notification->message, notification->detail,
          notification->id.empty() ? "" : "To see more: sortie job show " + notification->id})
        body += paragraph.empty() ? "" : "\n" + paragraph + "\n";
    return net::sendMail(delivery.mail, delivery.roots,
                         net::Mail{request.recipient, notification->text, body});
}

Result<void> callWebhook(const NotificationRequest &request, const NotificationDelivery &delivery,
                         std::optional<Notification> notification)
{
    SORTIE_LET(address, WebAddress::parse(request.webhook));
    net::WebClient web(delivery.roots, {});
    web.setSilenceTimeout(std::chrono::seconds(15));
    if (!notification)
        return web.reach(net::urlOf(address));
    notification->text = notification->content =
        inertInChat(notification->text + (notification->message.empty() ? "" : ": " + notification->message));
    const std::string json = toJson(*notification);
    SORTIE_LET(response,
               web.send({"POST", net::urlOf(address), {{"content-type", "application/json"}}, {json}}));
    if (response.status / 100 != 2) // The address's path is often a secret.
        return Error{ErrorCode::Failed, phrase("%1 answered with status %2. Check the webhook's address.",
                                               address.host, response.status)};
    return {};
}

} // namespace

std::vector<Message> deliver(const NotificationRequest &request, const NotificationDelivery &delivery,
                             const std::optional<Notification> &notification)
{
    std::vector<Message> problems;
    const auto attempt = [&](const Message &what, auto send) {
        Result<void> sent = send(request, delivery, notification);
        // A real notification is worth a second try; a check or a test should answer quickly.
        if (!sent && sent.error().code == ErrorCode::Unreachable && notification &&
            !notification->id.empty()) {
            std::this_thread::sleep_for(std::chrono::seconds(3));
            sent = send(request, delivery, notification);
        }
        if (!sent)
            problems.push_back(what + " " + sent.error().message);
    };
    if (request.wantsMail() && !delivery.mail.host.empty())
        attempt(phrase("E-mail cannot be sent from %1.", delivery.machineName), mail);
    if (!request.webhook.empty())
        attempt(phrase("The webhook cannot be called from %1.", delivery.machineName), callWebhook);
    return problems;
}

void Notifier::send(const std::string &event, const std::string &headline, const Message &message,
                    const JobStatus &status)
{
    NotificationRequest request = m_request.notices;
    if (!(event == "succeeded" ? request.mailOnSuccess : request.mailOnFailure))
        request.recipient.clear();
    if (m_sent.contains(event) || (request.recipient.empty() && request.webhook.empty()))
        return;
    const double seconds = unixTime() - status.startedAt;
    const Notification notification{event,
                                    m_request.id,
                                    m_request.name,
                                    m_delivery.machineName,
                                    status.reason.name(),
                                    message.english(),
                                    status.detail,
                                    seconds,
                                    m_request.name + " " + headline + " on " + m_delivery.machineName +
                                        " after " + formatDuration(seconds).english()};
    m_sent.emplace(event, std::async(std::launch::async, [this, request, notification]() mutable {
                       for (const auto &[kind, address] :
                            {std::pair(Errand::Kind::Mail, &request.recipient),
                             std::pair(Errand::Kind::Webhook, &request.webhook)}) {
                           if (m_login && !address->empty() &&
                               m_login->ask({kind, m_request.id, {toJson(notification)}}))
                               address->clear();
                       }
                       return deliver(request, m_delivery, notification);
                   }));
}

void Notifier::reportAlert(const Alert &alert, const JobStatus &status)
{
    send(alert.kind, "needs a look", alert.message, status);
}

std::vector<Message> Notifier::reportEnd(const JobStatus &status)
{
    if (status.state != JobState::Cancelled) // Whoever cancelled it knows.
        send(nameOf(status.state), nameOf(status.state), status.message, status);
    std::vector<Message> problems;
    for (auto &[event, sending] : m_sent) {
        for (const Message &problem : sending.get()) {
            if (std::ranges::count(problems, problem) == 0)
                problems.push_back(problem);
        }
    }
    return problems;
}

} // namespace sortie::agent
