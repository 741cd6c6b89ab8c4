#include "targets/cloud/rentedtarget.h"

#include "base/textutil.h"
#include "link/ssh/sshpipe.h"
#include "support/text.h"
#include "targets/cloud/access.h"
#include "targets/cloud/fleet.h"
#include "targets/cloud/pace.h"
#include "targets/cloud/rentedplacement.h"

namespace sortie::targets {

namespace {

using namespace std::chrono_literals;
using namespace rental;
using cloud::State;

class RentedTarget : public jobs::Target, private link::SshDelegate {
public:
    RentedTarget(jobs::Context &context, TargetId id) : jobs::Target(std::move(id)), m_context(context) {}

    [[nodiscard]] jobs::Capabilities capabilities() const override
    {
        return {.billed = true, .rents = isCloud(), .multiNode = isCloud()};
    }

    /// Fails with Gone where the provider says that the machine is not running.
    Result<jobs::Channel> connect(jobs::Asking /*asking*/, const std::stop_token &stop) override
    {
        if (isCloud()) // A job keeps such a target only if its launch never got a machine.
            return makeError(ErrorCode::Gone, Tr::tr("No machine was rented at %1.").arg(id().name));
        SORTIE_LET(machine, findMachine(m_context.store(), id().name));
        if (machine.instance.state > State::Running)
            return goneError(machine);
        Result<jobs::Channel> channel = open(machine, stop);
        if (channel || stop.stop_requested())
            return channel;
        const Result<Machine> now = refresh(m_context.store(), id().name, stop, paced(3s));
        return now && now->instance.state > State::Running ? goneError(*now) : channel.error();
    }

    Result<std::unique_ptr<core::Placement>> placement() override
    {
        return core::makeRentedPlacement(m_context);
    }

    Result<jobs::MachineFate> fate(bool asksProvider, const std::stop_token &stop) override
    {
        if (asksProvider && !isCloud())
            SORTIE_TRY(refresh(m_context.store(), id().name, stop));
        SORTIE_LET(machine, Machines(m_context.store()).find(id().name));
        if (!machine)
            return jobs::MachineFate();
        const cloud::Instance &instance = machine->instance;
        return jobs::MachineFate{instance.state < State::Terminating && !instance.wasPreempted,
                                 instance.wasPreempted, machine->releasedAt, machine->traits().title,
                                 instance.note};
    }

private:
    [[nodiscard]] bool isCloud() const { return id().kind == TargetKind::Cloud; }

    /// SSH with Sortie's own key. Providers publish no host keys and reuse their addresses, so the key that a
    /// machine first shows is pinned to that machine, and known_hosts is left out of it.
    Result<jobs::Channel> open(const Machine &machine, const std::stop_token &stop)
    {
        if (machine.instance.address.isEmpty())
            return makeError(ErrorCode::Unreachable,
                             Tr::tr("The machine %1 is still starting.").arg(id().name));
        SORTIE_LET(address, link::SshAddress::parse(machine.instance.address));
        SORTIE_LET(key, keyFile());
        const link::SshEndpoint endpoint{.host = address.host,
                                         .port = address.port > 0 ? address.port : 22,
                                         .user = address.user,
                                         .identityFiles = {key},
                                         .identitiesOnly = true,
                                         .identityAgent = "none"};
        SORTIE_LET(pipe,
                   link::openSshPipe(endpoint, machine.hostKey,
                                     "exec sh -c " + shellQuoted(link::bootstrapScript()), *this, stop));
        // Only now: until our key is accepted, the address may still be its last tenant's.
        if (!m_shownKey.isEmpty())
            SORTIE_TRY(changeMachine(m_context.store(), id().name,
                                     [this](Machine &pinned) { pinned.hostKey = m_shownKey; }));
        return jobs::Channel{std::move(pipe), {Message(id().name), ".sortie", true}};
    }

    Result<QString> trustedFingerprint(const QString & /*server*/) override { return QString(); }

    Result<void> trust(const link::HostKey &key) override
    {
        m_shownKey = key.fingerprint;
        return {};
    }

    Result<QString> secret(const link::SecretPrompt & /*prompt*/) override
    {
        return makeError(ErrorCode::Denied,
                         Tr::tr("The machine %1 did not accept Sortie's SSH key.").arg(id().name));
    }

    void secretWorked(const QString & /*key*/) override {}

    jobs::Context &m_context;
    QString m_shownKey;
};

} // namespace

std::unique_ptr<jobs::Target> makeRentedTarget(jobs::Context &context, const TargetId &id)
{
    return std::make_unique<RentedTarget>(context, id);
}

} // namespace sortie::targets
