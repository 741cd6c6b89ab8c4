#include "offers/gpus.h"
#include "starters/importers.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::starters {

namespace {

using spec::Unit;

/// Gathers the alternatives of `any_of` and `ordered` into one set of resources that allows each of them.
class Resources {
public:
    explicit Resources(Conversion &out) : m_out(out) {}

    void read(const Node &resources)
    {
        readPlace(resources);
        readAccelerators(m_out.take(resources, "accelerators"));
        m_out.addWord("resources.instance_types", m_out.takeText(resources, "instance_type"));
        keepLowest("resources.vcpus", m_out.takeNumber(resources, "cpus"));
        keepLowest("resources.memory", m_out.takeNumber(resources, "memory", Unit::Gigabytes));
        keepLowest("resources.storage", m_out.takeNumber(resources, "disk_size", Unit::Gigabytes));
        m_out.set("resources.max_price", m_out.takeNumber(resources, "max_hourly_cost"));
        m_out.set("resources.spot", m_out.takeFlag(resources, "use_spot"));
        if (textOf(entry(resources, "image_id")).startsWith("docker:"))
            m_out.set("environment.image", m_out.takeText(resources, "image_id").section(':', 1));
        readAutostop(resources);
        for (const char *key : {"any_of", "ordered"}) {
            for (const Node *choice : itemsOf(m_out.open(resources, key))) {
                read(m_out.open(*choice));
                m_out.note(
                    Tr::tr("The choices under %1 became one set of resources, of which Sortie shows the "
                           "cheapest match first.")
                        .arg(key));
            }
        }
    }

private:
    void keepLowest(const QString &path, double amount)
    {
        if (amount > 0 && amount < m_lowest.value(path, INFINITY))
            m_out.set(path, m_lowest[path] = amount);
    }

    void readPlace(const Node &resources)
    {
        const QStringList infra = m_out.takeText(resources, "infra").split('/');
        const auto part = [&](int place, const char *key) {
            const QString text = m_out.takeText(resources, key);
            return !text.isEmpty() ? text : infra.value(place) == "*" ? QString() : infra.value(place);
        };
        const QString cloud = part(0, "cloud").toLower();
        QString region = part(1, "region");
        const QString zone = part(2, "zone");
        if (QStringList{"k8s", "kubernetes", "ssh", "slurm"}.contains(cloud))
            return m_out.note(
                Tr::tr("The task ran on %1. In Sortie, the target is chosen at launch.").arg(cloud));
        if (!zone.isEmpty()) {
            static const QRegularExpression zoneLetter(R"((?<=\d)-?[a-z]$)");
            region = region.isEmpty() ? QString(zone).remove(zoneLetter) : region;
            m_out.note(
                Tr::tr("The zone %1 became the region %2: Sortie does not choose zones.").arg(zone, region));
        }
        m_out.addWord("resources.clouds", cloud);
        m_out.addWord("resources.regions", region);
    }

    /// "V100:4", {V100: 4}, a list of either, or a set such as {"L4:1", "A10G:1"}.
    void readAccelerators(const Node &accelerators)
    {
        if (accelerators.isScalar())
            return addAccelerator(textOf(accelerators));
        for (const Node &child : accelerators.children) {
            if (accelerators.isList())
                readAccelerators(child);
            else
                addAccelerator(child.isNull() ? child.name : child.name + ':' + child.text);
        }
    }

    void addAccelerator(const QString &text)
    {
        static const QRegularExpression size(R"(^\d+ ?GB\+?$)", QRegularExpression::CaseInsensitiveOption);
        if (text.isEmpty())
            return;
        double count = 1;
        for (const QString &piece : text.split(':')) {
            const QString part = piece.trimmed();
            const std::optional<double> number = spec::parseQuantity(part, Unit::None);
            if (size.match(part).hasMatch())
                keepLowest("resources.accelerators.vram",
                           spec::parseQuantity(part, Unit::Gigabytes).value_or(0));
            else if (number && !text.startsWith(piece))
                count = std::ceil(*number);
            else if (part.compare("nvidia", Qt::CaseInsensitive) != 0)
                m_out.addWord("resources.accelerators.name", offers::canonicalGpuName(part));
        }
        keepLowest("resources.accelerators.n_accelerators", count);
        if (text.startsWith("tpu-"))
            m_out.note(Tr::tr("%1 is a TPU. Sortie lists its price, but cannot set one up.").arg(text));
    }

    void readAutostop(const Node &resources)
    {
        const Node &autostop = entry(resources, "autostop");
        if (autostop.isMap())
            m_out.set("job.autostop.timeout_minutes", m_out.takeNumber(m_out.open(autostop), "idle_minutes"));
        else if (autostop.toJson().isBool())
            m_out.setNode("job.autostop.enabled", Node::fromJson(m_out.takeFlag(resources, "autostop")));
        else
            m_out.set("job.autostop.timeout_minutes", m_out.takeNumber(resources, "autostop", Unit::Minutes));
    }

    Conversion &m_out;
    QHash<QString, double> m_lowest;
};

void convertWorkdir(const Node &task, Conversion &out)
{
    if (const Node &workdir = entry(task, "workdir"); workdir.isMap()) {
        out.set("project.type", "git");
        out.set("project.url", out.takeText(out.open(workdir), "url"));
        out.set("project.ref", out.takeText(workdir, "ref"));
    } else if (const QString folder = out.takeText(task, "workdir");
               !QStringList{"", ".", "./"}.contains(folder)) {
        out.note(Tr::tr("workdir is %1. Sortie uploads the folder that holds the spec, so save it there.")
                     .arg(folder));
    }
}

void convertVariables(const Node &task, Conversion &out)
{
    if (const Node &variables = out.open(task, "envs"); variables.isMap()) {
        for (const Node &variable : variables.children) {
            out.take(variable);
            // A variable with no value is one that SkyPilot takes from the caller, as Sortie does a secret.
            if (variable.isNull())
                out.addWord("secrets", variable.name);
            else
                out.addVariable(variable.name, variable.text);
        }
    }
    const Node &secrets = out.take(task, "secrets");
    for (const Node &secret : secrets.children) {
        out.addWord("secrets", secrets.isMap() ? secret.name : secret.text);
        if (secrets.isMap() && !secret.isEmpty())
            out.note(Tr::tr("The value of the secret %1 was not copied.").arg(secret.name));
    }
}

/// SkyPilot fills the task's variables into the paths of its mounts.
QString withVariables(QString path, const Node &task)
{
    static const QRegularExpression mention(R"(\$\{?(\w+)\}?)");
    constexpr int mostMentions = 16;
    qsizetype from = 0;
    for (int turn = 0; turn < mostMentions; ++turn) {
        const QRegularExpressionMatch match = mention.match(path, from);
        if (!match.hasMatch())
            break;
        const QString value = textOf(entry(entry(task, "envs"), match.captured(1))).left(256);
        const QString filled = value.isEmpty() ? match.captured() : value;
        path.replace(match.capturedStart(), match.capturedLength(), filled);
        from = match.capturedStart() + filled.size();
    }
    return path;
}

void convertMounts(const Node &task, Conversion &out)
{
    const Node &mounts = out.open(task, "file_mounts");
    if (!mounts.isMap())
        return;
    for (const Node &mount : mounts.children) {
        out.take(mount);
        const std::vector<const Node *> sources = itemsOf(mount.isMap() ? entry(mount, "source") : mount);
        const QString destination = withVariables(mount.name, task);
        if (sources.empty())
            out.note(
                Tr::tr(
                    "%1 was a bucket that SkyPilot makes, and was left out. List what the job writes under "
                    "io.outputs.")
                    .arg(destination));
        for (const Node *source : sources) {
            const QString from = withVariables(textOf(*source), task);
            out.addInput(from, sources.size() > 1 ? destination + '/' + from.section('/', -1) : destination);
        }
        if (!sources.empty() && textOf(entry(mount, "mode")).startsWith("MOUNT", Qt::CaseInsensitive))
            out.note(Tr::tr("%1 is copied, not mounted: what the job writes there does not reach the bucket.")
                         .arg(destination));
    }
}

/// In SkyPilot, a pipeline has the status of its last command.
void keepPipelineRule(const Node &commands, const QString &step, Conversion &out)
{
    if (std::ranges::none_of(itemsOf(commands), [](const Node *command) {
            return QString(command->text).remove("||").contains('|');
        }))
        return;
    out.addCommand(step, "set +o pipefail");
    out.note(Tr::tr(
        "Steps with a pipeline begin with \"set +o pipefail\", so that only its last command counts, as "
        "in SkyPilot. Remove that line to have any failure in a pipeline fail the step."));
}

void convertStep(const Node &task, const QString &step, Conversion &out)
{
    static const QRegularExpression ownVariable(R"(\bSKYPILOT_[A-Z_]+)");
    keepPipelineRule(entry(task, step), step, out);
    for (const Node *command : itemsOf(out.take(task, step))) {
        out.addCommand(step, command->text);
        for (const QRegularExpressionMatch &match : ownVariable.globalMatch(command->text))
            out.note(Tr::tr("The commands use $%1, which only SkyPilot sets.").arg(match.captured()));
    }
}

void convertService(const Node &task, Conversion &out)
{
    const Node &service = out.open(task, "service");
    if (!service.isMap())
        return;
    keepPipelineRule(entry(task, "run"), "service", out);
    out.addCommand("service", textOf(entry(task, "run")));
    out.set("service.port", out.takeNumber(entry(task, "resources"), "ports"));
    out.set("service.replicas", out.takeNumber(service, "replicas"));
    const Node &probe = out.open(service, "readiness_probe");
    out.set("service.health",
            probe.isMap() ? out.takeText(probe, "path") : out.takeText(service, "readiness_probe"));
}

} // namespace

bool isSkyPilotTask(const Node &root)
{
    return std::ranges::any_of(std::array{"run", "setup", "resources", "file_mounts", "workdir"},
                               [&](const char *key) { return !entry(root, key).isNull(); });
}

void convertSkyPilot(const Node &task, Conversion &out)
{
    out.set("project.name", out.takeText(task, "name"));
    convertWorkdir(task, out);
    convertVariables(task, out);
    convertStep(task, "setup", out);
    convertStep(task, "run", out);
    Resources(out).read(out.open(task, "resources"));
    if (const double nodes = out.takeNumber(task, "num_nodes"); nodes > 1)
        out.set("distributed.nodes", nodes);
    convertMounts(task, out);
    convertService(task, out);
    const Node &podConfig = out.open(out.open(out.open(task, "config"), "kubernetes"), "pod_config");
    if (entry(podConfig, "spec").isMap())
        out.setPod(out.take(podConfig, "spec"));
}

} // namespace sortie::starters
