#include "targets/slurm/slurmhosts.h"

#include "support/text.h"

namespace sortie::jobs {

Result<slurm::Login> loginTo(Context &context, const QString &host, Asking asking,
                             const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(hostId(host), asking, stop));
    return slurm::Login{host, agent, stop};
}

store::Read<QString> agentFolderOn(const store::Store &store, const QString &host)
{
    SORTIE_LET(facts, store.facts(host));
    return facts ? toQt(facts->folder) : QString();
}

} // namespace sortie::jobs
