#include "targets/kubernetes/clustertask.h"

#include "jobs/fetch.h"
#include "jobs/follow.h"
#include "jobs/ranks.h"
#include "jobs/supervision.h"
#include "platform/lock.h"
#include "protocol/ranks.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "targets/kubernetes/jobclaims.h"
#include "targets/kubernetes/submission.h"

#include <QHash>
#include <QSet>

namespace sortie::core {

using namespace kubernetes;
using jobs::Asking;

namespace {

/// A client that is watching the job fetches its outputs itself.
constexpr double secondsForOthers = 5;
constexpr double secondsBetweenQuestions = 15;

/// Returns whether all of it is here.
Result<bool> bringHome(jobs::Context &context, const store::Job &rank, const std::stop_token &stop)
{
    SORTIE_LET(job, jobs::catchUp(context, rank.id, stop));
    if (!job.hasJournal || job.hasOutputs || job.status.outputCount == 0)
        return job.hasJournal;
    if (unixTime() - job.status.endedAt < secondsForOthers && unixTime() > job.status.endedAt)
        return false;
    const auto fetched = jobs::fetchOutputs(context, job, Asking::Never, {stop});
    if (!fetched && fetched.error().code != ErrorCode::Gone)
        return fetched.error();
    return true;
}

/// Returns whether the pods are still needed.
Result<bool> reconcilePods(jobs::Context &context, const store::Job &job, const std::stop_token &stop)
{
    bool isNeeded = false;
    SORTIE_LET(ranks, jobs::ranksOf(context.store(), job));
    for (const store::Job &rank : ranks) {
        SORTIE_LET(isHome, bringHome(context, rank, stop));
        isNeeded |= !isHome;
    }
    if (!isNeeded)
        SORTIE_TRY(retract(context.store(), job.id, stop));
    return isNeeded;
}

/// Asks only the cluster, so that the staging pod can end while the jobs run.
Result<void> closeEnded(jobs::Context &context, const QList<Submission> &submissions,
                        const std::stop_token &stop)
{
    const Target &target = submissions.first().target;
    SORTIE_LET(presences, findPresences(Kubectl(target, stop), submissions));
    for (const auto &[id, presence] : presences) {
        const bool hasEnded = presence.entry().state == QueueEntry::State::Ended;
        // If an evicted job had started, catching up ends it and takes it out of its queue.
        if (!hasEnded && !(presence.isSetAside() && presence.eviction()))
            continue;
        const Result<store::Job> ended =
            jobs::catchUp(context, id, stop); // While the pod can still say why it ended.
        if (!ended && store::isFailure(ended.error()))
            return ended.error();
        logIfFailed(ended);
        context.disconnect(target.text());
        if (hasEnded)
            SORTIE_TRY(retract(context.store(), id, stop));
    }
    return {};
}

bool isHome(const store::Job &rank)
{
    return rank.hasJournal && (rank.hasOutputs || rank.status.outputCount == 0);
}

/// Brings what is fetched unasked. Returns whether the claims are gone from the cluster.
Result<bool> collect(jobs::Context &context, const QList<store::Job> &ranks, const std::stop_token &stop)
{
    QList<store::Job> ended;
    for (const store::Job &rank : ranks) {
        SORTIE_LET(job, jobs::catchUp(context, rank.id, stop));
        ended.append(job);
    }
    if (!ended.first().hasJournal || jobs::isPartlyFetched(ended.first()))
        return false;
    // A leader's fetch includes its followers', though for a failed job only as far as it could.
    bool isGone = true;
    for (const store::Job &job : ended) {
        if (isHome(job))
            continue;
        const auto left = job.isFollower() ? jobs::fetchOutputs(context, job, Asking::Never, {stop})
                                           : jobs::fetchUnasked(context, job, Asking::Never, {stop});
        if (!left && left.error().code != ErrorCode::Gone)
            return left.error();
        if (left && !job.isFollower() && !left->empty())
            return false;
        isGone &= !left;
    }
    return isGone && !std::ranges::all_of(ended, isHome);
}

bool hasSecret(const Submission &made)
{
    return std::ranges::any_of(made.objects, [](const QString &name) { return name.startsWith("secret/"); });
}

/// A Deployment's pods outlive a version that has failed or reached its cap, until it is removed.
bool mayEndByItself(const store::Job &job)
{
    return job.isService() && (job.isFinished() || job.request.maxHours > 0 ||
                               (!job.status.healthy && job.status.restarts == 0));
}

Result<store::Job> checkService(jobs::Context &context, const store::Job &job, const std::stop_token &stop)
{
    const bool hasTimeLeft =
        job.status.healthy && unixTime() < job.status.startedAt + job.request.maxHours * 3600;
    return hasTimeLeft ? job : jobs::catchUp(context, job.id, stop);
}

/// Keeps the questions to a cluster apart, and ends them where only the user can help, as with a sign-in.
class Pace {
public:
    [[nodiscard]] bool isDue(const QString &key) const
    {
        return !m_next.contains(key) || unixTime() > m_next[key];
    }
    [[nodiscard]] bool isHopeless(const QString &key) const { return m_hopeless.contains(key); }

    template <typename T>
    void note(const QString &key, const Result<T> &result, double pause)
    {
        constexpr int mostFailures = 240;
        m_next[key] = unixTime() + (result ? pause : secondsBetweenQuestions);
        if (!result)
            m_errors.append(result.error());
        if (!result && store::isFailure(result.error()))
            return;
        m_failures[key] = result ? 0 : m_failures[key] + 1;
        if (!result && (!jobs::isConnectionProblem(result.error()) || m_failures[key] > mostFailures))
            m_hopeless.insert(key);
    }

    QList<Error> takeErrors() { return std::exchange(m_errors, {}); }

private:
    QList<Error> m_errors;
    QHash<QString, double> m_next;
    QHash<QString, int> m_failures;
    QSet<QString> m_hopeless;
};

Result<void> release(jobs::Context &context, const JobClaims &claims, const std::stop_token &stop)
{
    for (int rank = 0; rank < claims.pods.size(); ++rank)
        context.disconnect(
            claims.target.withJob(toQt(protocol::idOfRank(claims.id.toStdString(), rank))).text());
    return releaseClaims(context.store(), claims.id, stop);
}

/// Returns whether there will be more to do. Outputs that are too large to fetch unasked keep their claims,
/// and this then goes on watching the store for their fetch.
Result<bool> reconcileClaims(jobs::Context &context, const JobClaims &claims, bool isSubmitted, Pace &pace,
                             const std::stop_token &stop)
{
    if (isLocked(jobs::launchLockPath(claims.id)))
        return true;
    SORTIE_LET(job, context.store().findJob(claims.id));
    SORTIE_LET(ranks, job ? jobs::ranksOf(context.store(), *job) : QList<store::Job>());
    if (const QString key = "release " + claims.id; std::ranges::all_of(ranks, isHome)) {
        if (!pace.isHopeless(key) && pace.isDue(key))
            pace.note(key, release(context, claims, stop), 0);
        return !pace.isHopeless(key);
    }
    const QString key = "collect " + claims.id;
    const double age = unixTime() - job->status.endedAt;
    const bool isOver = !isSubmitted || job->status.state == protocol::JobState::Uploading;
    if (!isOver || (age > 0 && age < secondsForOthers) || pace.isHopeless(key) || !pace.isDue(key))
        return true;
    const Result<bool> isGone = collect(context, ranks, stop);
    pace.note(key,
              isGone.valueOr(false) ? release(context, claims, stop)
              : isGone              ? Result<void>()
                                    : isGone.error(),
              secondsBetweenQuestions);
    return true;
}

} // namespace

Result<bool> reconcileClusters(jobs::Context &context, const std::stop_token &stop)
{
    static Pace pace;
    bool hasMore = false;
    std::map<QString, QList<Submission>> watched;
    QList<Error> failures;
    SORTIE_LET(all, Submissions(context.store()).all(&failures));
    SORTIE_LET(allClaims, JobClaimsTable(context.store()).all(&failures));
    for (const Submission &made : std::as_const(all)) {
        const auto stored = context.store().findJob(made.id);
        if (!stored)
            failures.append(stored.error());
        if (!stored || pace.isHopeless(made.id))
            continue;
        const std::optional<store::Job> &job = *stored;
        const bool isLeftOver = !job || (made.hasClaim && job->hasJournal);
        if (isLocked(jobs::launchLockPath(made.id)) || !pace.isDue(made.id)) {
            hasMore = true;
        } else if (isLeftOver) {
            pace.note(made.id, retract(context.store(), made.id, stop), 0);
            hasMore = true;
        } else if (!made.hasClaim) {
            pace.note(made.id, reconcilePods(context, *job, stop), 0);
            hasMore = true;
        } else if (mayEndByItself(*job)) {
            pace.note(made.id, checkService(context, *job, stop), secondsBetweenQuestions);
            hasMore = true;
        } else if ((hasSecret(made) || std::ranges::count(allClaims, made.id, &JobClaims::id) > 0) &&
                   !job->isService() && !pace.isHopeless(made.target.text())) {
            watched[made.target.text()].append(made);
            hasMore = true;
        }
    }
    for (const auto &[target, submissions] : watched) {
        if (pace.isDue(target))
            pace.note(target, closeEnded(context, submissions, stop), secondsBetweenQuestions);
    }
    for (const JobClaims &claims : std::as_const(allClaims)) {
        const bool isSubmitted = std::ranges::count(all, claims.id, &Submission::id) > 0;
        const Result<bool> isOpen = reconcileClaims(context, claims, isSubmitted, pace, stop);
        if (!isOpen)
            failures.append(isOpen.error());
        hasMore |= isOpen.valueOr(true);
    }
    return outcomeOf(hasMore, failures + pace.takeErrors());
}

} // namespace sortie::core
