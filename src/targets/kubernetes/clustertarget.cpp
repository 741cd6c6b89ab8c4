#include "targets/kubernetes/clustertarget.h"

#include "base/wait.h"
#include "support/text.h"
#include "targets/kubernetes/clusterplacement.h"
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

OpenPipe inStaging(const store::Store &store, const Kubectl &kubectl, const std::string &script)
{
    constexpr int mostAttempts = 5;
    OpenPipe pipe = kubectl.exec(stagingReference(), script);
    for (int attempt = 0; attempt < mostAttempts && missedPod(pipe); ++attempt) {
        // A pod that has just ended for being idle still passes for running.
        sleepFor(std::chrono::seconds(attempt), kubectl.stop());
        SORTIE_TRY(startStaging(store, kubectl, pipe.error().detail.find("jobs.batch") != std::string::npos));
        pipe = kubectl.exec(stagingReference(), script);
    }
    return pipe;
}

OpenPipe inJob(const store::Store &store, const Kubectl &kubectl, const QString &id,
               const std::string &script)
{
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
    KubernetesScheduler(store::Store store, kubernetes::Target target)
        : m_store(std::move(store)), m_target(std::move(target))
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
        for (const store::Job &job : jobs)
            entries[job.id] = presences[job.id].entry();
        return entries;
    }

    Result<void> withdraw(const store::Job &job, const std::stop_token &stop) override
    {
        return retract(m_store, job.id, stop);
    }

private:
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
        SORTIE_LET(pipe, m_place.job.isEmpty() ? inStaging(m_context.store(), kubectl, script)
                                               : inJob(m_context.store(), kubectl, m_place.job, script));
        return jobs::Channel{std::move(pipe), {Message(plainName()), agentHome, false}};
    }

    Result<std::unique_ptr<core::Placement>> placement() override
    {
        return std::unique_ptr<core::Placement>(new core::ClusterPlacement(m_context));
    }

    Result<std::unique_ptr<core::Scheduler>> scheduler() override
    {
        return std::unique_ptr<core::Scheduler>(new KubernetesScheduler(m_context.store(), m_place));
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
