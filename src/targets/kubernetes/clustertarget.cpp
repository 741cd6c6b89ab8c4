#include "targets/kubernetes/clustertarget.h"

#include "base/textutil.h"
#include "base/wait.h"
#include "jobs/supervision.h"
#include "protocol/ranks.h"
#include "support/text.h"
#include "targets/kubernetes/clusterplacement.h"
#include "targets/kubernetes/jobclaims.h"
#include "targets/kubernetes/stagingpod.h"
#include "targets/kubernetes/submission.h"

namespace sortie::targets {

namespace {

using namespace kubernetes;
using OpenPipe = Result<std::unique_ptr<link::Pipe>>;

/// Whether it failed only for want of a running container.
bool missedPod(const OpenPipe &pipe)
{
    return !pipe && (pipe.error().code == ErrorCode::NotFound || pipe.error().code == ErrorCode::Failed);
}

OpenPipe inStaging(const store::Store &store, const Kubectl &kubectl, const StagingPod &staging,
                   const std::string &script)
{
    constexpr int mostAttempts = 5;
    OpenPipe pipe = kubectl.exec(staging.reference(), script);
    for (int attempt = 0; attempt < mostAttempts && missedPod(pipe); ++attempt) {
        // A pod that has just ended for being idle still passes for running.
        sleepFor(std::chrono::seconds(attempt), kubectl.stop());
        const bool isAbsent =
            pipe.error().code == ErrorCode::NotFound || contains(pipe.error().detail, "completed pod");
        SORTIE_TRY(startStaging(store, kubectl, staging, isAbsent));
        pipe = kubectl.exec(staging.reference(), script);
    }
    return pipe;
}

OpenPipe onSharedClaim(const store::Store &store, const Kubectl &kubectl, const std::string &script)
{
    SORTIE_LET(settings, Settings::load(store, kubectl.target()));
    return inStaging(store, kubectl, StagingPod::of(settings), script);
}

/// One node at a time can mount such a claim, so a staging pod comes only after the job's own.
OpenPipe onJobsClaim(const store::Store &store, const Kubectl &kubectl, const JobClaims &claims, int rank,
                     const std::string &script)
{
    core::ensureSupervisor(); // It removes the claim once all is fetched.
    SORTIE_LET(made, Submissions(store).find(claims.id));
    const QString own = "pod/" + claims.pods.value(rank);
    // A pod that has just ended passes for running a moment longer.
    constexpr int mostAttempts = 8;
    for (int attempt = 1; made; ++attempt) {
        OpenPipe pipe = kubectl.exec(own, script);
        if (!missedPod(pipe))
            return pipe;
        SORTIE_LET(pods, kubectl.get({own}));
        if (Presence{.pods = pods}.runningPod(rank).isEmpty())
            break;
        if (attempt == mostAttempts)
            return Error{ErrorCode::Unreachable, pipe.error().message, pipe.error().detail};
        sleepFor(std::chrono::milliseconds(200 * attempt), kubectl.stop());
    }
    return inStaging(store, kubectl, claims.stagingPodFor(rank), script);
}

OpenPipe inJob(const store::Store &store, const Kubectl &kubectl, const QString &id,
               const std::string &script)
{
    SORTIE_LET(claims, JobClaimsTable(store).find(leaderOf(id)));
    if (claims && rankIn(id) < claims->pods.size())
        return onJobsClaim(store, kubectl, *claims, rankIn(id), script);
    SORTIE_LET(made, Submissions(store).find(leaderOf(id)));
    const Message ended = Tr::tr("The pod of job %1 has ended.").arg(id);
    if (!made)
        return makeError(ErrorCode::Gone, ended);
    // The agent in a new pod is at work a moment before the cluster reports the pod as running.
    constexpr int mostAttempts = 8;
    core::QueueEntry entry;
    for (int attempt = 1; attempt <= mostAttempts; ++attempt) {
        SORTIE_LET(presences, findPresences(kubectl, {*made}));
        const Presence &presence = presences[made->id];
        if (const QJsonObject pod = presence.runningPod(rankIn(id)); !pod.isEmpty()) {
            if (OpenPipe pipe = kubectl.exec(referenceTo(pod), script); !missedPod(pipe))
                return pipe;
        }
        entry = presence.entryOf(rankIn(id));
        if (entry.state == core::QueueEntry::State::Ended)
            return makeError(ErrorCode::Gone, entry.message.empty() ? ended : entry.message);
        sleepFor(std::chrono::milliseconds(200 * attempt), kubectl.stop());
    }
    return makeError(ErrorCode::Unreachable,
                     joinMessages({Tr::tr("Job %1 has no running pod just now.").arg(id), entry.message}));
}

class KubernetesScheduler : public core::Scheduler {
public:
    KubernetesScheduler(jobs::Context &context, kubernetes::Target target)
        : m_context(context), m_store(context.store()), m_target(std::move(target))
    {
    }

    Result<std::map<QString, core::QueueEntry>> inspect(const QList<store::Job> &jobs,
                                                        const std::stop_token &stop) override
    {
        QList<Submission> submissions;
        for (const store::Job &job : jobs) {
            SORTIE_LET(made, Submissions(m_store).find(job.id));
            if (made)
                submissions.append(*made);
        }
        SORTIE_LET(presences, findPresences(Kubectl(m_target, stop), submissions));
        std::map<QString, core::QueueEntry> entries;
        for (const store::Job &job : jobs) {
            const Presence &presence = presences[job.id];
            entries[job.id] = presence.isSetAside() && hasStarted(job, stop)
                                  ? presence.eviction().value_or(suspension())
                                  : presence.entry();
        }
        return entries;
    }

    Result<void> withdraw(const store::Job &job, const std::stop_token &stop) override
    {
        SORTIE_TRY(retract(m_store, job.id, stop));
        // These lead into the pods that are now being removed.
        for (int rank = 0; !m_target.job.isEmpty() && rank < job.request.node.count; ++rank)
            m_context.disconnect(
                m_target.withJob(toQt(protocol::idOfRank(job.id.toStdString(), rank))).text());
        return {};
    }

private:
    bool hasStarted(const store::Job &job, const std::stop_token &stop)
    {
        // A pod with a claim of its own was running before it was sent the job.
        if (job.status.startedAt > 0 || !m_target.job.isEmpty())
            return true;
        const auto agent = m_context.connect(job.targetId(), jobs::Asking::Never, stop);
        const protocol::FollowJob question{.id = job.id.toStdString(), .statusOnly = true};
        const auto update = agent ? (*agent)->call(question, stop) : agent.error();
        return update && update->reply.status.startedAt > 0;
    }

    jobs::Context &m_context;
    store::Store m_store;
    kubernetes::Target m_target;
};

class ClusterTarget : public jobs::Target {
public:
    ClusterTarget(jobs::Context &context, TargetId id) : jobs::Target(std::move(id)), m_context(context) {}

    [[nodiscard]] QString plainName() const override { return m_place.cluster().text(); }
    [[nodiscard]] jobs::Capabilities capabilities() const override { return clusterCapabilities; }

    Result<jobs::Channel> connect(jobs::Asking /*asking*/, const std::stop_token &stop) override
    {
        SORTIE_LET(place,
                   m_place.space.isEmpty() || m_place.context.isEmpty() ? resolve(id().name, stop) : m_place);
        const Kubectl kubectl(place, stop);
        const std::string script = link::bootstrapScript();
        SORTIE_LET(pipe, m_place.job.isEmpty() ? onSharedClaim(m_context.store(), kubectl, script)
                                               : inJob(m_context.store(), kubectl, m_place.job, script));
        return jobs::Channel{std::move(pipe), {Message(plainName()), agentHome, false}};
    }

    Result<std::unique_ptr<core::Placement>> placement() override
    {
        return std::unique_ptr<core::Placement>(new core::ClusterPlacement(m_context));
    }

    Result<std::unique_ptr<core::Scheduler>> scheduler() override
    {
        return std::unique_ptr<core::Scheduler>(new KubernetesScheduler(m_context, m_place));
    }

private:
    jobs::Context &m_context;
    kubernetes::Target m_place = kubernetes::Target::parse(id().name);
};

} // namespace

std::unique_ptr<jobs::Target> makeClusterTarget(jobs::Context &context, const TargetId &id)
{
    return std::make_unique<ClusterTarget>(context, id);
}

} // namespace sortie::targets
