#pragma once

#include "link/pipe.h"
#include "protocol/codec.h"
#include "protocol/frame.h"

#include <QString>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace sortie::link {

template <typename Reply>
struct Answer {
    Reply reply;
    std::string body;
};

/// Requests to one agent. Any number of threads may call at once; each waits only for its own answer.
class AgentLink {
public:
    /// A request whose answer has not been collected. Sending several before collecting hides the round
    /// trips.
    using Ticket = std::shared_ptr<std::optional<protocol::Frame>>;

    /// `pipe` has been through startAgent().
    AgentLink(std::unique_ptr<Pipe> pipe, Message machineName);
    ~AgentLink();

    [[nodiscard]] bool isOpen() const;
    [[nodiscard]] const Message &machineName() const { return m_machineName; }

    template <typename Request>
    Ticket send(const Request &request, std::string body = {})
    {
        return sendFrame({0, Request::kind, protocol::toJson(request), std::move(body)});
    }

    /// Fails with the agent's own error, with Disconnected, or with Cancelled.
    template <typename Request>
    Result<Answer<typename Request::Reply>> collect(const Ticket &ticket, const std::stop_token &stop)
    {
        SORTIE_LET(frame, awaitFrame(ticket, stop));
        SORTIE_LET(reply, protocol::fromJson<typename Request::Reply>(frame.header));
        return Answer<typename Request::Reply>{std::move(reply), std::move(frame.body)};
    }

    template <typename Request>
    Result<Answer<typename Request::Reply>> call(const Request &request, const std::stop_token &stop,
                                                 std::string body = {})
    {
        return collect<Request>(send(request, std::move(body)), stop);
    }

private:
    Ticket sendFrame(protocol::Frame frame);
    Result<protocol::Frame> awaitFrame(const Ticket &ticket, const std::stop_token &stop);
    void readAnswers();

    std::unique_ptr<Pipe> m_pipe;
    Message m_machineName;
    std::mutex m_writing;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::map<std::uint32_t, Ticket> m_waiting;
    std::uint32_t m_lastId = 0;
    bool m_open = true;
    std::thread m_reader;
};

} // namespace sortie::link
