#include "offers/gpus.h"
#include "starters/importers.h"
#include "starters/shellwords.h"
#include "support/quoting.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::starters {

namespace {

/// Kubernetes fills in $(NAME) itself, so the shell has to do it now.
QString asShellWord(const QString &argument)
{
    static const QRegularExpression reference(R"(\$\(([A-Z_][A-Z0-9_]*)\))");
    QString word;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : reference.globalMatch(argument)) {
        if (match.capturedStart() > done)
            word += readableShellWord(argument.mid(done, match.capturedStart() - done));
        word += "\"${" + match.captured(1) + "}\"";
        done = match.capturedEnd();
    }
    return done == 0 || done < argument.size() ? word + readableShellWord(argument.mid(done)) : word;
}

QString commandLine(QStringList words, const Node &container)
{
    static const QRegularExpression shell("^(/usr)?(/bin/)?(ba)?sh$");
    static const QRegularExpression scriptFlag("^-[elux]*c[elux]*$");
    if (words.size() > 2 && words.at(2) == "--")
        words.removeAt(2);
    if (words.size() == 3 && shell.match(words.at(0)).hasMatch() &&
        scriptFlag.match(words.at(1)).hasMatch()) {
        QString script = words.at(2);
        for (const Node *variable : itemsOf(entry(container, "env"))) {
            const QString name = textOf(entry(*variable, "name"));
            if (script.contains("$("))
                script.replace("$(" + name + ')', "${" + name + '}');
        }
        return script;
    }
    std::ranges::transform(words, words.begin(), asShellWord);
    return words.join(' ');
}

void convertCommand(const Node &container, Conversion &out)
{
    QStringList words;
    for (const char *key : {"command", "args"}) {
        const Node &list = out.take(container, key);
        for (const Node *word : itemsOf(list)) {
            if (word->isNull())
                out.note(Tr::tr("The argument after %1 is empty. Fill it in under run.")
                             .arg(spec::quoted(words.value(words.size() - 1))));
            else if (list.isScalar() && words.isEmpty())
                words += splitCommand(word->text).valueOr({word->text});
            else
                words.append(word->text);
        }
    }
    if (const QString folder = out.takeText(container, "workingDir"); !folder.isEmpty() && !words.isEmpty())
        out.addCommand("run", "cd " + readableShellWord(folder));
    out.addCommand("run", commandLine(words, container));
    if (entry(container, "command").isEmpty() && !words.isEmpty())
        out.note(
            Tr::tr("The container has arguments but no command. If its image has an entry point, put that "
                   "before them under run."));
}

const Node *findDocument(const std::vector<Node> &documents, const QString &kind, const Node &reference)
{
    const auto found = std::ranges::find_if(documents, [&](const Node &document) {
        return textOf(entry(document, "kind")) == kind &&
               textOf(entry(entry(document, "metadata"), "name")) == textOf(entry(reference, "name"));
    });
    return reference.isMap() && found != documents.end() ? &*found : nullptr;
}

/// Returns the sources that are not in the file, which only the cluster can read.
std::vector<Node> convertVariableSources(const Node &container, const std::vector<Node> &documents,
                                         Conversion &out)
{
    std::vector<Node> inCluster;
    for (const Node *source : itemsOf(out.take(container, "envFrom"))) {
        const QString prefix = textOf(entry(*source, "prefix"));
        if (const Node *secret = findDocument(documents, "Secret", entry(*source, "secretRef"))) {
            for (const char *key : {"stringData", "data"}) {
                for (const Node &value : entry(out.open(*secret), key).children)
                    out.addWord("secrets", prefix + value.name);
            }
            out.note(
                Tr::tr("The keys of the Secret %1 are listed under secrets. Their values were not copied.")
                    .arg(textOf(entry(entry(*secret, "metadata"), "name"))));
        } else if (const Node *map = findDocument(documents, "ConfigMap", entry(*source, "configMapRef"))) {
            for (const Node &value : entry(out.open(*map), "data").children)
                out.addVariable(prefix + value.name, textOf(value));
        } else {
            inCluster.push_back(*source);
        }
    }
    return inCluster;
}

/// Returns the variables whose values only the cluster has.
std::vector<Node> convertVariables(const Node &container, Conversion &out)
{
    std::vector<Node> inCluster;
    for (const Node *variable : itemsOf(out.take(container, "env"))) {
        const QString name = textOf(entry(*variable, "name"));
        const Node &from = entry(*variable, "valueFrom");
        if (entry(from, "secretKeyRef").isMap()) {
            out.addWord("secrets", name);
            out.note(
                Tr::tr("%1 came from a Secret in the cluster, and is now listed under secrets.").arg(name));
        } else if (from.isMap()) {
            inCluster.push_back(*variable);
        } else {
            out.addVariable(name, textOf(entry(*variable, "value")));
            if (entry(*variable, "value").isNull() && out.hasVariable(name))
                out.note(Tr::tr("%1 has no value. Fill it in under env.").arg(name));
        }
    }
    return inCluster;
}

/// A limit stands for the request where there is none. Kubernetes counts bare sizes in bytes.
double takeAmount(const Node &resources, const QString &key, Conversion &out,
                  spec::Unit unit = spec::Unit::None)
{
    double amount = 0;
    for (const char *kind : {"limits", "requests"}) {
        const Node &amounts = out.open(resources, kind);
        const QString text = textOf(entry(amounts, key)).trimmed();
        bool isBare = false;
        const double bare = text.toDouble(&isBare);
        if (key == "cpu" && text.endsWith('m'))
            amount = out.takeText(amounts, key).chopped(1).toDouble() / 1000;
        else if (const double given = out.takeNumber(amounts, key, unit); given > 0)
            amount = isBare && unit == spec::Unit::Gigabytes ? std::ceil(bare / (1 << 30)) : given;
    }
    return amount;
}

void convertResources(const Node &container, Conversion &out)
{
    const Node &resources = out.open(container, "resources");
    out.set("resources.accelerators.n_accelerators", std::max(takeAmount(resources, "nvidia.com/gpu", out),
                                                              takeAmount(resources, "amd.com/gpu", out)));
    out.set("resources.vcpus", takeAmount(resources, "cpu", out));
    out.set("resources.memory", takeAmount(resources, "memory", out, spec::Unit::Gigabytes));
    out.set("resources.storage", takeAmount(resources, "ephemeral-storage", out, spec::Unit::Gigabytes));
}

void addGpuIfKnown(const QString &label, const QString &value, Conversion &out)
{
    if (label.contains("gpu") || label.contains("accelerator")) {
        if (const offers::Gpu *gpu = offers::identifyGpu(value))
            out.addWord("resources.accelerators.name", gpu->name);
    }
}

/// What the pod asks of its node's GPUs holds off the cluster too.
void convertNodeLabels(const Node &pod, Conversion &out)
{
    for (const Node &label : entry(pod, "nodeSelector").children)
        addGpuIfKnown(label.name, textOf(label), out);
    const Node &required = entry(entry(entry(pod, "affinity"), "nodeAffinity"),
                                 "requiredDuringSchedulingIgnoredDuringExecution");
    for (const Node *term : itemsOf(entry(required, "nodeSelectorTerms"))) {
        for (const Node *rule : itemsOf(entry(*term, "matchExpressions"))) {
            const QString label = textOf(entry(*rule, "key"));
            const QString test = textOf(entry(*rule, "operator"));
            for (const Node *value : itemsOf(entry(*rule, "values"))) {
                if (label == "nvidia.com/gpu.memory" && test == "Gt")
                    out.set("resources.accelerators.vram", std::ceil(textOf(*value).toInt() / 1024.0));
                else if (test == "In" && label != "nvidia.com/gpu.memory")
                    addGpuIfKnown(label, textOf(*value), out);
            }
        }
    }
}

/// Takes all that is left in the map.
std::vector<Node> takeRest(const Node &map, Conversion &out)
{
    std::vector<Node> rest;
    for (const Node &child : map.children) {
        if (map.isMap() && !out.isTaken(child) && !child.isNull())
            rest.push_back(out.take(child));
    }
    return rest;
}

/// Returns what of it only Kubernetes can use.
std::vector<Node> convertContainer(const Node &container, const std::vector<Node> &documents, Conversion &out)
{
    out.set("environment.image", out.takeText(container, "image"));
    convertCommand(container, out);
    convertResources(container, out);
    const Node sources =
        block(Node::Kind::List, "envFrom", convertVariableSources(container, documents, out));
    const Node variables = block(Node::Kind::List, "env", convertVariables(container, out));
    std::vector<Node> rest = takeRest(container, out);
    for (const Node *list : {&sources, &variables}) {
        if (!list->isEmpty())
            rest.push_back(*list);
    }
    return rest;
}

void convertPod(const Node &pod, const std::vector<Node> &documents, Conversion &out)
{
    const std::vector<const Node *> containers = itemsOf(out.open(pod, "containers"));
    const auto withGpu = std::ranges::find_if(containers, [](const Node *container) {
        return !entry(entry(entry(*container, "resources"), "limits"), "nvidia.com/gpu").isNull();
    });
    const Node *trainer = withGpu != containers.end() ? *withGpu
                          : containers.empty()        ? nullptr
                                                      : containers.front();
    std::vector<Node> kept;
    for (const Node *container : containers) {
        out.open(*container);
        if (container == trainer)
            kept.insert(kept.begin(),
                        block(Node::Kind::Map, {}, convertContainer(*container, documents, out)));
        else
            kept.push_back(block(Node::Kind::Map, {}, takeRest(*container, out)));
    }
    convertNodeLabels(pod, out);
    out.take(pod, "restartPolicy");
    std::vector<Node> rest = takeRest(pod, out);
    const auto isMoreThanName = [](const Node &setting) { return setting.name != "name"; };
    if (kept.size() > 1 || (!kept.empty() && std::ranges::any_of(kept.front().children, isMoreThanName)))
        rest.push_back(block(Node::Kind::List, "containers", std::move(kept)));
    if (rest.empty())
        return;
    QStringList names;
    for (const Node &setting : rest)
        names.append(setting.name);
    out.note(
        Tr::tr("These went into kubernetes.pod, and apply only on a cluster: %1.").arg(names.join(", ")));
    out.setPod(block(Node::Kind::Map, {}, std::move(rest)));
}

void convertJobSettings(const Node &settings, Conversion &out)
{
    out.set("job.retries", std::min(out.takeNumber(settings, "backoffLimit"), 1000.0));
    out.set("job.max_hours", out.takeNumber(settings, "activeDeadlineSeconds") / 3600);
    // Only the pods of an indexed job work together; others are repeats, which are reported as left out.
    const bool isIndexed = out.takeText(settings, "completionMode") == "Indexed";
    for (const char *key : {"completions", "parallelism"}) {
        if (textOf(entry(settings, key)) == "1")
            out.take(settings, key);
        else if (isIndexed)
            out.set("distributed.nodes", out.takeNumber(settings, key));
    }
}

} // namespace

bool isKubernetesJob(const Node &root)
{
    return QStringList{"Job", "CronJob", "Pod"}.contains(textOf(entry(root, "kind")));
}

void convertKubernetes(const Node &job, const std::vector<Node> &documents, Conversion &out)
{
    out.take(job, "apiVersion");
    const QString kind = out.takeText(job, "kind");
    const Node &metadata = out.open(job, "metadata");
    out.set("project.name", out.takeText(metadata, "generateName").remove(QRegularExpression("-$")));
    out.set("project.name", out.takeText(metadata, "name"));

    const Node *settings = &out.open(job, "spec");
    if (kind == "CronJob")
        settings = &out.open(out.open(*settings, "jobTemplate"), "spec");
    if (kind == "Pod")
        return convertPod(*settings, documents, out);
    convertJobSettings(*settings, out);
    const Node &podTemplate = out.open(*settings, "template");
    out.take(out.open(podTemplate, "metadata"), "name");
    convertPod(out.open(podTemplate, "spec"), documents, out);
}

} // namespace sortie::starters
