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

    /// Those of `objects` that have this label.
    static Presence among(const Objects &objects, const QString &label, const QString &value);

    /// Whether `warnings` could add to what entryOf() says.
    [[nodiscard]] bool needsWarnings() const;
    /// The whole job waits while any rank does, and has ended once none is running.
    [[nodiscard]] core::QueueEntry entry() const;
    [[nodiscard]] core::QueueEntry entryOf(int rank) const;
    /// That rank's pod or, of a service, a replica: a healthy one if there is any. Empty if none is running.
    [[nodiscard]] QJsonObject runningPod(int rank) const;
};

/// The namespace's events for Presence::warnings; none where the user may not read them.
Objects warningsIn(const Kubectl &kubectl);

} // namespace sortie::kubernetes
