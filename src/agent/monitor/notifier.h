#pragma once

#include "agent/job/loginnode.h"
#include "protocol/job.h"

#include <future>

namespace sortie::agent {

/// Sends by mail and webhook, as `request` asks, and returns a sentence for each that failed.
/// With no notification it only connects and signs in.
std::vector<Message> deliver(const protocol::NotificationRequest &request,
                             const protocol::NotificationDelivery &delivery,
                             const std::optional<protocol::Notification> &notification);

/// Tells those whom a job names of its alerts and its end, whether or not a client is connected.
class Notifier {
public:
    /// An attendant on `login` is asked first.
    Notifier(const protocol::JobRequest &request, protocol::NotificationDelivery delivery,
             std::optional<LoginNode> login = {})
        : m_request(request), m_delivery(std::move(delivery)), m_login(std::move(login))
    {
    }

    /// Returns at once. Each kind of alert is sent once in a job.
    void reportAlert(const protocol::Alert &alert, const protocol::JobStatus &status);
    /// Waits for all notifications, and returns what went wrong with them.
    std::vector<Message> reportEnd(const protocol::JobStatus &status);

private:
    void send(const std::string &event, const std::string &headline, const Message &message,
              const protocol::JobStatus &status);

    const protocol::JobRequest &m_request;
    protocol::NotificationDelivery m_delivery;
    std::optional<LoginNode> m_login;
    std::map<std::string, std::future<std::vector<Message>>> m_sent;
};

} // namespace sortie::agent
