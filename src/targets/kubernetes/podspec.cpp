#include "targets/kubernetes/podspec.h"

#include "support/text.h"

#include <cmath>

namespace sortie::kubernetes {

namespace {

constexpr int secondsUntilStaged = 900;
constexpr int secondsUntilFetched = 6 * 3600;

/// Ends once it has been the container's only process for long enough: for $1 seconds, or $2 after a job.
/// Being stopped counts as failing, which leaves word of a deleted pod on its Job.
const QString idleScript = QStringLiteral(
    "trap 'exit 143' TERM; most=$1 later=$2 idle=0; while [ $idle -lt $most ]; do sleep 2 & wait; "
    "set -- /proc/[0-9]*; if [ $# -gt 1 ]; then idle=0; else idle=$((idle + 2)); fi; "
    "if [ -d $0/jobs ]; then most=$later; fi; done");

/// What builds of environments write to, below the agent's folder.
const QStringList environmentFolders{"environments", "tools/uv-cache", "tools/mamba"};

QJsonArray idleCommand(int seconds, int secondsAfterJob, const QString &first = {})
{
    return {"/bin/sh",
            "-c",
            first + idleScript,
            agentHome,
            QString::number(seconds),
            QString::number(secondsAfterJob)};
}

/// Goes on once the job is in the folder, and gives up after so long with no client there. A pod that the
/// cluster starts in place of one that had the job will never be sent it.
QString awaitingJob()
{
    return QString("test -z \"$SORTIE_WAS_STAGED\" || exit 1; trap 'exit 143' TERM; seen=; "
                   "until set -- $0/jobs/*/request.json; [ -e $1 ]; do "
                   "read -r now rest </proc/uptime; now=${now%.*}; set -- /proc/[0-9]*; "
                   "if [ $# -gt 1 ] || [ -z \"$seen\" ]; then seen=$now; fi; [ $((now - seen)) -lt ") +
           QString::number(secondsUntilStaged) +
           " ] || exit 1; sleep 0.2 2>/dev/null || sleep 1; done; trap - TERM; ";
}

QString choosingAgent(const QMap<QString, QString> &agents)
{
    if (agents.size() == 1)
        return "agent=" + agents.first() + "; ";
    QString script = "case `uname -m` in ";
    for (auto agent = agents.cbegin(); agent != agents.cend(); ++agent)
        script += machineOf(agent.key()) + ") agent=" + *agent + ";; ";
    return script + "*) echo Sortie has no agent for `uname -m`. >&2; exit 1;; esac; ";
}

QJsonArray commandOf(const Workload &workload, const PodGroup &group, const QString &index)
{
    const bool isStaged = !workload.claim.isEmpty();
    if (!isStaged && !workload.claimOfEachPod)
        return idleCommand(secondsUntilStaged, secondsUntilFetched);
    const QString verb = workload.isService() ? "replica" : "work";
    const bool hasRanks = !workload.isService() && workload.podCount() > 1;
    if (isStaged && !hasRanks && workload.agents.size() <= 1)
        return {workload.agents.values().value(0), verb, agentHome, workload.id};
    const QString rank =
        hasRanks ? QString(" $((%1 + ${%2:-0}))").arg(group.firstRank).arg(index) : QString();
    const QString script = "id=$1; " + choosingAgent(workload.agents) +
                           (isStaged ? QString() : awaitingJob()) + "exec $agent " + verb + R"( "$0" "$id")" +
                           rank;
    return {"/bin/sh", "-c", script, agentHome, workload.id};
}

QString memoryQuantity(double gigabytes)
{
    const auto mebibytes = qint64(std::ceil(gigabytes * 1024));
    return mebibytes % 1024 == 0 ? QString::number(mebibytes / 1024) + "Gi"
                                 : QString::number(mebibytes) + "Mi";
}

QJsonObject resourcesOf(const PodGroup &group)
{
    QJsonObject amounts;
    if (const auto millis = qint64(std::ceil(group.cpus * 1000)); millis > 0)
        amounts["cpu"] = millis % 1000 == 0 ? QString::number(millis / 1000) : QString::number(millis) + 'm';
    if (group.memoryGb > 0)
        amounts["memory"] = memoryQuantity(group.memoryGb);
    if (group.gpus > 0)
        amounts[group.slice.isEmpty() ? gpuResource : group.slice] = QString::number(group.gpus);
    return {{"requests", amounts}, {"limits", amounts}};
}

QJsonArray variablesOf(const Workload &workload, const PodGroup &group)
{
    std::map<std::string, std::string> plain = workload.variables;
    if (group.gpus == 0) // A CUDA image would otherwise be given all of the node's.
        plain.emplace("NVIDIA_VISIBLE_DEVICES", "void");
    if (workload.user != 0)
        plain.emplace("HOME", "/tmp");
    QJsonArray variables;
    for (const auto &[name, value] : plain) {
        if (!workload.secrets.contains(name)) // Kubernetes would expand $(NAME).
            variables.append(QJsonObject{{"name", toQt(name)}, {"value", toQt(value).replace('$', "$$")}});
    }
    for (const auto &secret : workload.secrets) {
        const QJsonObject key{{"name", workload.objectName()}, {"key", toQt(secret.first)}};
        variables.append(
            QJsonObject{{"name", toQt(secret.first)}, {"valueFrom", QJsonObject{{"secretKeyRef", key}}}});
    }
    if (workload.claim.isEmpty() && workload.claimOfEachPod) {
        const QJsonObject key{{"name", workload.objectName()}, {"key", stagedKey}, {"optional", true}};
        variables.append(
            QJsonObject{{"name", "SORTIE_WAS_STAGED"}, {"valueFrom", QJsonObject{{"configMapKeyRef", key}}}});
    }
    return variables;
}

QJsonArray listOf(const QJsonObject &only)
{
    return {QJsonValue(only)};
}

QJsonValue merged(const QJsonValue &base, const QJsonValue &more, const QString &key = {});

/// Entries of the same name, or for mounts the same path, are one entry.
QJsonArray mergedList(QJsonArray base, const QJsonArray &more, const QString &key)
{
    const QString identity = key == "volumeMounts" ? "mountPath" : "name";
    for (const QJsonValue entry : more) {
        const auto same = std::find_if(base.begin(), base.end(), [&](const QJsonValue &other) {
            return entry[identity].isString() && other[identity] == entry[identity];
        });
        if (same == base.end())
            base.append(entry);
        else
            *same = key == "containers" ? merged(*same, entry) : entry;
    }
    return base;
}

QJsonValue merged(const QJsonValue &base, const QJsonValue &more, const QString &key)
{
    if (base.isArray() && more.isArray())
        return mergedList(base.toArray(), more.toArray(), key);
    if (!base.isObject() || !more.isObject())
        return more;
    QJsonObject result = base.toObject();
    for (const QString &name : more.toObject().keys())
        result[name] = merged(base[name], more[name], name);
    return result;
}

QJsonObject withContainer(const QJsonObject &pod, QJsonObject fields)
{
    fields["name"] = containerName;
    return merged(pod, QJsonObject{{"containers", listOf(fields)}}).toObject();
}

/// A container with no image, or with no name, is the job's own. So are the keys that only a container has.
QJsonObject withAdditions(QJsonObject pod, QJsonObject additions)
{
    for (const QString key : {"volumeMounts", "env", "envFrom", "imagePullPolicy"}) {
        if (additions.contains(key))
            pod = withContainer(pod, {{key, additions.take(key)}});
    }
    if (!additions.value("containers").isArray())
        return merged(pod, additions).toObject();
    QJsonArray others;
    for (const QJsonValue entry : additions.take("containers").toArray()) {
        QJsonObject container = entry.toObject();
        if (container.contains("image") && entry["name"].toString(containerName) != containerName) {
            others.append(container);
            continue;
        }
        container.remove("command");
        container.remove("args");
        pod = withContainer(pod, container);
    }
    additions["containers"] = others;
    return merged(pod, additions).toObject();
}

/// Terms are alternatives, so one of the labels must be in each of the user's.
QJsonObject withNodeLabels(const QJsonObject &pod, const QMap<QString, QStringList> &labels)
{
    if (labels.isEmpty())
        return pod;
    const QString required = "requiredDuringSchedulingIgnoredDuringExecution";
    const QJsonArray given = pod["affinity"]["nodeAffinity"][required]["nodeSelectorTerms"].toArray();
    QJsonArray terms;
    for (const QJsonValue term : given.isEmpty() ? listOf({}) : given) {
        for (auto label = labels.cbegin(); label != labels.cend(); ++label) {
            const QJsonObject rule{
                {"key", label.key()}, {"operator", "In"}, {"values", QJsonArray::fromStringList(*label)}};
            terms.append(merged(term, QJsonObject{{"matchExpressions", listOf(rule)}}));
        }
    }
    QJsonObject nodes = pod["affinity"]["nodeAffinity"].toObject();
    nodes[required] = QJsonObject{{"nodeSelectorTerms", terms}};
    QJsonObject affinity = pod["affinity"].toObject();
    affinity["nodeAffinity"] = nodes;
    QJsonObject result = pod;
    result["affinity"] = affinity;
    return result;
}

/// Keeps it off the nodes that there is no agent for.
QJsonObject withProcessors(const QJsonObject &pod, const QStringList &processors)
{
    if (processors.size() == 1)
        return merged(pod, QJsonObject{{"nodeSelector", QJsonObject{{processorLabel, processors.first()}}}})
            .toObject();
    if (processors.isEmpty())
        return pod;
    // Many images exist only for this one.
    const QJsonObject usual{{"key", processorLabel}, {"operator", "In"}, {"values", QJsonArray{"amd64"}}};
    const QJsonObject wish{{"weight", 100}, {"preference", QJsonObject{{"matchExpressions", listOf(usual)}}}};
    const QJsonObject nodes{{"preferredDuringSchedulingIgnoredDuringExecution", listOf(wish)}};
    return withNodeLabels(
        merged(pod, QJsonObject{{"affinity", QJsonObject{{"nodeAffinity", nodes}}}}).toObject(),
        {{processorLabel, processors}});
}

/// What the "restricted" Pod Security level asks for.
QJsonObject withoutPrivileges(QJsonObject pod, int user)
{
    pod["securityContext"] = QJsonObject{{"runAsUser", user},
                                         {"runAsNonRoot", true},
                                         {"fsGroup", user},
                                         {"fsGroupChangePolicy", "OnRootMismatch"},
                                         {"seccompProfile", QJsonObject{{"type", "RuntimeDefault"}}}};
    const QJsonObject limits{{"allowPrivilegeEscalation", false},
                             {"capabilities", QJsonObject{{"drop", QJsonArray{"ALL"}}}}};
    return withContainer(pod, {{"securityContext", limits}});
}

QJsonObject mount(QJsonObject pod, const QString &name, const QString &path, QJsonObject volume)
{
    volume["name"] = name;
    pod = merged(pod, QJsonObject{{"volumes", listOf(volume)}}).toObject();
    return withContainer(pod, {{"volumeMounts", listOf({{"name", name}, {"mountPath", path}})}});
}

QJsonObject volumeOf(const QString &claim)
{
    return {{"persistentVolumeClaim", QJsonObject{{"claimName", claim}}}};
}

QJsonObject volumeOf(const Workload &workload)
{
    if (!workload.claim.isEmpty())
        return volumeOf(workload.claim);
    if (!workload.claimOfEachPod)
        return {{"emptyDir", QJsonObject()}};
    // The cluster makes such a claim for each pod of a Job, with its volume where that pod is scheduled.
    const QJsonObject labels{{jobLabel, workload.id}, {"app.kubernetes.io/managed-by", "sortie"}};
    const QJsonObject claim{{"metadata", QJsonObject{{"labels", labels}}},
                            {"spec", workload.claimOfEachPod->spec()}};
    return {{"ephemeral", QJsonObject{{"volumeClaimTemplate", claim}}}};
}

QJsonObject basicPod(const QJsonObject &container, const QJsonObject &volume, int user)
{
    QJsonObject pod = withContainer({{"restartPolicy", "Never"}, {"enableServiceLinks", false}}, container);
    if (user != 0)
        pod = withoutPrivileges(pod, user);
    else if (!volume.contains("emptyDir"))
        pod["securityContext"] = QJsonObject{{"runAsUser", 0}};
    return mount(pod, homeVolume, agentHome.section('/', 0, -2), volume);
}

QJsonObject withEnvironmentsOnDisk(QJsonObject pod)
{
    const QString name = "sortie-environments";
    pod = merged(pod, QJsonObject{{"volumes", listOf({{"name", name}, {"emptyDir", QJsonObject()}})}})
              .toObject();
    for (const QString &folder : environmentFolders) {
        const QJsonObject place{{"name", name}, {"mountPath", agentHome + '/' + folder}, {"subPath", folder}};
        pod = withContainer(pod, {{"volumeMounts", listOf(place)}});
    }
    return pod;
}

QJsonObject asService(QJsonObject pod, const protocol::ServiceRequest &service)
{
    QJsonObject probe{{"periodSeconds", 1}, {"timeoutSeconds", 5}};
    if (service.health.empty())
        probe["tcpSocket"] = QJsonObject{{"port", "http"}};
    else
        probe["httpGet"] = QJsonObject{{"path", toQt(service.health)}, {"port", "http"}};
    pod["restartPolicy"] = "Always";
    // A pod that is being removed gets requests until every node has heard of that.
    const QJsonObject linger{{"exec", QJsonObject{{"command", QJsonArray{"/bin/sh", "-c", "sleep 3"}}}}};
    return withContainer(pod, {{"ports", listOf({{"name", "http"}, {"containerPort", service.port}})},
                               {"readinessProbe", probe},
                               {"lifecycle", QJsonObject{{"preStop", linger}}}});
}

} // namespace

QJsonObject jobPodSpec(const Workload &workload, const PodGroup &group, const QString &index)
{
    QJsonObject pod = basicPod({{"image", workload.image},
                                {"command", commandOf(workload, group, index)},
                                {"env", variablesOf(workload, group)},
                                {"resources", resourcesOf(group)},
                                {"terminationMessagePolicy", "FallbackToLogsOnError"}},
                               volumeOf(workload), workload.user);
    if (workload.buildsOnPodsDisk && !workload.claim.isEmpty())
        pod = withEnvironmentsOnDisk(pod);
    // The agent gives the job's processes 30 seconds, and then keeps its outputs.
    pod["terminationGracePeriodSeconds"] = 60;
    // Data loaders pass batches through /dev/shm, of which a container otherwise has 64 MB.
    QJsonObject memory{{"medium", "Memory"}};
    if (group.memoryGb > 0)
        memory["sizeLimit"] = memoryQuantity(group.memoryGb);
    pod = mount(pod, "shm", "/dev/shm", {{"emptyDir", memory}});
    if (group.gpus > 0)
        pod["tolerations"] = listOf({{"key", gpuResource}, {"operator", "Exists"}, {"effect", "NoSchedule"}});
    if (!workload.registryLogin.isEmpty())
        pod["imagePullSecrets"] = listOf({{"name", workload.objectName() + "-registry"}});
    if (workload.isService())
        pod = asService(pod, workload.service);
    else if (workload.podCount() > 1)
        pod["subdomain"] = workload.objectName();
    return withProcessors(withNodeLabels(withAdditions(pod, workload.additions), group.gpuLabels),
                          workload.agents.keys());
}

QJsonObject stagingPodSpec(const StagingPod &staging, const Settings &settings)
{
    // Some clusters allow limits only a fifth above the requests.
    const QJsonObject resources{{"requests", QJsonObject{{"cpu", "250m"}, {"memory", "432Mi"}}},
                                {"limits", QJsonObject{{"cpu", "300m"}, {"memory", "512Mi"}}}};
    // A node that has to make a job's mount points makes them root's.
    const QString folders = "mkdir -p -m 700 $0; mkdir -p $0/" + environmentFolders.join(" $0/") + "; ";
    QJsonObject pod = basicPod({{"image", settings.stagingImage},
                                {"imagePullPolicy", "IfNotPresent"},
                                {"command", idleCommand(settings.idleSeconds, settings.idleSeconds, folders)},
                                {"env", listOf({{"name", "NVIDIA_VISIBLE_DEVICES"}, {"value", "void"}})},
                                {"resources", resources}},
                               volumeOf(staging.claim), staging.user);
    if (!staging.tolerations.isEmpty())
        pod["tolerations"] = staging.tolerations;
    pod["automountServiceAccountToken"] = false;
    pod["terminationGracePeriodSeconds"] = 2;
    for (const QString &name : settings.pullSecrets)
        pod = merged(pod, QJsonObject{{"imagePullSecrets", listOf({{"name", name}})}}).toObject();
    return withProcessors(pod, servedProcessors());
}

bool setsResource(const QJsonObject &additions, const QString &resource)
{
    const QJsonObject pod = withAdditions(withContainer({}, {}), additions);
    const QJsonValue given = pod["containers"][0]["resources"];
    return !given["requests"][resource].isUndefined() || !given["limits"][resource].isUndefined();
}

std::optional<int> userIn(const QJsonObject &additions)
{
    const QJsonObject pod = withAdditions(withContainer({}, {}), additions);
    for (const QJsonValue &user :
         {pod["containers"][0]["securityContext"]["runAsUser"], pod["securityContext"]["runAsUser"]}) {
        if (user.isDouble())
            return user.toInt();
    }
    return std::nullopt;
}

QJsonObject ClaimRequest::spec() const
{
    QJsonObject spec{{"accessModes", QJsonArray{isShared ? "ReadWriteMany" : "ReadWriteOnce"}},
                     {"resources", QJsonObject{{"requests", QJsonObject{{"storage", size}}}}}};
    if (storageClass)
        spec["storageClassName"] = *storageClass;
    return spec;
}

StagingPod StagingPod::of(const Settings &settings)
{
    return {Settings::ownName(), settings.claimName(), settings.user};
}

QString Workload::objectName() const
{
    // A role and a pod's number must still fit into the 63 characters of a host name.
    return validName(name, 28) + '-' + validName('x' + id, 13).mid(1);
}

} // namespace sortie::kubernetes
