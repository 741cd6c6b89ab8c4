#include "jobs/context.h"

#include "base/log.h"
#include "support/logging.h"
#include "support/text.h"
#include "targets/cloud/rentedtarget.h"
#include "targets/kubernetes/clustertarget.h"
#include "targets/local/localtarget.h"
#include "targets/slurm/slurmhosts.h"
#include "targets/ssh/groups.h"
#include "targets/ssh/hosts.h"
#include "targets/ssh/sshtarget.h"
#include "targets/targets.h"

namespace sortie::jobs {

using backends::Backend;

static Result<std::unique_ptr<Backend>> backendFor(const store::Store &store, const QString &target,
                                                   Credentials &credentials)
{
    if (target == localTarget)
        return std::unique_ptr<Backend>(new backends::LocalBackend);
    if (kubernetes::isTarget(target))
        return std::unique_ptr<Backend>(new kubernetes::KubernetesBackend(store, target));
    SORTIE_LET(kind, kindOf(store, target));
    if (kind == TargetKind::Machine)
        return std::unique_ptr<Backend>(new rental::RentedBackend(store, target));
    if (kind == TargetKind::Cloud) // A job keeps such a target only if its launch never got a machine.
        return makeError(ErrorCode::Gone, Tr::tr("No machine was rented at %1.").arg(target));
    if (kind == TargetKind::Group) {
        SORTIE_LET(members, membersOf(store, target));
        return backendFor(store, members.first(), credentials);
    }
    SORTIE_LET(host, findHost(store, target));
    return std::unique_ptr<Backend>(new backends::SshBackend(host, credentials));
}

Result<std::shared_ptr<Context>> Context::open(std::shared_ptr<Prompter> prompter)
{
    SORTIE_LET(store, store::Store::open());
    return std::shared_ptr<Context>(new Context(std::move(store), std::move(prompter)));
}

Result<std::shared_ptr<link::AgentLink>> Context::connect(const QString &target, Asking asking,
                                                          const std::stop_token &stop)
{
    const slurm::Target cluster = slurm::isTarget(target) ? slurm::Target::parse(target) : slurm::Target();
    if (!cluster.host.isEmpty() && cluster.job.isEmpty())
        return connect(cluster.host, asking, stop);
    std::unique_lock lock(m_mutex);
    const std::shared_ptr<Connection> connection =
        m_connections.try_emplace(target, std::make_shared<Connection>()).first->second;
    lock.unlock();

    const std::scoped_lock connecting(connection->connecting);
    if (connection->link && connection->link->isOpen())
        return connection->link;
    if (stop.stop_requested())
        return cancelledError();
    Credentials credentials(m_store, m_secrets, asking == Asking::Allowed ? m_prompter.get() : nullptr);
    SORTIE_LET(backend, cluster.job.isEmpty() ? backendFor(m_store, target, credentials)
                                              : nodeBackend(*this, cluster, asking));
    qCDebug(linkLog, "Connecting to %s.", qUtf8Printable(target));
    auto pipe = backend->runScript(link::bootstrapScript(), stop);
    const link::AgentSetup setup = backend->agentSetup();
    if (const Result<void> started = pipe ? link::startAgent(**pipe, setup) : pipe.error(); !started) {
        logError(linkLog(), "No connection to " + target, started.error());
        return started.error();
    }
    qCInfo(linkLog, "Connected to %s.", qUtf8Printable(target));
    connection->link = std::make_shared<link::AgentLink>(std::move(*pipe), setup.machineName);
    return connection->link;
}

void Context::disconnect(const QString &target)
{
    const std::scoped_lock lock(m_mutex);
    m_connections.erase(target);
}

Result<protocol::MachineFacts> Context::describe(const QString &target, Asking asking,
                                                 const std::stop_token &stop)
{
    SORTIE_LET(link, connect(target, asking, stop));
    SORTIE_LET(answer, link->call(protocol::Describe{}, stop));
    const bool isCluster = slurm::isTarget(target);
    SORTIE_TRY(m_store.saveFacts(isCluster ? slurm::Target::parse(target).host : target, answer.reply));
    SORTIE_LET(kind, kindOf(m_store, target));
    if (kind == TargetKind::Host) // It may be a login node, with partitions to offer.
        debugIfFailed(slurm::scanPools(m_store, {target, link, stop}));
    return answer.reply;
}

} // namespace sortie::jobs
