#include "targets/kubernetes/podstate.h"

#include "support/text.h"
#include "targets/kubernetes/errors.h"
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

QueueEntry pendingPod(const QJsonObject &pod, const Objects &warnings)
{
    if (const QJsonValue refused = conditionOf(pod, "PodScheduled", "False"); refused.isObject())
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
    if (end["reason"] == "StartError" || end["reason"] == "ContainerCannotRun")
        return {State::Ended, EndReason::PodFailed,
                Tr::tr("The job's container did not start: %1. The image needs /bin/sh.")
                    .arg(clause(end["message"].toString()))};
    if (const QString said = pod["status"]["message"].toString(); !said.isEmpty())
        return {State::Ended, EndReason::PodFailed,
                Tr::tr("The node ended the job's pod: %1.").arg(clause(said))};
    return {State::Ended}; // The job's own journal says more than an exit status does.
}

QueueEntry entryOfPod(const QJsonObject &pod, const Objects &warnings)
{
    const QJsonValue state = containerState(pod);
    if (state["running"].isObject() && pod["status"]["phase"] != "Failed")
        return {State::Running};
    if (state["terminated"].isObject() || pod["status"]["phase"] == "Failed" ||
        pod["status"]["phase"] == "Succeeded")
        return endedPod(pod);
    return pendingPod(pod, warnings);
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

QueueEntry withoutPod(const Objects &controllers, const Objects &warnings)
{
    if (controllers.isEmpty())
        return {State::Ended, EndReason::Vanished,
                Tr::tr("The job is no longer in the cluster: it was deleted, or ended more than a day ago.")};
    for (const QJsonObject &controller : controllers) {
        if (const std::optional<QueueEntry> end = endOf(controller); end && !end->reason.empty())
            return *end;
    }
    for (const QJsonObject &controller : controllers) {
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
        if (controller["spec"]["suspend"].toBool())
            return waiting(EndReason::WaitingInQueue,
                           Tr::tr("The cluster has suspended the job until its turn comes."));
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
        if (const QueueEntry entry = entryOfPod(pod, service.warnings); entry.state == State::Waiting)
            return {isRunning ? State::Running : State::Waiting, entry.reason, entry.message};
    }
    return isRunning ? QueueEntry{State::Running} : withoutPod(service.controllers, service.warnings);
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
        wanted +=
            endOf(controller) || !isOlderThan(controller, 1) ? 0 : controller["spec"]["parallelism"].toInt(1);
    const auto isStuck = [](const QJsonObject &pod) {
        return containerState(pod)["waiting"]["reason"] == "ContainerCreating" && isOlderThan(pod, 10);
    };
    return pods.size() < wanted || std::ranges::any_of(pods, isStuck);
}

QueueEntry Presence::entryOf(int rank) const
{
    if (isDeployment(*this))
        return entryOfService(*this);
    const auto pod = std::ranges::find(pods, rank, rankOf);
    return pod == pods.end() ? withoutPod(controllers, warnings) : entryOfPod(*pod, warnings);
}

QueueEntry Presence::entry() const
{
    if (isDeployment(*this))
        return entryOfService(*this);
    int count = 0;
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
            own.reason != EndReason::PodDeleted && std::ranges::count(pods, rank, rankOf) > 0)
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

Objects warningsIn(const Kubectl &kubectl)
{
    return kubectl.get({"events", "--field-selector=type=Warning"}).valueOr({});
}

} // namespace sortie::kubernetes
