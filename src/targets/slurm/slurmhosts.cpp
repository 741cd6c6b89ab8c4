#include "targets/slurm/slurmhosts.h"

#include "support/text.h"

namespace sortie::jobs {

namespace {

class NodeBackend : public backends::Backend {
public:
    NodeBackend(Context &context, slurm::Target target, Asking asking, QString folder)
        : m_context(context), m_target(std::move(target)), m_asking(asking), m_folder(std::move(folder))
    {
    }

    Result<std::unique_ptr<link::Pipe>> runScript(const std::string &script,
                                                  const std::stop_token &stop) override
    {
        SORTIE_LET(login, loginTo(m_context, m_target.host, m_asking, stop));
        return login.runBeside(m_folder + "/jobs/" + m_target.job, script);
    }

    /// srun passes on the login shell's variables, and adds the job's GPUs.
    [[nodiscard]] link::AgentSetup agentSetup() const override
    {
        return {Tr::tr("the node of job %1").arg(m_target.job), m_folder, false};
    }

private:
    Context &m_context;
    slurm::Target m_target;
    Asking m_asking;
    QString m_folder;
};

} // namespace

Result<slurm::Login> loginTo(Context &context, const QString &host, Asking asking,
                             const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(host, asking, stop));
    return slurm::Login{host, agent, stop};
}

Result<std::unique_ptr<backends::Backend>> nodeBackend(Context &context, const slurm::Target &target,
                                                       Asking asking)
{
    SORTIE_LET(folder, agentFolderOn(context.store(), target.host));
    return std::unique_ptr<backends::Backend>(new NodeBackend(context, target, asking, folder));
}

store::Read<QString> agentFolderOn(const store::Store &store, const QString &host)
{
    SORTIE_LET(facts, store.facts(host));
    return facts ? toQt(facts->folder) : QString();
}

} // namespace sortie::jobs
