#include "targets/kubernetes/kueue.h"

#include "base/textutil.h"
#include "support/text.h"
#include "targets/kubernetes/errors.h"
#include "targets/kubernetes/podspec.h"

namespace sortie::kubernetes {

Result<LocalQueues> LocalQueues::find(const Kubectl &kubectl)
{
    const Result<Objects> found = kubectl.get({"localqueues.kueue.x-k8s.io"});
    if (!found && lacksRight(found.error()))
        return LocalQueues{.hasKueue = true, .areHidden = true};
    if (!found && (contains(found.error().detail, "doesn't have a resource type") ||
                   found.error().code == ErrorCode::NotFound))
        return LocalQueues();
    SORTIE_TRY(found);
    LocalQueues queues{.hasKueue = true};
    for (const QJsonObject &queue : *found)
        queues.names.append(queue["metadata"]["name"].toString());
    return queues;
}

QString LocalQueues::usual() const
{
    return names.contains("default") ? "default" : names.size() == 1 ? names.first() : QString();
}

Error LocalQueues::lacks(const QString &queue, const Target &target) const
{
    const Message fact = Tr::tr("The namespace %1 has no Kueue queue %2.").arg(target.space, queue);
    return makeError(
        ErrorCode::BadInput,
        fact + ' ' +
            (names.isEmpty()
                 ? Tr::tr("Ask the cluster's administrator for a LocalQueue, or remove kubernetes.queue.")
                 : Tr::tr("Set kubernetes.queue to one of %1.").arg(names.join(", "))));
}

Error LocalQueues::needsChoice(const Target &target) const
{
    const Message fact = Tr::tr("The namespace %1 runs jobs only from a Kueue queue.").arg(target.space);
    return makeError(
        ErrorCode::BadInput,
        fact + ' ' +
            (names.isEmpty()
                 ? Tr::tr(
                       "Ask the cluster's administrator for a LocalQueue, and name it in kubernetes.queue.")
                 : Tr::tr("Set kubernetes.queue to one of %1.").arg(names.join(", "))));
}

bool demandsQueue(const Error &error)
{
    const QString said = toQt(error.detail).toLower();
    return said.contains("denied") && (said.contains("kueue") || said.contains("queue-name") ||
                                       said.contains("localqueue") || said.contains("local queue"));
}

QString queueOf(const QJsonObject &object)
{
    return object["metadata"]["labels"][queueLabel].toString();
}

bool isHeldBack(const QJsonObject &object)
{
    return object["spec"]["suspend"].toBool() || object["spec"]["schedulingGates"].toArray().contains(
                                                     QJsonObject{{"name", "kueue.x-k8s.io/admission"}});
}

Objects admissionsFor(const Kubectl &kubectl, const Objects &owners)
{
    QStringList uids;
    for (const QJsonObject &owner : owners)
        uids.append(owner["metadata"]["uid"].toString());
    QStringList arguments{"workloads.kueue.x-k8s.io"};
    // That of a group of pods has no such label.
    if (std::ranges::all_of(owners, [](const QJsonObject &owner) { return owner["kind"] == "Job"; }))
        arguments.append("--selector=kueue.x-k8s.io/job-uid in (" + uids.join(',') + ')');
    return kubectl.get(arguments).valueOr({});
}

} // namespace sortie::kubernetes
