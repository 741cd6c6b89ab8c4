#pragma once

#include "jobs/context.h"

namespace sortie::core {

/// A name and a port, and the jobs that have served there in turn: one for each deployed version.
struct Deployment {
    enum class State { Starting, Healthy, Updating, Unhealthy, Stopped, Failed };

    QString name;
    QList<store::Job> jobs; ///< Newest first, and never empty.

    /// The one that has the traffic, if any has.
    [[nodiscard]] const store::Job *serving() const;
    /// That one, else the newest that is running, else the last to end.
    [[nodiscard]] const store::Job &current() const;
    [[nodiscard]] bool isRunning() const;
    [[nodiscard]] State state() const;
    /// US dollars so far, for all of its versions. Time in which two shared a machine is paid for once.
    [[nodiscard]] double cost() const;
    /// US dollars until its budget stops it. Absent if it has none, or has ended.
    [[nodiscard]] std::optional<double> budgetLeft() const;
};

/// For scripts: "healthy".
const char *nameOf(Deployment::State state);
/// The name of the version that a service job runs.
QString versionOf(const store::Job &job);

/// `stored` are newest first, and so is the result. Other jobs are passed over.
QList<Deployment> deploymentsIn(const QList<store::Job> &stored);
/// An empty name stands for the only one, or the only one that is running.
store::Read<Deployment> findDeployment(const store::Store &store, const QString &name);

/// Asks the machines about its running jobs. If one cannot be reached, the others are still brought up to
/// date.
Result<void> refresh(jobs::Context &context, Deployment &deployment, jobs::Asking asking,
                     const std::stop_token &stop);

/// Asks each of its running jobs to end.
Result<void> stopDeployment(jobs::Context &context, const Deployment &deployment,
                            const std::stop_token &stop);

/// Deletes the jobs of one that has ended, with their logs.
Result<void> removeDeployment(jobs::Context &context, const Deployment &deployment, bool evenIfUnreachable,
                              const std::stop_token &stop);
Result<void> removeDeployment(jobs::Context &context, const QString &name, bool evenIfUnreachable,
                              const std::stop_token &stop);

/// Call it once a version's job is in the store. On one machine, the agents hand over between themselves;
/// otherwise the supervisor stops the old version when the new one is healthy.
void watchRollout(const store::Store &store, const QString &name);
/// The supervisor's task for that.
Result<bool> finishRollouts(jobs::Context &context, const std::stop_token &stop);

} // namespace sortie::core
