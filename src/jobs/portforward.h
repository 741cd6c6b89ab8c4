#pragma once

#include "jobs/context.h"

#include <functional>

namespace sortie::link {
class RemoteStream;
}

namespace sortie::jobs {

/// Makes a port on a machine's loopback a port on this computer's loopback.
class PortForward {
public:
    /// Listens on the same number where that is free, else on any.
    static Result<PortForward> listen(const TargetId &target, int remotePort);

    /// Makes the far end of one connection.
    using Opener =
        std::function<Result<std::shared_ptr<link::RemoteStream>>(Context &, const std::stop_token &)>;
    /// Listens on `localPort` where that is free, else on any.
    static Result<PortForward> listen(int localPort, Opener open);

    [[nodiscard]] int localPort() const { return m_localPort; }

    /// Serves connections until it is stopped. `onProblem` is called, on any thread, for each that fails.
    void serve(Context &context, const std::stop_token &stop,
               const std::function<void(const Error &)> &onProblem) const;

private:
    [[nodiscard]] Result<void> carry(Context &context, const Fd &connection,
                                     const std::stop_token &stop) const;

    Opener m_open;
    int m_localPort = 0;
    std::shared_ptr<Fd> m_listener;
};

} // namespace sortie::jobs
