#include "targets/kubernetes/podspec.h"

#include "support/text.h"

#include <QSysInfo>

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

QJsonArray idleCommand(int seconds, int secondsAfterJob)
{
    return {
        "/bin/sh", "-c", idleScript, agentHome, QString::number(seconds), QString::number(secondsAfterJob)};
}

QJsonArray commandOf(const Workload &workload, const PodGroup &group, const QString &index)
{
    if (workload.claim.isEmpty())
        return idleCommand(secondsUntilStaged, secondsUntilFetched);
    if (workload.isService())
        return {workload.agent, "replica", agentHome, workload.id};
    if (workload.groups.size() == 1 && group.count == 1)
        return {workload.agent, "work", agentHome, workload.id};
    const QString script =
        QString(R"(exec "$0" work "$1" "$2" $((%1 + ${%2:-0})))").arg(group.firstRank).arg(index);
    return {"/bin/sh", "-c", script, workload.agent, agentHome, workload.id};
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

/// Terms are alternatives, so the GPU's label must be in each of the user's.
QJsonObject withGpuType(const QJsonObject &pod, const QMap<QString, QStringList> &labels)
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

QJsonObject basicPod(const QJsonObject &container, const QString &claim, int user)
{
    const QString processor = QSysInfo::buildCpuArchitecture(); // The agent's too.
    QJsonObject pod = withContainer(
        {{"restartPolicy", "Never"},
         {"enableServiceLinks", false},
         {"nodeSelector", QJsonObject{{"kubernetes.io/arch", processor == "x86_64" ? "amd64" : processor}}}},
        container);
    if (user != 0)
        pod = withoutPrivileges(pod, user);
    else if (!claim.isEmpty())
        pod["securityContext"] = QJsonObject{{"runAsUser", 0}};
    return mount(pod, "sortie", agentHome.section('/', 0, -2),
                 claim.isEmpty() ? QJsonObject{{"emptyDir", QJsonObject()}}
                                 : QJsonObject{{"persistentVolumeClaim", QJsonObject{{"claimName", claim}}}});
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
                               workload.claim, workload.user);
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
    else if (workload.groups.size() > 1 || group.count > 1)
        pod["subdomain"] = workload.objectName();
    return withGpuType(withAdditions(pod, workload.additions), group.gpuLabels);
}

QJsonObject stagingPodSpec(const Settings &settings)
{
    const QJsonObject resources{{"requests", QJsonObject{{"cpu", "100m"}, {"memory", "128Mi"}}},
                                {"limits", QJsonObject{{"cpu", "1"}, {"memory", "512Mi"}}}};
    QJsonObject pod = basicPod({{"image", settings.stagingImage},
                                {"imagePullPolicy", "IfNotPresent"},
                                {"command", idleCommand(settings.idleSeconds, settings.idleSeconds)},
                                {"env", listOf({{"name", "NVIDIA_VISIBLE_DEVICES"}, {"value", "void"}})},
                                {"resources", resources}},
                               settings.claimName(), settings.user);
    pod["automountServiceAccountToken"] = false;
    pod["terminationGracePeriodSeconds"] = 2;
    for (const QString &name : settings.pullSecrets)
        pod = merged(pod, QJsonObject{{"imagePullSecrets", listOf({{"name", name}})}}).toObject();
    return pod;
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

QString Workload::objectName() const
{
    // A role and a pod's number must still fit into the 63 characters of a host name.
    return validName(name, 28) + '-' + validName('x' + id, 13).mid(1);
}

} // namespace sortie::kubernetes
