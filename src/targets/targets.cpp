#include "targets/targets.h"

#include "support/clouds.h"
#include "support/text.h"
#include "targets/cloud/rentedtarget.h"
#include "targets/kubernetes/clustertarget.h"
#include "targets/kubernetes/target.h"
#include "targets/local/localtarget.h"
#include "targets/slurm/slurmtarget.h"
#include "targets/slurm/target.h"
#include "targets/ssh/grouptarget.h"
#include "targets/ssh/hosts.h"
#include "targets/ssh/sshtarget.h"

#include <QRegularExpression>

namespace sortie::targets {

using enum TargetKind;

/// For the user's own machines and clusters.
static TargetId parseOwn(const QString &text)
{
    if (slurm::isTarget(text))
        return {Slurm, text};
    return kubernetes::isTarget(text) ? TargetId{Kubernetes, text} : jobs::hostId(text);
}

store::Read<TargetId> parse(const store::Store &store, const QString &text)
{
    const TargetId own = parseOwn(text);
    if (own.kind != Host)
        return own;
    SORTIE_LET(hosts, store.hosts());
    if (jobs::hostNamed(hosts, text))
        return own;
    SORTIE_LET(group, jobs::Groups(store).find(text));
    if (group || text.contains(','))
        return TargetId{Group, text};
    SORTIE_LET(machine, rental::Machines(store).find(text));
    if (machine)
        return machine->targetId();
    return text == "cheapest" || text.contains('/') || cloud::findTraits(text) ? TargetId{Cloud, text} : own;
}

static std::unique_ptr<jobs::Target> make(jobs::Context &context, const TargetId &id)
{
    switch (id.kind) {
    case Local:
        return makeLocalTarget(context, id);
    case Group:
        return makeGroupTarget(context, id);
    case Slurm:
        return makeSlurmTarget(context, id);
    case Kubernetes:
        return makeClusterTarget(context, id);
    case Machine:
    case Cloud:
        return makeRentedTarget(context, id);
    case Host:
        break;
    }
    return makeSshTarget(context, id);
}

Result<std::shared_ptr<jobs::Context>> openContext(std::shared_ptr<jobs::Prompter> prompter)
{
    return jobs::Context::open(std::move(prompter), {parse, make});
}

store::Read<bool> namesMachine(const store::Store &store, const QString &text)
{
    SORTIE_LET(id, parse(store, text));
    SORTIE_LET(hosts, store.hosts());
    return id.kind == Host ? jobs::hostNamed(hosts, text).has_value() : id.kind != Group && id.kind != Cloud;
}

TargetId listedMachine(const QString &name, const QList<rental::Machine> &rented)
{
    const auto machine = std::ranges::find(rented, name, &rental::Machine::name);
    return machine == rented.end() ? parseOwn(name) : machine->targetId();
}

jobs::Capabilities queueCapabilities(const QString &text)
{
    if (slurm::isTarget(text))
        return slurmCapabilities;
    return kubernetes::isTarget(text) ? clusterCapabilities : jobs::Capabilities();
}

} // namespace sortie::targets

namespace sortie::jobs {

QString plainTarget(const QString &target)
{
    return kubernetes::isTarget(target) ? kubernetes::Target::parse(target).cluster().text() : target;
}

QString targetForRepeat(const QList<store::Job> &ranks)
{
    QStringList hosts;
    std::ranges::transform(ranks, std::back_inserter(hosts), &store::Job::target);
    const store::Job &leader = ranks.first();
    const bool isSpread =
        hosts.count(leader.target) < hosts.size() && leader.targetId() == hostId(leader.target);
    return isSpread ? hosts.join(',') : plainTarget(leader.target);
}

TargetId consoleTarget(const store::Job &job)
{
    TargetId place = job.targetId();
    if (job.isFinished())
        return place;
    if (place.kind == TargetKind::Slurm && job.status.startedAt > 0)
        place.name += ':' + job.id;
    if (place.kind == TargetKind::Kubernetes &&
        (job.status.state == protocol::JobState::Running || job.isService()))
        place.name = kubernetes::Target::parse(job.target).withJob(job.id).text();
    return place;
}

Result<void> saveGroup(const store::Store &store, Group group)
{
    static const QRegularExpression name(R"(^[^\s:,/\p{C}-][^:,/\p{C}]{0,63}\z)");
    group.name = group.name.trimmed();
    if (!group.name.contains(name))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Give the group a name of up to 64 characters, with no colon, "
                                "comma or slash, and no dash at its start."));
    SORTIE_LET(id, targets::parse(store, group.name));
    SORTIE_LET(hosts, store.hosts());
    if (hostNamed(hosts, group.name) || (id.kind != TargetKind::Host && id.kind != TargetKind::Group))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("\"%1\" already has a meaning as a target. Give the group another name.").arg(group.name));
    if (group.hosts.size() < 2)
        return makeError(ErrorCode::BadInput, Tr::tr("A group needs two machines or more."));
    SORTIE_TRY(checkHosts(store, group.hosts));
    return Groups(store).put(group.name, group);
}

} // namespace sortie::jobs
