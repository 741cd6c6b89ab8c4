#include "targets/slurm/slurmplacement.h"

#include "base/units.h"
#include "jobs/machinereview.h"
#include "jobs/notificationcheck.h"
#include "support/text.h"
#include "targets/hostid.h"
#include "targets/slurm/inventory.h"
#include "targets/slurm/partitions.h"
#include "targets/slurm/queue.h"
#include "targets/slurm/target.h"

#include <QRegularExpression>

namespace sortie::core {

using jobs::Asking;

namespace {

class SlurmPlacement : public Placement {
public:
    SlurmPlacement(jobs::Context &context, slurm::Target target)
        : m_context(context), m_target(std::move(target))
    {
    }

    Result<QString> preview(const Launch &launch) override
    {
        const store::Store &store = m_context.store();
        SORTIE_LET(pools, slurm::storedPools(store, m_target.host));
        SORTIE_LET(facts, store.facts(m_target.host));
        m_pools = pools;
        SORTIE_TRY(plan(launch, facts.value_or(protocol::MachineFacts{.folder = "(Sortie's folder)",
                                                                      .agent = "(Sortie's agent)"})));
        return m_batch.script();
    }

    Result<Review> review(const Launch &launch) override
    {
        SORTIE_TRY(check(launch));
        Review result{.warnings = m_warnings, .machine = describeJob()};
        if (!m_gpuDoubts.isEmpty())
            result.gpuQuestion = m_gpuDoubts.join(' ') + ' ' + Tr::tr("Run it on those GPUs?");
        if (!launch.plan.request.environment.kind.empty()) {
            SORTIE_LET(agent, m_context.connect(m_target.host, Asking::Allowed, launch.stop));
            SORTIE_LET(state, agent->call(launch.plan.environmentCheck(), launch.stop));
            result.environment = describeEnvironment(launch.plan, state.reply.ready);
            result.downloadsEnvironment = !state.reply.ready;
        }
        SORTIE_LET(problems,
                   checkNotifications(m_context, launch.plan.request.notices, m_target.host, launch.stop));
        result.warnings += problems;
        return result;
    }

    Result<void> check(const Launch &launch) override
    {
        SORTIE_LET(facts, m_context.describe(launch.target, Asking::Allowed, launch.stop));
        SORTIE_LET(login, slurm::loginTo(m_context, m_target.host, Asking::Allowed, launch.stop));
        SORTIE_LET(pools, slurm::scanPools(m_context.store(), login));
        m_pools = pools;
        SORTIE_TRY(plan(launch, facts));
        const Result<double> start = slurm::tryOut(login, m_batch);
        m_startsAt = start.valueOr(0);
        if (!start && start.error().code == ErrorCode::NoCapacity && lacksOnlyNodesThatAreDown())
            m_warnings << Tr::tr(
                "Nodes that the job needs are down or drained, so it will have to wait for them.");
        else if (!start)
            return withPartitions(start.error());
        return checkPartition();
    }

    Result<void> acquire(Launch &launch) override
    {
        const bool countsGpus =
            std::ranges::any_of(m_pools, [](const slurm::Pool &pool) { return pool.gpus > 0; });
        for (Node &node : launch.nodes) {
            node.request.scheduler = "slurm";
            node.request.gpu.required = m_batch.nodes[node.request.node.rank].gpus > 0;
            // Not every cluster hides the GPUs of other people's jobs.
            if (countsGpus && !node.request.gpu.required && !getsGpusOtherwise())
                node.request.variables.emplace("CUDA_VISIBLE_DEVICES", "");
        }
        return {};
    }

    Result<void> submit(const Launch &launch) override
    {
        SORTIE_LET(login, slurm::loginTo(m_context, m_target.host, Asking::Allowed, {}));
        m_maybeQueued = true;
        return slurm::submit(login, m_batch, toQt(launch.plan.environmentCheck().key),
                             m_batch.nodes.first().gpus > 0 || getsGpusOtherwise());
    }

    void abandon(const Launch & /*launch*/) override
    {
        if (const auto login =
                m_maybeQueued ? slurm::loginTo(m_context, m_target.host, Asking::Never, {}) : Error{})
            logIfFailed(slurm::cancelJob(*login, m_batch.id));
    }

private:
    Result<void> plan(const Launch &launch, const protocol::MachineFacts &facts)
    {
        const protocol::JobRequest &leader = launch.nodes.front().request;
        SORTIE_TRY(slurm::checkOptions(launch.plan.spec.slurm.options));
        m_batch = {toQt(leader.id),     {},
                   leader.maxHours,     launch.plan.spec.slurm.options,
                   toQt(facts.agent),   toQt(facts.folder),
                   leader.gpuCount == 0};
        SORTIE_LET(known, slurm::LoginNodes(m_context.store()).find(m_target.host));
        m_variablesAskForGpus = known && slurm::variablesAskForGpus(known->sinfo);
        for (const Node &node : launch.nodes)
            m_batch.nodes.append(demandFor(node.resources, m_pools, m_target.partition, m_gpuDoubts));
        // Once one part names its partition, SBATCH_PARTITION counts for none.
        const auto isOpen = [](const slurm::Demand &demand) { return demand.partition.isEmpty(); };
        if (!std::ranges::all_of(m_batch.nodes, isOpen)) {
            for (slurm::Demand &demand : m_batch.nodes)
                demand.partition = isOpen(demand) ? m_pools.value(0).partition : demand.partition;
        }
        m_gpuDoubts.removeDuplicates();
        return {};
    }

    [[nodiscard]] bool getsGpusByVariables() const
    {
        return m_variablesAskForGpus && !m_batch.refusesGpus &&
               std::ranges::none_of(m_batch.nodes, &slurm::Demand::gpus);
    }

    /// Than by the spec's resources.
    [[nodiscard]] bool getsGpusOtherwise() const
    {
        return m_batch.optionsAskForGpus() || getsGpusByVariables();
    }

    /// Slurm's trial refuses such a job, but its queue takes it.
    [[nodiscard]] bool lacksOnlyNodesThatAreDown() const
    {
        int down = 0;
        for (const slurm::Demand &demand : m_batch.nodes) {
            int nodes = 0;
            for (const slurm::Pool &pool : poolsFor(demand, m_pools)) {
                nodes += pool.nodes;
                down += pool.downNodes;
            }
            if (nodes < m_batch.nodes.count(demand))
                return false;
        }
        // A node that is still draining counts as busy. The user's options may ask for what no node has.
        return down > 0 || m_batch.options.isEmpty();
    }

    /// What Slurm's trial lets pass, and its queue would then hold for ever.
    Result<void> checkPartition()
    {
        const slurm::Pool pool = poolsFor(m_batch.nodes.first(), m_pools).value(0);
        if (m_batch.optionsChangeLimits())
            return {};
        if (!pool.isUp) {
            m_startsAt = 0;
            m_warnings
                << Tr::tr("The partition %1 is closed, so the job will have to wait.").arg(pool.partition);
        }
        if (pool.timeLimit == 0 || m_batch.hours * 3600 <= pool.timeLimit)
            return {};
        return withPartitions(makeError(
            ErrorCode::BadInput,
            Tr::tr("The partition %1 allows jobs of up to %2. Lower job.max_hours, or choose another.")
                .arg(pool.partition, formatDuration(pool.timeLimit))));
    }

    [[nodiscard]] Error withPartitions(Error error) const
    {
        if (error.code != ErrorCode::BadInput && error.code != ErrorCode::NoCapacity)
            return error;
        error.code = ErrorCode::BadInput;
        QStringList lines;
        for (const QString &partition : slurm::partitionsIn(m_pools))
            lines << partition + ": " + describeNodes(m_pools, partition) + " · " +
                         describeState(m_pools, partition);
        error.detail = lines.join('\n').toStdString();
        return error;
    }

    [[nodiscard]] QString describeJob() const
    {
        int gpus = 0;
        for (const slurm::Demand &demand : m_batch.nodes)
            gpus += demand.gpus;
        const QString named = m_batch.nodes.first().partition;
        const double wait = m_startsAt - unixTime();
        constexpr double month = 30 * 86400;
        QStringList parts{Tr::tr("%n node(s) of %1", nullptr, int(m_batch.nodes.size()))
                              .arg(named.isEmpty() ? m_pools.value(0).partition : named),
                          m_batch.optionsAskForGpus() ? Tr::tr("GPUs as in slurm.options")
                          : getsGpusByVariables()     ? Tr::tr("GPUs as in your SBATCH variables")
                          : gpus == 0                 ? Tr::tr("no GPU, since resources asks for none")
                                                      : Tr::tr("%n GPU(s) in all", nullptr, gpus)};
        if (m_startsAt > 0)
            parts << (wait < 60      ? Tr::tr("can start at once")
                      : wait < month ? Tr::tr("expected to start within %1").arg(formatDuration(wait))
                                     : Tr::tr("must wait for other jobs"));
        return parts.join(" · ") + '\n' + Tr::tr("Once it is queued, it starts and runs with Sortie closed.");
    }

    jobs::Context &m_context;
    slurm::Target m_target;
    slurm::Pools m_pools;
    slurm::Batch m_batch;
    QStringList m_warnings;
    QStringList m_gpuDoubts;
    double m_startsAt = 0;
    bool m_variablesAskForGpus = false;
    bool m_maybeQueued = false;
};

} // namespace

Result<std::unique_ptr<Placement>> makeSlurmPlacement(jobs::Context &context, const QString &target)
{
    static const QRegularExpression partitions(R"(^[\w.,+@-]*\z)");
    const slurm::Target parsed = slurm::Target::parse(target);
    if (parsed.host.isEmpty() || !parsed.job.isEmpty() || !parsed.partition.contains(partitions))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("\"%1\" names no cluster. Write slurm:HOST or slurm:HOST/PARTITION, where HOST is its "
                   "login node.")
                .arg(target));
    SORTIE_TRY(context.target(jobs::hostId(parsed.host))->hosts());
    return std::unique_ptr<Placement>(new SlurmPlacement(context, parsed));
}

} // namespace sortie::core
