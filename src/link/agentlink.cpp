#include "link/agentlink.h"

#include "protocol/messages.h"
#include "protocol/packing.h"
#include "support/logging.h"
#include "support/text.h"

namespace sortie::link {

using protocol::Frame;

AgentLink::AgentLink(std::unique_ptr<Pipe> pipe, Message machineName)
    : m_pipe(std::move(pipe)), m_machineName(std::move(machineName))
{
    // A network that is gone sends no error. Missed heartbeats make the read fail instead.
    m_pipe->setTimeout(std::chrono::seconds(4 * protocol::heartbeatSeconds));
    m_reader = std::thread(&AgentLink::readAnswers, this);
}

AgentLink::~AgentLink()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_open = false; // So that the reader does not take this for a loss.
    }
    m_pipe->close();
    m_reader.join();
}

bool AgentLink::isOpen() const
{
    const std::scoped_lock lock(m_mutex);
    return m_open;
}

AgentLink::Ticket AgentLink::sendFrame(Frame frame)
{
    qCDebug(linkLog, "Request: %s %s", frame.kind.c_str(), m_machineName.english().c_str());
    Ticket ticket = std::make_shared<std::optional<Frame>>();
    {
        const std::scoped_lock lock(m_mutex);
        frame.id = ++m_lastId;
        m_waiting.emplace(frame.id, ticket);
    }
    const std::scoped_lock writing(m_writing);
    // Any other failure also ends the reader, which then tells everyone who waits.
    if (const auto sent = writeFrame(std::bind_front(&Pipe::write, m_pipe.get()), frame);
        !sent && sent.error().code == ErrorCode::TooLarge)
        *ticket = Frame{frame.id, protocol::failureKind, toJson(protocol::Failure{sent.error()})};
    return ticket;
}

Result<Frame> AgentLink::awaitFrame(const Ticket &ticket, const std::stop_token &stop)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, stop, [&] { return ticket->has_value() || !m_open; });
    if (stop.stop_requested())
        return cancelledError();
    if (!ticket->has_value())
        return makeError(ErrorCode::Disconnected,
                         Tr::tr("The connection to %1 was lost.").arg(m_machineName));
    Frame frame = std::move(**ticket);
    lock.unlock();
    SORTIE_TRY(protocol::unpackReply(frame));
    if (frame.kind != protocol::failureKind)
        return frame;
    SORTIE_LET(failure, protocol::fromJson<protocol::Failure>(frame.header));
    qCDebug(linkLog, "A request failed: %s", failure.error.message.english().c_str());
    return makeError(failure.error.code, Tr::tr("On %1: %2").arg(m_machineName, failure.error.message),
                     toQt(failure.error.detail));
}

void AgentLink::readAnswers()
{
    while (Result<Frame> frame = protocol::readFrame(std::bind_front(&Pipe::read, m_pipe.get()))) {
        const std::scoped_lock lock(m_mutex);
        if (auto waiting = m_waiting.extract(frame->id)) {
            *waiting.mapped() = std::move(*frame);
            m_changed.notify_all();
        }
    }
    m_pipe->close(); // Frees a writer that is stuck on a dead link.
    const std::scoped_lock lock(m_mutex);
    if (std::exchange(m_open, false))
        qCInfo(linkLog, "The connection to %s was lost.", m_machineName.english().c_str());
    m_changed.notify_all();
}

} // namespace sortie::link
