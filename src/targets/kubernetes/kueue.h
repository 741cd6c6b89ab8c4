#pragma once

#include "targets/kubernetes/kubectl.h"

/// Kueue's queues, and what it says of the work in them.
namespace sortie::kubernetes {

struct LocalQueues {
    bool hasKueue = false;
    bool areHidden = false; ///< The user may not list them.
    QStringList names;

    static Result<LocalQueues> find(const Kubectl &kubectl);
    /// The one named "default", or the only one. Empty where that leaves a choice.
    [[nodiscard]] QString usual() const;
    /// For a spec that names a queue which is not among them.
    [[nodiscard]] Error lacks(const QString &queue, const Target &target) const;
    /// For a spec that names none, where the cluster demands one and there is no usual one.
    [[nodiscard]] Error needsChoice(const Target &target) const;
};

/// Whether the cluster refused an object for being in no queue.
bool demandsQueue(const Error &error);
/// Empty if the object is in none of Kueue's.
QString queueOf(const QJsonObject &object);
/// Whether a Job is suspended, or Kueue keeps a pod from being scheduled.
bool isHeldBack(const QJsonObject &object);

/// Kueue's Workloads for these Jobs and pods, and perhaps for others. None where the user may not read them.
Objects admissionsFor(const Kubectl &kubectl, const Objects &owners);

} // namespace sortie::kubernetes
