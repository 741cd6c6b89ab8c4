#pragma once

#include "plan/scheduler.h"
#include "targets/kubernetes/kubectl.h"

/// What the cluster's objects say of a job, in words for people.
namespace sortie::kubernetes {

/// One job's controllers and pods, or the staging pod's.
struct Presence {
    Objects controllers;
    Objects pods;
    /// The namespace's events of that type. They explain a pod that is stuck or was refused.
    Objects warnings;
    /// Kueue's Workloads, among which may be the job's. They explain a wait in a queue, and an eviction.
    Objects admissions;

    /// Those of `objects` that have this label.
    static Presence among(const Objects &objects, const QString &label, const QString &value);

    /// Whether `warnings` could add to what entryOf() says.
    [[nodiscard]] bool needsWarnings() const;
    /// The Jobs or pods whose `admissions` could add to it.
    [[nodiscard]] Objects queuedObjects() const;
    /// Whether its Job is suspended and has no pod at work. That ends a job which had started, though the
    /// cluster cannot tell such a job from one that has yet to.
    [[nodiscard]] bool isSetAside() const;
    /// Kueue's last one.
    [[nodiscard]] std::optional<core::QueueEntry> eviction() const;
    /// The whole job waits while any rank does, and has ended once none is running.
    [[nodiscard]] core::QueueEntry entry() const;
    [[nodiscard]] core::QueueEntry entryOf(int rank) const;
    /// That rank's pod or, of a service, a replica: a healthy one if there is any. Empty if none is running.
    [[nodiscard]] QJsonObject runningPod(int rank) const;
};

/// The end of a job that was set aside, where Kueue gives no reason.
core::QueueEntry suspension();

/// The namespace's events for Presence::warnings; none where the user may not read them.
Objects warningsIn(const Kubectl &kubectl);

} // namespace sortie::kubernetes
