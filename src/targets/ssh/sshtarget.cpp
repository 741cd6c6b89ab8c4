#include "targets/ssh/sshtarget.h"

#include "base/textutil.h"
#include "link/ssh/sshpipe.h"

namespace sortie::backends {

Result<link::SshEndpoint> endpointOf(const store::Host &host)
{
    SORTIE_LET(address, link::SshAddress::parse(host.address));
    SORTIE_LET(endpoint, link::resolveEndpoint(address));
    if (!host.identityFile.isEmpty()) {
        endpoint.identityFiles = {host.identityFile};
        endpoint.identitiesOnly = true;
    }
    if (!host.jump.isEmpty())
        endpoint.jumps = host.jump.split(',');
    return endpoint;
}

Result<std::unique_ptr<link::Pipe>> SshBackend::runScript(const std::string &script,
                                                          const std::stop_token &stop)
{
    SORTIE_LET(endpoint, endpointOf(m_host));
    return link::openSshPipe(endpoint, m_host.hostKey, "exec sh -c " + shellQuoted(script), m_delegate, stop);
}

link::AgentSetup SshBackend::agentSetup() const
{
    const QString folder = m_host.folder.isEmpty() ? ".sortie" : m_host.folder;
    return {m_host.name, folder.startsWith("~/") ? folder.mid(2) : folder, true};
}

} // namespace sortie::backends
