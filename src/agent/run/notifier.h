#pragma once

#include "protocol/job.h"

#include <future>

namespace sortie::agent {

/// Sends by mail and webhook, as `request` asks, and returns a sentence for each that failed.
/// With no notice it only connects and signs in.
std::vector<std::string> deliver(const protocol::NoticeRequest &request,
                                 const protocol::NoticeDelivery &delivery,
                                 const std::optional<protocol::Notice> &notice);

/// Tells those whom a job names of its alarms and its end, whether or not a client is connected.
class Notifier {
public:
    Notifier(const protocol::JobRequest &request, protocol::NoticeDelivery delivery)
        : m_request(request), m_delivery(std::move(delivery))
    {
    }

    /// Returns at once. Each kind of alarm is sent once in a job.
    void reportAlarm(const protocol::Alarm &alarm, const protocol::JobStatus &status);
    /// Waits for all notices, and returns what went wrong with them.
    std::vector<std::string> reportEnd(const protocol::JobStatus &status);

private:
    void send(const std::string &event, const std::string &headline, const std::string &message,
              const protocol::JobStatus &status);

    const protocol::JobRequest &m_request;
    protocol::NoticeDelivery m_delivery;
    std::map<std::string, std::future<std::vector<std::string>>> m_sent;
};

} // namespace sortie::agent
