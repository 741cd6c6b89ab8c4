#include "targets/slurm/slurmtarget.h"

#include "support/text.h"
#include "targets/hostid.h"
#include "targets/slurm/queue.h"
#include "targets/slurm/slurmplacement.h"
#include "targets/slurm/target.h"

namespace sortie::targets {

namespace {

class SlurmTarget : public jobs::Target {
public:
    SlurmTarget(jobs::Context &context, TargetId id) : jobs::Target(std::move(id)), m_context(context) {}

    [[nodiscard]] jobs::Capabilities capabilities() const override { return slurmCapabilities; }

    [[nodiscard]] TargetId gateway() const override
    {
        return m_place.job.isEmpty() && !m_place.host.isEmpty() ? jobs::hostId(m_place.host) : id();
    }

    Result<QStringList> hosts() override { return m_context.target(jobs::hostId(m_place.host))->hosts(); }

    /// To the job's node. srun passes on the login shell's variables, and adds the job's GPUs.
    Result<jobs::Channel> connect(jobs::Asking asking, const std::stop_token &stop) override
    {
        SORTIE_LET(folder, agentFolder());
        SORTIE_LET(login, slurm::loginTo(m_context, m_place.host, asking, stop));
        SORTIE_LET(pipe, login.runBeside(folder + "/jobs/" + m_place.job, link::bootstrapScript()));
        return jobs::Channel{std::move(pipe), {Tr::tr("the node of job %1").arg(m_place.job), folder, false}};
    }

    Result<std::unique_ptr<core::Placement>> placement() override
    {
        return core::makeSlurmPlacement(m_context, id().name);
    }

    Result<std::unique_ptr<core::Scheduler>> scheduler() override
    {
        SORTIE_LET(folder, agentFolder());
        return std::unique_ptr<core::Scheduler>(new slurm::SlurmScheduler(m_context, m_place.host, folder));
    }

private:
    /// On the login node, as last seen.
    [[nodiscard]] store::Read<QString> agentFolder() const
    {
        SORTIE_LET(facts, m_context.store().facts(m_place.host));
        return facts ? toQt(facts->folder) : QString();
    }

    jobs::Context &m_context;
    slurm::Target m_place = slurm::Target::parse(id().name);
};

} // namespace

std::unique_ptr<jobs::Target> makeSlurmTarget(jobs::Context &context, const TargetId &id)
{
    return std::make_unique<SlurmTarget>(context, id);
}

} // namespace sortie::targets
