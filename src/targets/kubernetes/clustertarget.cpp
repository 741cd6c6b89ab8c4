#include "targets/kubernetes/clustertarget.h"

#include "base/wait.h"
#include "support/text.h"
#include "targets/kubernetes/stagingpod.h"
#include "targets/kubernetes/submission.h"

namespace sortie::kubernetes {

using OpenPipe = Result<std::unique_ptr<link::Pipe>>;

/// Whether it failed only for want of a running container.
static bool missedPod(const OpenPipe &pipe)
{
    return !pipe && (pipe.error().code == ErrorCode::NotFound || pipe.error().code == ErrorCode::Failed);
}

OpenPipe KubernetesBackend::runScript(const std::string &script, const std::stop_token &stop)
{
    const Target given = Target::parse(m_target);
    SORTIE_LET(target, given.space.isEmpty() || given.context.isEmpty() ? resolve(m_target, stop) : given);
    const Kubectl kubectl(target, stop);
    return given.job.isEmpty() ? inStaging(kubectl, script) : inJob(kubectl, given.job, script);
}

OpenPipe KubernetesBackend::inStaging(const Kubectl &kubectl, const std::string &script) const
{
    constexpr int mostAttempts = 5;
    OpenPipe pipe = kubectl.exec(stagingReference(), script);
    for (int attempt = 0; attempt < mostAttempts && missedPod(pipe); ++attempt) {
        // A pod that has just ended for being idle still passes for running.
        sleepFor(std::chrono::seconds(attempt), kubectl.stop());
        SORTIE_TRY(
            startStaging(m_store, kubectl, pipe.error().detail.find("jobs.batch") != std::string::npos));
        pipe = kubectl.exec(stagingReference(), script);
    }
    return pipe;
}

OpenPipe KubernetesBackend::inJob(const Kubectl &kubectl, const QString &id, const std::string &script) const
{
    SORTIE_LET(made, Submissions(m_store).find(leaderOf(id)));
    const QString ended = Tr::tr("The pod of job %1 has ended.").arg(id);
    if (!made)
        return makeError(ErrorCode::Gone, ended);
    // The agent in a new pod is at work a moment before the cluster reports the pod as running.
    constexpr int mostAttempts = 8;
    backends::QueueEntry entry;
    for (int attempt = 1; attempt <= mostAttempts; ++attempt) {
        SORTIE_LET(presences, findPresences(kubectl, {*made}));
        const Presence &presence = presences[made->id];
        if (const QJsonObject pod = presence.runningPod(rankIn(id)); !pod.isEmpty()) {
            if (OpenPipe pipe = kubectl.exec(referenceTo(pod), script); !missedPod(pipe))
                return pipe;
        }
        entry = presence.entryOf(rankIn(id));
        if (entry.state == backends::QueueEntry::State::Ended)
            return makeError(ErrorCode::Gone, entry.message.isEmpty() ? ended : entry.message);
        sleepFor(std::chrono::milliseconds(200 * attempt), kubectl.stop());
    }
    return makeError(ErrorCode::Unreachable,
                     Tr::tr("Job %1 has no running pod just now. %2").arg(id, entry.message).trimmed());
}

link::AgentSetup KubernetesBackend::agentSetup() const
{
    return {Target::parse(m_target).cluster().text(), agentHome, false};
}

QString innerTarget(const store::Job &job)
{
    const bool isInPod = isTarget(job.target) && !job.isFinished() &&
                         (job.status.state == protocol::JobState::Running || job.isService());
    return isInPod ? Target::parse(job.target).withJob(job.id).text() : job.target;
}

} // namespace sortie::kubernetes
