#include "workflows/deploy/deployments.h"

#include "base/wait.h"
#include "jobs/control.h"
#include "jobs/follow.h"
#include "jobs/supervision.h"
#include "platform/process.h"
#include "protocol/service.h"
#include "support/text.h"

namespace sortie::core {

using store::Job;

namespace {

/// Also where its machine has stopped, so that how it ended cannot be read yet.
bool isOver(const Job &job)
{
    return job.isFinished() || job.status.endedAt > 0;
}

bool hasServed(const Job &job)
{
    return !isOver(job) &&
           (job.status.healthy || job.status.restarts > 0 || job.status.reason == EndReason::Unhealthy);
}

double endOf(const Job &job)
{
    return job.status.endedAt;
}

bool handOverByThemselves(const Job &one, const Job &other)
{
    return one.target == other.target && one.request.service.port == other.request.service.port &&
           one.request.scheduler.empty();
}

QList<Job> runningJobs(const Deployment &deployment)
{
    QList<Job> running = deployment.jobs;
    running.removeIf(isOver);
    return running;
}

bool needsSupervisor(const Deployment &deployment)
{
    const QList<Job> running = runningJobs(deployment);
    return std::ranges::any_of(running, [&](const Job &job) {
        return job.id != running.first().id && !handOverByThemselves(running.first(), job);
    });
}

void stopReplaced(jobs::Context &context, const Deployment &deployment, const std::stop_token &stop)
{
    const QList<Job> running = runningJobs(deployment);
    const auto successor = std::ranges::find_if(running, [](const Job &job) { return job.status.healthy; });
    for (auto job = successor; job != running.end(); ++job) {
        if (job != successor && !handOverByThemselves(*successor, *job))
            logIfFailed(jobs::cancel(context, *job, stop));
    }
}

} // namespace

const Job *Deployment::serving() const
{
    const auto found = std::ranges::find_if(jobs, hasServed);
    return found == jobs.end() ? nullptr : &*found;
}

const Job &Deployment::current() const
{
    const Job *job = serving();
    const auto running = std::ranges::find(jobs, false, isOver);
    return job ? *job : running != jobs.end() ? *running : *std::ranges::max_element(jobs, {}, endOf);
}

bool Deployment::isRunning() const
{
    return !std::ranges::all_of(jobs, isOver);
}

Deployment::State Deployment::state() const
{
    if (const Job *job = serving()) {
        const bool hasCandidate = job->id != runningJobs(*this).first().id;
        return !job->status.healthy ? State::Unhealthy : hasCandidate ? State::Updating : State::Healthy;
    }
    if (std::ranges::any_of(
            jobs, [](const Job &job) { return !isOver(job) && job.status.reason != EndReason::Stopping; }))
        return State::Starting;
    const Job &last = current();
    const bool reachedCap = last.status.reason.is(Reason::Cap);
    return last.status.state == protocol::JobState::Failed && !reachedCap ? State::Failed : State::Stopped;
}

double Deployment::cost() const
{
    double sum = 0;
    QHash<QString, double> paidUntil; // By machine.
    for (Job &job : QList(jobs.crbegin(), jobs.crend())) {
        double &from = job.request.billing.paidFrom;
        if (from <= 0)
            continue;
        double &until = paidUntil[job.target];
        from = std::max(from, until);
        sum += job.cost();
        until = std::max(until, job.status.endedAt > 0 ? job.status.endedAt : unixTime());
    }
    return sum;
}

std::optional<double> Deployment::budgetLeft() const
{
    const Job &job = current();
    if (isOver(job) || job.request.billing.budget <= 0)
        return std::nullopt;
    return std::max(0.0, job.request.billing.budget - job.cost());
}

const char *nameOf(Deployment::State state)
{
    static constexpr std::array names{"starting", "healthy", "updating", "unhealthy", "stopped", "failed"};
    return names.at(std::size_t(state));
}

QString versionOf(const Job &job)
{
    return toQt(valueOf(job.request.variables, protocol::versionVariable));
}

QList<Deployment> deploymentsIn(const QList<Job> &stored)
{
    QList<Deployment> found;
    for (const Job &job : stored) {
        if (!job.isService() || job.isFollower())
            continue;
        const QString name = toQt(job.request.service.deployment);
        const auto known = std::ranges::find(found, name, &Deployment::name);
        (known != found.end() ? *known : found.emplace_back(Deployment{name})).jobs.append(job);
    }
    return found;
}

store::Read<Deployment> findDeployment(const store::Store &store, const QString &name)
{
    store::Damage damage;
    SORTIE_LET(stored, store.jobs(&damage));
    QList<Deployment> found = deploymentsIn(stored);
    const bool isOnly = found.size() == 1;
    found.removeIf([&](const Deployment &one) {
        return name.isEmpty() ? !isOnly && !one.isRunning() : one.name != name;
    });
    if (found.size() == 1)
        return found.first();
    if (!damage.isEmpty())
        return damage.first();
    return makeError(
        ErrorCode::NotFound,
        name.isEmpty()
            ? Tr::tr("Name a deployment. \"sortie deploy list\" shows them.")
            : Tr::tr("There is no deployment \"%1\". \"sortie deploy list\" shows them.").arg(name));
}

Result<void> refresh(jobs::Context &context, Deployment &deployment, jobs::Asking asking,
                     const std::stop_token &stop)
{
    Result<void> outcome;
    for (Job &job : deployment.jobs) {
        if (job.isFinished())
            continue;
        const Result<Job> now = jobs::refreshStatus(context, job.id, asking, stop);
        job = now.valueOr(job);
        outcome = now ? outcome : now.error();
    }
    return outcome;
}

Result<void> stopDeployment(jobs::Context &context, const Deployment &deployment, const std::stop_token &stop)
{
    Result<void> outcome;
    for (const Job &job : deployment.jobs) {
        if (const Result<void> asked = jobs::cancel(context, job, stop); !asked)
            outcome = asked;
    }
    return outcome;
}

Result<void> removeDeployment(jobs::Context &context, const Deployment &deployment, bool evenIfUnreachable,
                              const std::stop_token &stop)
{
    if (deployment.isRunning())
        return makeError(ErrorCode::Busy, Tr::tr("%1 is still running. Stop it first.").arg(deployment.name));
    for (const Job &job : deployment.jobs)
        SORTIE_TRY(jobs::remove(context, job, evenIfUnreachable, stop));
    return {};
}

Result<void> removeDeployment(jobs::Context &context, const QString &name, bool evenIfUnreachable,
                              const std::stop_token &stop)
{
    SORTIE_LET(deployment, findDeployment(context.store(), name));
    return removeDeployment(context, deployment, evenIfUnreachable, stop);
}

void watchRollout(const store::Store &store, const QString &name)
{
    if (const Result<Deployment> deployment = findDeployment(store, name);
        deployment ? needsSupervisor(*deployment) : store::isFailure(deployment.error()))
        ensureSupervisor();
}

Result<bool> finishRollouts(jobs::Context &context, const std::stop_token &stop)
{
    bool hasMore = false;
    QList<Error> failures;
    SORTIE_LET(open, context.store().openJobs(&failures));
    for (Deployment &deployment : deploymentsIn(open)) {
        if (!needsSupervisor(deployment))
            continue;
        const Result<void> reached = refresh(context, deployment, jobs::Asking::Never, stop);
        stopReplaced(context, deployment, stop);
        if (!reached) {
            failures.append(reached.error());
            sleepFor(std::chrono::seconds(15), stop);
        }
        hasMore |= needsSupervisor(deployment);
    }
    return outcomeOf(hasMore, failures);
}

} // namespace sortie::core
