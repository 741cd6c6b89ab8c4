#include "targets/ssh/hostplacement.h"

#include "jobs/machinereview.h"
#include "plan/gpus.h"
#include "support/text.h"
#include "targets/slurm/inventory.h"
#include "targets/ssh/hosts.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

namespace sortie::core {

using jobs::Asking;

namespace {

QStringList distinct(QStringList names)
{
    names.removeDuplicates();
    return names;
}

/// Each node takes GPUs of its own, so with too few, one would wait for ever for another of the same job.
Result<void> checkGpus(jobs::Context &context, const Launch &launch, const QStringList &hosts,
                       const QString &host)
{
    double shares = 0;
    for (qsizetype rank = 0; rank < hosts.size(); ++rank) {
        const protocol::JobRequest &request = launch.nodes[rank].request;
        if (hosts[rank] == host && !request.variables.contains("CUDA_VISIBLE_DEVICES"))
            shares += request.gpuCount * request.gpu.share;
    }
    const int needed = int(std::ceil(shares - 1e-6));
    SORTIE_LET(facts, context.describe(host, Asking::Allowed, launch.stop));
    if (facts.gpus.empty() || std::ssize(facts.gpus) >= needed)
        return {};
    return makeError(
        ErrorCode::BadInput,
        Tr::tr("The job's nodes on %1 need %2 GPUs, and it has %3. Launch on a group of machines, or let "
               "the nodes share by setting CUDA_VISIBLE_DEVICES in the spec's env.")
            .arg(host, QString::number(needed), QString::number(facts.gpus.size())));
}

} // namespace

Result<QStringList> HostPlacement::hostsFor(const Launch &launch) const
{
    const auto nodes = qsizetype(launch.nodes.size());
    if (m_hosts.size() == 1)
        return QStringList(nodes, m_hosts.first());
    if (m_hosts.size() >= nodes)
        return m_hosts.first(nodes);
    return makeError(
        ErrorCode::BadInput,
        Tr::tr("The job has %1 nodes, and %2 has %3 machines. Add machines, or lower distributed.nodes.")
            .arg(QString::number(nodes), launch.target, QString::number(m_hosts.size())));
}

Result<QStringList> HostPlacement::warningsAbout(const Launch &launch) const
{
    const auto nodes = qsizetype(launch.nodes.size());
    QStringList warnings;
    if (m_hosts.size() == 1 && nodes > 1)
        warnings
            << Tr::tr("All %1 nodes run on this one machine. To spread them, launch on a group.").arg(nodes);
    if (m_hosts.size() > nodes)
        warnings << Tr::tr("The job leaves out %1. To use the whole group, set distributed.nodes to %2.")
                        .arg(m_hosts.mid(nodes).join(", "), QString::number(m_hosts.size()));
    SORTIE_LET(pools, slurm::storedPools(m_context.store(), m_hosts.first()));
    if (m_hosts.size() == 1 && !pools.isEmpty())
        warnings << Tr::tr(
                        "%1 has Slurm, and this job would run beside its queue. On a login node, launch on "
                        "slurm:%1 instead.")
                        .arg(m_hosts.first());
    return warnings;
}

Result<QString> HostPlacement::preview(const Launch &launch)
{
    SORTIE_LET(hosts, hostsFor(launch));
    QJsonObject whole = describeLaunch(launch);
    if (hosts.size() > 1)
        whole.insert("nodes", QJsonArray::fromStringList(hosts));
    return QString::fromUtf8(QJsonDocument(whole).toJson());
}

Result<Review> HostPlacement::review(const Launch &launch)
{
    SORTIE_LET(hosts, reach(launch));
    Review whole;
    QStringList machines;
    for (const QString &host : distinct(hosts)) {
        const spec::Resources &wanted = launch.nodes[hosts.indexOf(host)].resources;
        SORTIE_LET(own, reviewMachine(m_context, launch.plan, wanted, host, launch.stop));
        if (m_hosts.size() > 1) {
            SORTIE_LET(facts, m_context.describe(host, Asking::Allowed, launch.stop));
            machines << host + ": " + jobs::summaryOf(facts);
            for (QString &warning : own.warnings)
                warning.prepend(host + ": ");
            if (!own.gpuRefusal.empty())
                own.gpuRefusal = host + ": " + own.gpuRefusal;
            if (!own.gpuQuestion.isEmpty())
                own.gpuQuestion.prepend(host + ": ");
        }
        whole.warnings += own.warnings;
        whole.lacksGpus |= own.lacksGpus;
        whole.gpuRefusal = joinMessages({whole.gpuRefusal, own.gpuRefusal}, "\n");
        whole.gpuQuestion = (whole.gpuQuestion + '\n' + own.gpuQuestion).trimmed();
        if (!whole.downloadsEnvironment) {
            whole.environment = own.environment;
            whole.downloadsEnvironment = own.downloadsEnvironment;
            whole.machine = own.machine;
            whole.data = own.data;
        }
    }
    if (!machines.isEmpty())
        whole.machine = machines.join('\n');
    SORTIE_LET(warnings, warningsAbout(launch));
    whole.warnings += warnings;
    return whole;
}

Result<QStringList> HostPlacement::reach(const Launch &launch)
{
    SORTIE_LET(hosts, hostsFor(launch));
    for (const QString &host : distinct(hosts)) {
        SORTIE_TRY(m_context.connect(host, Asking::Allowed, launch.stop));
        if (hosts.count(host) > 1)
            SORTIE_TRY(checkGpus(m_context, launch, hosts, host));
    }
    return hosts;
}

Result<void> HostPlacement::check(const Launch &launch)
{
    SORTIE_LET(hosts, reach(launch));
    m_gpuUuids.assign(launch.nodes.size(), {});
    for (qsizetype rank = 0; rank < hosts.size(); ++rank) {
        const spec::Accelerators &wanted = launch.nodes[rank].resources.accelerators;
        if (launch.plan.request.service.port != 0 ||
            (!wanted.wanted() && wanted.mode != spec::Accelerators::Mode::Auto))
            continue;
        SORTIE_LET(facts, m_context.describe(hosts[rank], Asking::Allowed, launch.stop));
        const GpuFit fit = fitGpus(facts, wanted);
        if (!fit.refusal.empty())
            return gpuRefusalError(hosts[rank] + ": " + fit.refusal);
        m_gpuUuids[rank] = fit.uuids;
    }
    return {};
}

Result<void> HostPlacement::acquire(Launch &launch)
{
    SORTIE_LET(hosts, hostsFor(launch));
    std::vector<std::string> leaderAddresses;
    if (distinct(hosts).size() > 1) {
        SORTIE_LET(facts, m_context.describe(hosts.first(), Asking::Allowed, launch.stop));
        leaderAddresses = facts.addresses;
    }
    if (hosts.size() > 1)
        leaderAddresses.emplace_back("127.0.0.1");
    for (qsizetype rank = 0; rank < hosts.size(); ++rank) {
        launch.nodes[rank].target = jobs::hostId(hosts[rank]);
        launch.nodes[rank].request.gpu.uuids = m_gpuUuids.at(rank);
        launch.nodes[rank].request.node.leadAddresses = leaderAddresses;
    }
    return {};
}

} // namespace sortie::core
