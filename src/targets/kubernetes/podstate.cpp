#include "targets/kubernetes/podstate.h"

#include "support/text.h"
#include "targets/kubernetes/errors.h"
#include "targets/kubernetes/kueue.h"
#include "targets/kubernetes/podspec.h"

#include <QDateTime>

namespace sortie::kubernetes {

using core::QueueEntry;
using State = QueueEntry::State;

namespace {

QJsonValue named(const QJsonValue &list, const char *key, const QString &name)
{
    for (const QJsonValue entry : list.toArray()) {
        if (entry[key] == name)
            return entry;
    }
    return {};
}

QJsonValue conditionOf(const QJsonObject &object, const QString &type, const QString &status = "True")
{
    QJsonValue condition = named(object["status"]["conditions"], "type", type);
    return condition["status"] == status ? condition : QJsonValue();
}

QJsonValue containerOf(const QJsonObject &pod)
{
    return named(pod["spec"]["containers"], "name", containerName);
}

QJsonValue containerState(const QJsonObject &pod)
{
    return named(pod["status"]["containerStatuses"], "name", containerName)["state"];
}

bool isReplica(const QJsonObject &pod)
{
    return pod["metadata"]["labels"][deploymentLabel].isString();
}

int rankOf(const QJsonObject &pod)
{
    const QJsonValue notes = pod["metadata"]["annotations"];
    const QString index =
        notes["batch.kubernetes.io/job-completion-index"].toString(notes["volcano.sh/task-index"].toString());
    return pod["metadata"]["labels"][firstRankLabel].toString().toInt() + index.toInt();
}

bool isOlderThan(const QJsonObject &object, int seconds)
{
    return QDateTime::fromString(object["metadata"]["creationTimestamp"].toString(), Qt::ISODate)
               .secsTo(QDateTime::currentDateTimeUtc()) > seconds;
}

/// The cluster's words as a part of one of our sentences.
QString clause(const QString &text)
{
    // The scheduler goes on to say whom it could not pre-empt.
    QString cut = text.section(" preemption:", 0, 0).section(" no new claims", 0, 0).simplified().left(400);
    while (cut.endsWith('.') || cut.endsWith(','))
        cut.chop(1);
    return cut;
}

QString lastWarning(const Objects &warnings, const QJsonObject &object)
{
    for (const QJsonObject &event : warnings | std::views::reverse) {
        if (event["involvedObject"]["uid"] == object["metadata"]["uid"] &&
            event["reason"] != "FailedScheduling")
            return event["message"].toString();
    }
    return {};
}

QueueEntry waiting(EndReason reason, const Message &message)
{
    return {State::Waiting, reason, message};
}

QJsonObject admissionOf(const QJsonObject &owner, const Objects &admissions)
{
    for (const QJsonObject &admission : admissions) {
        if (named(admission["metadata"]["ownerReferences"], "uid", owner["metadata"]["uid"].toString())
                .isObject())
            return admission;
    }
    return {};
}

QueueEntry heldBack(const QJsonObject &object, const Objects &admissions)
{
    const QString queue = queueOf(object);
    if (queue.isEmpty())
        return waiting(EndReason::WaitingInQueue,
                       Tr::tr("The cluster has suspended the job until its turn comes."));
    const QJsonObject admission = admissionOf(object, admissions);
    QString said = conditionOf(admission, "QuotaReserved", "False")["message"].toString();
    for (const QJsonValue check : admission["status"]["admissionChecks"].toArray()) {
        if (said.isEmpty() && check["state"] != "Ready")
            said = check["name"].toString() + ": " + check["message"].toString(check["state"].toString());
    }
    return waiting(EndReason::WaitingInQueue,
                   said.isEmpty()
                       ? Tr::tr("Waiting in the Kueue queue %1.").arg(queue)
                       : Tr::tr("Waiting in the Kueue queue %1. A smaller request, or another queue, "
                                "may start sooner. Kueue says: %2.")
                             .arg(queue, clause(said)));
}

bool awaitsOwnClaim(const QJsonObject &pod)
{
    return pod["spec"]["nodeName"].toString().isEmpty() &&
           named(pod["spec"]["volumes"], "name", homeVolume)["ephemeral"].isObject();
}

/// Why the cluster has not made the pod's own claim, or a volume for it.
QString claimProblem(const QJsonObject &pod, const Objects &warnings)
{
    const QString name = pod["metadata"]["name"].toString();
    for (const QJsonObject &event : warnings | std::views::reverse) {
        const QString about = event["involvedObject"]["name"].toString();
        if (about == name + '-' + homeVolume || (about == name && event["reason"] == "FailedBinding"))
            return event["message"].toString();
    }
    return {};
}

QueueEntry unscheduled(const QJsonObject &pod, const QString &said)
{
    const QJsonValue asked = containerOf(pod)["resources"]["requests"];
    if (said.contains("Insufficient " + gpuResource))
        return waiting(
            EndReason::WaitingForGpu,
            Tr::tr("Waiting for GPUs: too few are free, and the job needs %1 on one node. Fewer GPUs, or "
                   "another type, may start sooner. The scheduler says: %2.")
                .arg(asked[gpuResource].toString(), clause(said)));
    if (said.contains("Insufficient"))
        return waiting(EndReason::WaitingForResources,
                       Tr::tr("Waiting for a node with enough free CPUs and memory. Lower resources.vcpus or "
                              "resources.memory to start sooner. The scheduler says: %1.")
                           .arg(clause(said)));
    if (said.contains("volume", Qt::CaseInsensitive))
        return waiting(
            EndReason::WaitingForVolume,
            Tr::tr("Waiting for a volume: %1. Check the claims in kubernetes.pod.").arg(clause(said)));
    return waiting(
        EndReason::WaitingForNode,
        Tr::tr("Waiting for a suitable node. Another GPU type, or other selectors and tolerations in "
               "kubernetes.pod, may help. The scheduler says: %1.")
            .arg(clause(said)));
}

QueueEntry pendingPod(const QJsonObject &pod, const Presence &presence)
{
    const Objects &warnings = presence.warnings;
    if (isHeldBack(pod))
        return heldBack(pod, presence.admissions);
    const QJsonValue refused = conditionOf(pod, "PodScheduled", "False");
    if (const QString said = refused["message"].toString();
        awaitsOwnClaim(pod) && !said.contains("Insufficient")) {
        if (const QString problem = claimProblem(pod, warnings); !problem.isEmpty())
            return waiting(EndReason::WaitingForVolume,
                           Tr::tr("The cluster has made no volume for the job: %1. Another storage class or "
                                  "size in the cluster's settings may help.")
                               .arg(clause(problem)));
        if (said.contains("PersistentVolumeClaim", Qt::CaseInsensitive))
            return waiting(EndReason::WaitingForVolume, Tr::tr("Waiting for the job's volume."));
    }
    if (refused.isObject())
        return unscheduled(pod, refused["message"].toString());
    const QString image = containerOf(pod)["image"].toString();
    const QJsonValue held = containerState(pod)["waiting"];
    const QString reason = held["reason"].toString();
    if (reason.contains("Image") || reason == "RegistryUnavailable")
        return waiting(
            EndReason::ImagePull,
            Tr::tr("The node cannot pull the image %1, and keeps trying. Check its name, and for a private "
                   "one add the registry's login in Sortie. The node says: %2.")
                .arg(image, clause(held["message"].toString(reason))));
    if (const QString problem = held["message"].toString(lastWarning(warnings, pod)); !problem.isEmpty())
        return waiting(
            EndReason::PodStuck,
            Tr::tr("The pod cannot start: %1. Check what kubernetes.pod refers to.").arg(clause(problem)));
    const QString node = pod["spec"]["nodeName"].toString();
    return waiting(EndReason::Starting,
                   node.isEmpty() || !isOlderThan(pod, 5)
                       ? Tr::tr("The pod is starting.")
                       : Tr::tr("The pod is starting on %1, which may first have to pull the image %2.")
                             .arg(node, image));
}

QueueEntry evicted(const QString &said)
{
    return {
        State::Ended, EndReason::Evicted,
        Tr::tr(
            "The cluster evicted the job's pod%1. Launch it again, from its last checkpoint if it has one.")
            .arg(said.isEmpty() ? QString() : ": " + clause(said))};
}

QueueEntry deleted()
{
    return {
        State::Ended, EndReason::PodDeleted,
        Tr::tr(
            "The job's pod was deleted from the cluster before the job had ended. Launch it again, from its "
            "last checkpoint if it has one.")};
}

QueueEntry endedPod(const QJsonObject &pod)
{
    const QJsonValue end = containerState(pod)["terminated"];
    if (end["reason"] == "OOMKilled") {
        const QString limit = containerOf(pod)["resources"]["limits"]["memory"].toString();
        return {
            State::Ended, EndReason::OutOfMemory,
            (limit.isEmpty()
                 ? Tr::tr("The job's pod was OOMKilled: its node ran out of memory.")
                 : Tr::tr("The job's pod was OOMKilled: it used more than its %1 of memory.").arg(limit)) +
                ' ' + Tr::tr("Raise resources.memory, or use fewer data-loader workers.")};
    }
    if (const QJsonValue disruption = conditionOf(pod, "DisruptionTarget"); disruption.isObject())
        return evicted(disruption["message"].toString());
    if (pod["status"]["reason"] == "Evicted")
        return evicted(pod["status"]["message"].toString());
    if (pod["metadata"]["deletionTimestamp"].isString())
        return deleted();
    if (end["message"].toString().contains("exec format error", Qt::CaseInsensitive))
        return {
            State::Ended, EndReason::PodFailed,
            Tr::tr("The image %1 is not made for the processor of the node %2. Use one that is, or choose "
                   "nodes by kubernetes.io/arch in the nodeSelector of kubernetes.pod.")
                .arg(containerOf(pod)["image"].toString(), pod["spec"]["nodeName"].toString())};
    if (end["reason"] == "StartError" || end["reason"] == "ContainerCannotRun")
        return {State::Ended, EndReason::PodFailed,
                Tr::tr("The job's container did not start: %1. The image needs /bin/sh.")
                    .arg(clause(end["message"].toString()))};
    if (const QString said = pod["status"]["message"].toString(); !said.isEmpty())
        return {State::Ended, EndReason::PodFailed,
                Tr::tr("The node ended the job's pod: %1.").arg(clause(said))};
    return {State::Ended}; // The job's own journal says more than an exit status does.
}

QueueEntry entryOfPod(const QJsonObject &pod, const Presence &presence)
{
    const QJsonValue state = containerState(pod);
    if (state["running"].isObject() && pod["status"]["phase"] != "Failed")
        return {State::Running};
    if (state["terminated"].isObject() || pod["status"]["phase"] == "Failed" ||
        pod["status"]["phase"] == "Succeeded")
        return endedPod(pod);
    return pendingPod(pod, presence);
}

std::optional<QueueEntry> endOf(const QJsonObject &controller)
{
    static const QStringList volcanoEnds{"Completed", "Failed", "Terminated", "Aborted"};
    if (const QJsonValue failure = conditionOf(controller, "Failed"); failure.isObject())
        return failure["reason"] == "PodFailurePolicy" ? evicted({}) : deleted();
    if (conditionOf(controller, "Complete").isObject())
        return QueueEntry{State::Ended};
    if (volcanoEnds.contains(controller["status"]["state"]["phase"].toString()))
        return deleted();
    return std::nullopt;
}

bool isSuspended(const QJsonObject &controller)
{
    return isHeldBack(controller) && !endOf(controller);
}

QueueEntry withoutPod(const Presence &presence)
{
    const Objects &controllers = presence.controllers;
    const Objects &warnings = presence.warnings;
    if (controllers.isEmpty() && !presence.pods.isEmpty())
        return deleted();
    if (controllers.isEmpty())
        return {State::Ended, EndReason::Vanished,
                Tr::tr("The job is no longer in the cluster: it was deleted, or ended more than a day ago.")};
    for (const QJsonObject &controller : controllers) {
        if (const std::optional<QueueEntry> end = endOf(controller); end && !end->reason.empty())
            return *end;
    }
    for (const QJsonObject &controller : controllers) {
        if (isSuspended(controller))
            return heldBack(controller, presence.admissions);
        const QString said =
            conditionOf(controller, "ReplicaFailure")["message"].toString(lastWarning(warnings, controller));
        if (said.contains("exceeded quota"))
            return waiting(
                EndReason::WaitingForQuota,
                Tr::tr("Waiting for room in the namespace's quota %1. It starts when other jobs there "
                       "end; a smaller request, or a higher quota, would help.")
                    .arg(describeQuota(said)));
        if (const QString queue = controller["spec"]["queue"].toString(); !queue.isEmpty())
            return waiting(
                EndReason::WaitingInQueue,
                Tr::tr("Waiting in the Volcano queue %1 until all of its pods fit at once.").arg(queue));
        if (!said.isEmpty())
            return waiting(EndReason::PodRefused,
                           Tr::tr("The cluster refuses to make the pod: %1.").arg(clause(said)));
    }
    const bool allEnded =
        std::ranges::all_of(controllers, [](const QJsonObject &one) { return endOf(one).has_value(); });
    return allEnded ? QueueEntry{State::Ended} : waiting(EndReason::Starting, Tr::tr("The pod is starting."));
}

bool isDeployment(const Presence &presence)
{
    return !presence.controllers.isEmpty() && presence.controllers.first()["kind"] == "Deployment";
}

/// A Deployment replaces its pods, so only its own removal ends a service.
QueueEntry entryOfService(const Presence &service)
{
    const bool isRunning = !service.runningPod(0).isEmpty();
    for (const QJsonObject &pod : service.pods) {
        if (const QueueEntry entry = entryOfPod(pod, service); entry.state == State::Waiting)
            return {isRunning ? State::Running : State::Waiting, entry.reason, entry.message};
    }
    return isRunning ? QueueEntry{State::Running} : withoutPod(service);
}

/// Once a rank has failed, the Job's controller deletes the others. So any other cause explains more.
int weightOf(const QueueEntry &end)
{
    return end.reason.empty() ? 0 : end.reason == EndReason::PodDeleted ? 1 : 2;
}

} // namespace

Presence Presence::among(const Objects &objects, const QString &label, const QString &value)
{
    Presence presence;
    for (const QJsonObject &object : objects) {
        if (object["metadata"]["labels"][label] == value)
            (object["kind"] == "Pod" ? presence.pods : presence.controllers).append(object);
    }
    return presence;
}

bool Presence::needsWarnings() const
{
    int wanted = 0;
    for (const QJsonObject &controller : controllers)
        wanted += endOf(controller) || isHeldBack(controller) || !isOlderThan(controller, 1)
                      ? 0
                      : controller["spec"]["parallelism"].toInt(1);
    const auto isStuck = [](const QJsonObject &pod) {
        return (containerState(pod)["waiting"]["reason"] == "ContainerCreating" && isOlderThan(pod, 10)) ||
               (awaitsOwnClaim(pod) && isOlderThan(pod, 3));
    };
    return pods.size() < wanted || std::ranges::any_of(pods, isStuck);
}

Objects Presence::queuedObjects() const
{
    Objects objects = controllers.isEmpty() || isDeployment(*this) ? pods : controllers;
    objects.removeIf([](const QJsonObject &object) { return queueOf(object).isEmpty(); });
    const bool isHeld = std::ranges::any_of(objects, isHeldBack);
    return !objects.isEmpty() && (isHeld || entry().state == State::Ended) ? objects : Objects();
}

bool Presence::isSetAside() const
{
    return std::ranges::any_of(controllers, isSuspended) &&
           std::ranges::all_of(pods, [](const QJsonObject &pod) {
               return pod["status"]["phase"] == "Succeeded" || pod["status"]["phase"] == "Failed";
           });
}

std::optional<QueueEntry> Presence::eviction() const
{
    for (const QJsonObject &owner : controllers + pods) {
        // Once the job is admitted again, the condition is false and says what it was "Previously".
        const QJsonValue found =
            named(admissionOf(owner, admissions).value("status")["conditions"], "type", "Evicted");
        if (!found.isObject())
            continue;
        const QString said = found["message"].toString().remove("Previously: ");
        if (found["reason"] != "Preempted" && !said.startsWith("Preempted"))
            return evicted(said);
        return QueueEntry{
            State::Ended, EndReason::Preempted,
            Tr::tr("Kueue pre-empted the job to make room for another. Launch it again, from its "
                   "last checkpoint if it has one. Kueue says: %1.")
                .arg(clause(said))};
    }
    return std::nullopt;
}

QueueEntry Presence::entryOf(int rank) const
{
    if (isDeployment(*this))
        return entryOfService(*this);
    const auto pod = std::ranges::find(pods, rank, rankOf);
    QueueEntry own = pod == pods.end() ? withoutPod(*this) : entryOfPod(*pod, *this);
    // Suspending a Job deletes its pods, and it gets new ones when its turn comes again.
    const bool isExplained =
        own.state != State::Ended || (!own.reason.empty() && own.reason != EndReason::PodDeleted);
    if (isExplained)
        return own;
    return std::ranges::any_of(controllers, isSuspended) ? withoutPod(*this) : eviction().value_or(own);
}

QueueEntry Presence::entry() const
{
    if (isDeployment(*this))
        return entryOfService(*this);
    const QJsonValue groupSize = pods.value(0).value("metadata")["annotations"][podGroupSizeNote];
    int count = groupSize.toString().toInt();
    for (const QJsonObject &controller : controllers)
        count += controller["spec"]["completions"].toInt(controller["spec"]["minAvailable"].toInt(1));
    bool isAlive = false;
    std::optional<QueueEntry> wait;
    std::optional<QueueEntry> end;
    for (int rank = 0; rank < std::max(count, 1); ++rank) {
        QueueEntry own = entryOf(rank);
        // A pod that is reported as starting may be at work already.
        isAlive |= own.state == State::Running || own.reason == EndReason::Starting;
        // What is known only of the Job is not this rank's.
        if (count > 1 && !own.message.empty() && own.reason != EndReason::Starting &&
            own.reason != EndReason::PodDeleted && own.reason != EndReason::WaitingInQueue &&
            own.reason != EndReason::Preempted && std::ranges::count(pods, rank, rankOf) > 0)
            own = {own.state, own.reason, Tr::tr("Rank %1: %2").arg(rank, own.message), true};
        if (own.state == State::Waiting && (!wait || wait->reason == EndReason::Starting))
            wait = own;
        if (own.state == State::Ended && (!end || weightOf(own) > weightOf(*end)))
            end = own;
    }
    return end && !isAlive ? *end : wait.value_or(QueueEntry{State::Running});
}

QJsonObject Presence::runningPod(int rank) const
{
    QJsonObject best;
    for (const QJsonObject &pod : pods) {
        const bool isLeaving = isReplica(pod) && pod["metadata"]["deletionTimestamp"].isString();
        if (rankOf(pod) == rank && containerState(pod)["running"].isObject() && !isLeaving &&
            (best.isEmpty() || conditionOf(pod, "Ready").isObject()))
            best = pod;
    }
    return best;
}

QueueEntry suspension()
{
    return evicted({});
}

Objects warningsIn(const Kubectl &kubectl)
{
    return kubectl.get({"events", "--field-selector=type=Warning"}).valueOr({});
}

} // namespace sortie::kubernetes
