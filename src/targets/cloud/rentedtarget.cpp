#include "targets/cloud/rentedtarget.h"

#include "base/textutil.h"
#include "link/ssh/sshpipe.h"
#include "support/text.h"
#include "targets/cloud/access.h"
#include "targets/cloud/fleet.h"
#include "targets/cloud/pace.h"

namespace sortie::rental {

using namespace std::chrono_literals;
using cloud::State;

Error goneError(const Machine &machine)
{
    const QString message =
        machine.instance.wasPreempted ? Tr::tr("%2 took the machine %1 back.")
        : machine.instance.state >= State::Terminating
            ? Tr::tr("The machine %1 at %2 has been terminated.")
            : Tr::tr(
                  "The machine %1 at %2 is stopped, and its disk is kept. Fetch on the Machines page, or \"sortie machine fetch %1\", brings its results.");
    return makeError(ErrorCode::Gone, message.arg(machine.name(), machine.traits().title),
                     machine.instance.note);
}

Result<std::unique_ptr<link::Pipe>> RentedBackend::runScript(const std::string &script,
                                                             const std::stop_token &stop)
{
    SORTIE_LET(machine, findMachine(m_store, m_name));
    if (machine.instance.state > State::Running)
        return goneError(machine);
    Result<std::unique_ptr<link::Pipe>> pipe = open(machine, script, stop);
    if (pipe || stop.stop_requested())
        return pipe;
    const Result<Machine> now = refresh(m_store, m_name, stop, paced(3s));
    return now && now->instance.state > State::Running ? goneError(*now) : pipe.error();
}

Result<std::unique_ptr<link::Pipe>> RentedBackend::open(const Machine &machine, const std::string &script,
                                                        const std::stop_token &stop)
{
    if (machine.instance.address.isEmpty())
        return makeError(ErrorCode::Unreachable, Tr::tr("The machine %1 is still starting.").arg(m_name));
    SORTIE_LET(address, link::SshAddress::parse(machine.instance.address));
    SORTIE_LET(key, keyFile());
    const link::SshEndpoint endpoint{.host = address.host,
                                     .port = address.port > 0 ? address.port : 22,
                                     .user = address.user,
                                     .identityFiles = {key},
                                     .identitiesOnly = true,
                                     .identityAgent = "none"};
    SORTIE_LET(
        pipe, link::openSshPipe(endpoint, machine.hostKey, "exec sh -c " + shellQuoted(script), *this, stop));
    // Only now: until our key is accepted, the address may still be its last tenant's.
    if (!m_shownKey.isEmpty())
        SORTIE_TRY(changeMachine(m_store, m_name, [this](Machine &pinned) { pinned.hostKey = m_shownKey; }));
    return std::move(pipe);
}

Result<QString> RentedBackend::trustedFingerprint(const QString & /*server*/)
{
    return QString();
}

Result<void> RentedBackend::trust(const link::HostKey &key)
{
    m_shownKey = key.fingerprint;
    return {};
}

Result<QString> RentedBackend::secret(const link::SecretPrompt & /*prompt*/)
{
    return makeError(ErrorCode::Denied,
                     Tr::tr("The machine %1 did not accept Sortie's SSH key.").arg(m_name));
}

} // namespace sortie::rental
