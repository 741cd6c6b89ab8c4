#include "targets/kubernetes/manifests.h"

#include "support/text.h"

namespace sortie::kubernetes {

namespace {

/// A finished Job stays so long for Sortie to read why its pod ended, unless Sortie sees it sooner.
constexpr int secondsKept = 24 * 3600;

QJsonObject ownLabels(QJsonObject labels)
{
    labels["app.kubernetes.io/managed-by"] = "sortie";
    return labels;
}

QJsonObject object(const QString &version, const QString &kind, const QString &space, const QString &name,
                   const QJsonObject &labels, QJsonObject body)
{
    QJsonObject metadata{{"name", name}, {"labels", ownLabels(labels)}};
    if (!space.isEmpty())
        metadata["namespace"] = space;
    body["apiVersion"] = version;
    body["kind"] = kind;
    body["metadata"] = metadata;
    return body;
}

QJsonObject objectOf(const Workload &workload, const QString &version, const QString &kind,
                     const QString &suffix, const QJsonObject &body)
{
    return object(version, kind, workload.space, workload.objectName() + suffix, {{jobLabel, workload.id}},
                  body);
}

/// For an object or a pod's template.
QJsonObject withMetadata(QJsonObject object, const QString &field, const QString &key, const QString &value)
{
    QJsonObject metadata = object["metadata"].toObject();
    QJsonObject entries = metadata[field].toObject();
    entries[key] = value;
    metadata[field] = entries;
    object["metadata"] = metadata;
    return object;
}

QJsonObject queued(const Workload &workload, const QJsonObject &object)
{
    return workload.usesKueue ? withMetadata(object, "labels", queueLabel, workload.queue) : object;
}

QString serviceName(const Workload &workload)
{
    return distinctName(
        workload.service.deployment.empty() ? workload.name : toQt(workload.service.deployment), 63);
}

QString groupName(const PodGroup &group)
{
    return validName(group.role.isEmpty() ? "rank" : group.role, 10) + '-' + QString::number(group.firstRank);
}

QJsonObject podTemplate(const Workload &workload, const PodGroup &group, const QString &index)
{
    QJsonObject labels{{jobLabel, workload.id}, {firstRankLabel, QString::number(group.firstRank)}};
    if (workload.isService())
        labels[deploymentLabel] = serviceName(workload);
    QJsonObject metadata{{"labels", ownLabels(labels)}};
    if (!workload.isService()) // Autoscalers would otherwise evict it to save a node.
        metadata["annotations"] = QJsonObject{{"cluster-autoscaler.kubernetes.io/safe-to-evict", "false"},
                                              {"karpenter.sh/do-not-disrupt", "true"}};
    return queued(workload, {{"metadata", metadata}, {"spec", jobPodSpec(workload, group, index)}});
}

QJsonObject batchJob(const Workload &workload, const PodGroup &group)
{
    // An evicted pod disappears. This rule leaves word of it on the Job.
    const QJsonObject eviction{
        {"action", "FailJob"},
        {"onPodConditions", QJsonArray{QJsonObject{{"type", "DisruptionTarget"}, {"status", "True"}}}}};
    QJsonObject spec{{"backoffLimit", 0},
                     {"ttlSecondsAfterFinished", secondsKept},
                     {"podFailurePolicy", QJsonObject{{"rules", QJsonArray{eviction}}}},
                     {"template", podTemplate(workload, group, "JOB_COMPLETION_INDEX")}};
    if (workload.podCount() > 1) {
        spec["completionMode"] = "Indexed";
        spec["completions"] = group.count;
        spec["parallelism"] = group.count;
    }
    if (workload.usesKueue)
        spec["suspend"] = true;
    return queued(workload, objectOf(workload, "batch/v1", "Job",
                                     workload.groups.size() > 1 ? '-' + groupName(group) : QString(),
                                     {{"spec", spec}}));
}

Objects podGroup(const Workload &workload)
{
    Objects pods;
    for (const PodGroup &group : workload.groups) {
        for (int rank = group.firstRank; rank < group.firstRank + group.count; ++rank) {
            PodGroup one = group;
            one.firstRank = rank;
            one.count = 1;
            QJsonObject pod = podTemplate(workload, one, "JOB_COMPLETION_INDEX");
            QJsonObject metadata = pod["metadata"].toObject();
            metadata["name"] = workload.objectName() + '-' + groupName(one);
            metadata["namespace"] = workload.space;
            pod["metadata"] = metadata;
            pod["apiVersion"] = "v1";
            pod["kind"] = "Pod";
            pod = withMetadata(pod, "labels", "kueue.x-k8s.io/pod-group-name", workload.objectName());
            pod = withMetadata(pod, "annotations", podGroupSizeNote, QString::number(workload.podCount()));
            // Kueue would otherwise keep the group's quota for a pod in place of one that failed.
            pods.append(withMetadata(pod, "annotations", "kueue.x-k8s.io/retriable-in-group", "false"));
        }
    }
    return pods;
}

QJsonObject volcanoJob(const Workload &workload)
{
    QJsonArray tasks;
    for (const PodGroup &group : workload.groups)
        tasks.append(QJsonObject{{"name", groupName(group)},
                                 {"replicas", group.count},
                                 {"template", podTemplate(workload, group, "VC_TASK_INDEX")}});
    const QJsonObject endTogether{{"events", QJsonArray{"PodFailed", "PodEvicted"}},
                                  {"action", "TerminateJob"}};
    const QJsonObject spec{{"schedulerName", "volcano"},
                           {"queue", workload.queue},
                           {"minAvailable", workload.podCount()},
                           {"plugins", QJsonObject{{"env", QJsonArray()}}},
                           {"policies", QJsonArray{endTogether}},
                           {"ttlSecondsAfterFinished", secondsKept},
                           {"tasks", tasks}};
    return objectOf(workload, "batch.volcano.sh/v1alpha1", "Job", {}, {{"spec", spec}});
}

QJsonObject deployment(const Workload &workload)
{
    const QJsonObject spec{{"replicas", workload.service.replicas},
                           {"selector", QJsonObject{{"matchLabels", QJsonObject{{jobLabel, workload.id}}}}},
                           {"template", podTemplate(workload, workload.groups.first(), {})}};
    return queued(workload, objectOf(workload, "apps/v1", "Deployment", {}, {{"spec", spec}}));
}

} // namespace

Objects controllersOf(const Workload &workload)
{
    if (workload.isService())
        return Objects({deployment(workload)});
    if (workload.isPodGroup())
        return podGroup(workload);
    if (!workload.queue.isEmpty() && !workload.usesKueue)
        return Objects({volcanoJob(workload)});
    Objects jobs;
    for (const PodGroup &group : workload.groups)
        jobs.append(batchJob(workload, group));
    return jobs;
}

Objects companionsOf(const Workload &workload)
{
    Objects objects;
    QJsonObject secrets;
    for (const auto &[name, value] : workload.secrets)
        secrets[toQt(name)] = QString::fromLatin1(QByteArray::fromStdString(value).toBase64());
    if (!secrets.isEmpty())
        objects.append(objectOf(workload, "v1", "Secret", {}, {{"data", secrets}}));
    if (!workload.registryLogin.isEmpty())
        objects.append(objectOf(
            workload, "v1", "Secret", "-registry",
            {{"type", "kubernetes.io/dockerconfigjson"},
             {"data",
              QJsonObject{{".dockerconfigjson", QString::fromLatin1(workload.registryLogin.toBase64())}}}}));
    if (workload.podCount() > 1 && !workload.isService()) {
        const QJsonObject spec{{"clusterIP", "None"},
                               {"publishNotReadyAddresses", true},
                               {"selector", QJsonObject{{jobLabel, workload.id}}}};
        objects.append(objectOf(workload, "v1", "Service", {}, {{"spec", spec}}));
    }
    return objects;
}

QJsonObject samplePod(const Workload &workload, const PodGroup &group)
{
    return queued(workload, objectOf(workload, "v1", "Pod", '-' + groupName(group),
                                     {{"spec", jobPodSpec(workload, group, "JOB_COMPLETION_INDEX")}}));
}

QJsonObject deploymentService(const Workload &workload)
{
    const QJsonObject label{{deploymentLabel, serviceName(workload)}};
    // The pods' port goes by name, since versions may differ in it.
    const QJsonObject port{{"name", "http"}, {"port", workload.service.port}, {"targetPort", "http"}};
    return object("v1", "Service", workload.space, serviceName(workload), label,
                  {{"spec", QJsonObject{{"selector", label}, {"ports", QJsonArray{port}}}}});
}

QJsonObject keeperOf(const Workload &workload)
{
    const QJsonObject data{{"about",
                            "This keeps the job's volume claims until Sortie has fetched its results. "
                            "Deleting it deletes them."}};
    return objectOf(workload, "v1", "ConfigMap", {}, {{"data", data}});
}

QJsonObject claimManifest(const QString &space, const ClaimRequest &request)
{
    return object("v1", "PersistentVolumeClaim", space, Settings::ownName(), {}, {{"spec", request.spec()}});
}

QJsonObject stagingManifest(const QString &space, const StagingPod &staging, const Settings &settings)
{
    QJsonObject labels{{stagingLabel, staging.name}};
    if (settings.queuesStaging)
        labels[queueLabel] = settings.queue;
    // Not as a Job, since some clusters ban Jobs that only wait.
    return object("v1", "Pod", space, staging.name, labels, {{"spec", stagingPodSpec(staging, settings)}});
}

} // namespace sortie::kubernetes
