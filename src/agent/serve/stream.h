#pragma once

#include "agent/job/home.h"
#include "platform/process.h"
#include "protocol/streams.h"

#include <atomic>

namespace sortie::agent {

/// A shell or a local connection that a client reads and writes. One thread may read while another writes.
class Stream {
public:
    static Result<std::shared_ptr<Stream>> openShell(const Home &home, const protocol::OpenShell &request,
                                                     Variables variables);
    static Result<std::shared_ptr<Stream>> openPort(int port);
    static std::shared_ptr<Stream> over(Fd socket);
    ~Stream();

    protocol::StreamData read(std::string &bytes);
    Result<void> write(std::string_view bytes);
    void resize(int columns, int rows) const;
    /// Hangs up, as closing a terminal's window does, and ends a read() or write() that is waiting.
    void close();

private:
    Result<void> startOnTerminal(ProcessSpec shell, const protocol::OpenShell &request);
    Result<void> startOnPipes(ProcessSpec shell);
    bool hasExited();

    Fd m_channel; ///< A terminal's master side, or a socket.
    Fd m_errors;
    Fd m_workspaceLock;
    Fd m_environmentLock;
    bool m_outputEnded = false;
    std::atomic<pid_t> m_process = 0;
    std::optional<int> m_exitCode;
    std::atomic<bool> m_closed = false;
};

} // namespace sortie::agent
