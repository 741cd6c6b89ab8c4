#include "agent/serve/server.h"

#include "base/log.h"
#include "base/phrase.h"
#include "platform/fd.h"
#include "protocol/messages.h"
#include "protocol/packing.h"

#include <thread>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

void Server::send(const Frame &frame)
{
    const std::scoped_lock lock(m_writing);
    Result<void> sent = writeFrame(STDOUT_FILENO, frame);
    if (!sent && sent.error().code == ErrorCode::TooLarge)
        sent = writeFrame(STDOUT_FILENO, {frame.id, failureKind, toJson(Failure{sent.error()})});
    if (!sent)
        std::_Exit(0);
}

void Server::handle(const Route &route, Frame request)
{
    Bodies bodies{std::move(request.body)};
    m_observer(request.kind, 1);
    const Result<std::string> reply = route.answer(request.header, bodies);
    m_observer(request.kind, -1);
    if (!reply)
        return send({request.id, failureKind, toJson(Failure{reply.error()})});
    Frame answer{request.id, replyKind, *reply};
    answer.body = std::move(bodies.reply);
    packReply(answer);
    send(answer);
}

void Server::run()
{
    debugIfFailed(writeAll(STDOUT_FILENO, std::string(greeting) + std::to_string(protocolVersion) + "\n",
                           "the greeting"));
    std::thread([this] {
        for (;;) {
            std::this_thread::sleep_for(std::chrono::seconds(heartbeatSeconds));
            send({0, heartbeatKind});
        }
    }).detach();

    while (Result<Frame> request = readFrame(STDIN_FILENO)) {
        const auto route = m_routes.find(request->kind);
        if (route == m_routes.end())
            send(
                {request->id, failureKind,
                 toJson(Failure{{ErrorCode::Unsupported, phrase("The agent does not know this request.")}})});
        else if (route->second.order == Order::InTurn)
            handle(route->second, std::move(*request));
        else
            std::thread(&Server::handle, this, std::cref(route->second), std::move(*request)).detach();
    }
    std::_Exit(0);
}

} // namespace sortie::agent
