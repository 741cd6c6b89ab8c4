#include "link/ssh/channelpipe.h"

#include "base/units.h"
#include "platform/process.h"
#include "platform/socket.h"

#include <array>
#include <mutex>
#include <thread>

namespace sortie::link {

namespace {

class ChannelPipe : public Pipe {
public:
    ChannelPipe(std::unique_ptr<SshSession> session, ssh_channel channel, SocketPair sockets)
        : Pipe(std::move(sockets.near)), m_session(std::move(session)), m_channel(channel),
          m_far(std::move(sockets.far)), m_pump(&ChannelPipe::pump, this)
    {
    }

    ~ChannelPipe() override
    {
        close();
        m_pump.join();
    }

    [[nodiscard]] std::string errorOutput() const override
    {
        const std::scoped_lock lock(m_mutex);
        return m_errors;
    }

private:
    static constexpr std::uint32_t window = 16 * mebibyte;

    void pump()
    {
        ssh_set_blocking(m_session->get(), 0);
        while (receive() && waitAndSend()) {
        }
        receiveErrors();
        shutDown(m_far);
    }

    int readChannel(bool errors)
    {
        return ssh_channel_read_nonblocking(m_channel, m_buffer.data(), m_buffer.size(), errors ? 1 : 0);
    }

    void receiveErrors()
    {
        for (int count = readChannel(true); count > 0; count = readChannel(true))
            keepErrors(m_buffer.data(), count);
    }

    void keepErrors(const char *bytes, int count)
    {
        const std::scoped_lock lock(m_mutex);
        if (count > 0 && m_errors.size() < 64 * kibibyte)
            m_errors.append(bytes, count);
    }

    /// libssh lets the server send about a megabyte in a round trip, unless a read asks for more. A read of
    /// standard error does that, and leaves the memory untouched.
    void widenWindow()
    {
        m_receivedSinceWidening = 0;
        keepErrors(m_wideBuffer->data(),
                   ssh_channel_read_timeout(m_channel, m_wideBuffer->data(), window, 1, 0));
    }

    /// Any call into libssh may buffer data, so this is the last one before waiting on the socket.
    bool receive()
    {
        receiveErrors();
        for (;;) {
            if (m_receivedSinceWidening >= window / 16)
                widenWindow();
            const int count = readChannel(false);
            if (count == 0 || count == SSH_AGAIN)
                return ssh_channel_is_eof(m_channel) == 0 && ssh_channel_is_open(m_channel) != 0;
            if (count < 0 || !writeAll(m_far.get(), {m_buffer.data(), std::size_t(count)}, "to the pipe"))
                return false;
            m_receivedSinceWidening += count;
        }
    }

    bool waitAndSend()
    {
        // Taking no more than the far side has room for, and only once the last has left, keeps buffers
        // small.
        const bool flushing = (ssh_get_poll_flags(m_session->get()) & SSH_WRITE_PENDING) != 0;
        const std::size_t room =
            flushing ? 0 : std::min<std::size_t>(ssh_channel_window_size(m_channel), m_buffer.size());
        SocketWait server{m_session->socket(), true, flushing};
        SocketWait client{m_far.get(), room > 0};
        if (!waitForEither(server, client) || client.hasEnded || ssh_is_connected(m_session->get()) == 0)
            return false;
        if (!client.isReadable)
            return true;
        const int count = int(readAvailable(m_far.get(), m_buffer.data(), room));
        return count > 0 && ssh_channel_write(m_channel, m_buffer.data(), std::uint32_t(count)) == count;
    }

    std::unique_ptr<SshSession> m_session;
    ssh_channel m_channel; ///< Freed with the session.
    Fd m_far;
    std::array<char, 128 * kibibyte> m_buffer{};
    std::unique_ptr<std::array<char, window>> m_wideBuffer =
        std::make_unique_for_overwrite<std::array<char, window>>();
    std::uint32_t m_receivedSinceWidening = window;
    mutable std::mutex m_mutex;
    std::string m_errors;
    std::thread m_pump;
};

} // namespace

Result<std::unique_ptr<Pipe>> makeChannelPipe(std::unique_ptr<SshSession> session, ssh_channel channel)
{
    SORTIE_LET(sockets, makeSocketPair());
    return std::unique_ptr<Pipe>(new ChannelPipe(std::move(session), channel, std::move(sockets)));
}

} // namespace sortie::link
