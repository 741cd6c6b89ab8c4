#pragma once

#include "protocol/codec.h"
#include "protocol/frame.h"
#include "protocol/messages.h"

#include <concepts>
#include <functional>
#include <map>
#include <mutex>

namespace sortie::agent {

/// A request's bulk bytes, and the place for the reply's.
struct Bodies {
    std::string request;
    std::string reply;
};

enum class Order {
    InTurn,     ///< Handled before the next request is read, which keeps uploads in order and memory bounded.
    Concurrent, ///< On a thread of its own, for requests that wait.
};

/// Answers requests from standard input on standard output.
class Server {
public:
    /// `handler` is `Result<Request::Reply>(const Request &, Bodies &)`. For a reply of Done, it gives a
    /// Result<void>.
    template <typename Request, Order order = Order::Concurrent, typename Handler>
    void on(Handler handler)
    {
        const auto answer = [handler](const std::string &header, Bodies &bodies) -> Result<std::string> {
            SORTIE_LET(request, protocol::fromJson<Request>(header));
            if constexpr (std::same_as<typename Request::Reply, protocol::Done>) {
                SORTIE_TRY(handler(request, bodies));
                return protocol::toJson(protocol::Done{});
            } else {
                SORTIE_LET(reply, Result<typename Request::Reply>(handler(request, bodies)));
                return protocol::toJson(reply);
            }
        };
        m_routes[Request::kind] = {order, answer};
    }

    /// `observer` gets a request's kind, with 1 before it is handled and -1 after.
    void observe(std::function<void(std::string_view, int)> observer) { m_observer = std::move(observer); }

    /// Ends the process once the client has gone. Jobs are processes of their own, and go on.
    [[noreturn]] void run();

private:
    struct Route {
        Order order = Order::InTurn;
        std::function<Result<std::string>(const std::string &, Bodies &)> answer;
    };

    void handle(const Route &route, protocol::Frame request);
    void send(const protocol::Frame &frame);

    std::map<std::string, Route> m_routes;
    std::function<void(std::string_view, int)> m_observer = [](std::string_view, int) {};
    std::mutex m_writing;
};

} // namespace sortie::agent
