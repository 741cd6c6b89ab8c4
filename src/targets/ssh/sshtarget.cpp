#include "targets/ssh/sshtarget.h"

#include "link/ssh/client.h"
#include "targets/slurm/inventory.h"
#include "targets/ssh/hostplacement.h"
#include "targets/ssh/hosts.h"

namespace sortie::targets {

namespace {

class SshTarget : public jobs::Target {
public:
    SshTarget(jobs::Context &context, TargetId id) : jobs::Target(std::move(id)), m_context(context) {}

    [[nodiscard]] jobs::Capabilities capabilities() const override { return {}; }

    Result<jobs::Channel> connect(jobs::Asking asking, const std::stop_token &stop) override
    {
        SORTIE_LET(host, jobs::findHost(m_context.store(), id().name));
        SORTIE_LET(endpoint, jobs::endpointOf(host));
        jobs::Credentials credentials = m_context.credentials(asking);
        const link::SshUser user{credentials, asking == jobs::Asking::Allowed,
                                 [&credentials](const QString &text) { credentials.tell(text); }};
        SORTIE_LET(pipe, link::openHostPipe(endpoint, host.hostKey, link::bootstrapScript(), user, stop));
        const QString folder = host.folder.isEmpty() ? ".sortie" : host.folder;
        return jobs::Channel{std::move(pipe),
                             {Message(host.name), folder.startsWith("~/") ? folder.mid(2) : folder, true}};
    }

    Result<QStringList> hosts() override
    {
        SORTIE_TRY(jobs::findHost(m_context.store(), id().name));
        return QStringList{id().name};
    }

    /// It may be a login node, with partitions to offer.
    Result<void> takeInventory(const std::shared_ptr<link::AgentLink> &agent,
                               const std::stop_token &stop) override
    {
        const Result<slurm::Pools> pools = slurm::scanPools(m_context.store(), {id().name, agent, stop});
        // Most hosts have no Slurm, which is no fault.
        return pools || pools.error().code == ErrorCode::NotFound ? Result<void>() : pools.error();
    }

    Result<std::unique_ptr<core::Placement>> placement() override
    {
        SORTIE_LET(names, hosts());
        return std::unique_ptr<core::Placement>(new core::HostPlacement(m_context, names));
    }

private:
    jobs::Context &m_context;
};

} // namespace

std::unique_ptr<jobs::Target> makeSshTarget(jobs::Context &context, const TargetId &id)
{
    return std::make_unique<SshTarget>(context, id);
}

} // namespace sortie::targets
