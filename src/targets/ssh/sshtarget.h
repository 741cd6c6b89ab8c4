#pragma once

#include "link/ssh/endpoint.h"
#include "link/ssh/sshdelegate.h"
#include "plan/target.h"
#include "store/records.h"

namespace sortie::backends {

/// The host's own settings over those of ~/.ssh/config.
Result<link::SshEndpoint> endpointOf(const store::Host &host);

/// A machine of the user's that has an SSH server.
class SshBackend : public Backend {
public:
    SshBackend(store::Host host, link::SshDelegate &delegate) : m_host(std::move(host)), m_delegate(delegate)
    {
    }

    Result<std::unique_ptr<link::Pipe>> runScript(const std::string &script,
                                                  const std::stop_token &stop) override;
    [[nodiscard]] link::AgentSetup agentSetup() const override;

private:
    store::Host m_host;
    link::SshDelegate &m_delegate;
};

} // namespace sortie::backends
