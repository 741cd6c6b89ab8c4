#include "offers/gpus.h"
#include "spec/yaml/parse.h"
#include "starters/importers.h"
#include "support/quoting.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::starters {

namespace {

struct Role {
    QString command;
    QString container;
    QString machineType;
    double count = 0;
};

/// Its settings are under `name:` in a pipeline's config, and start with the name in options: --workerCount.
Role takeRole(const Node &config, const QString &name, Conversion &out)
{
    const bool isNested = entry(config, name).isMap();
    const Node &map = isNested ? out.open(config, name) : config;
    const QString prefix = isNested ? QString() : name;
    return {out.takeText(map, prefix + "Command"), out.takeText(map, prefix + "Container"),
            out.takeText(map, prefix + "MachineType"), out.takeNumber(map, prefix + "Count")};
}

/// The GPUs of the AWS types that Gradient's private clusters ran on.
QString gpusOfAwsType(const QString &type)
{
    static const QHash<QString, QString> known{
        {"p2.xlarge", "K80"},   {"p2.8xlarge", "K80x8"},  {"p2.16xlarge", "K80x16"},
        {"p3.2xlarge", "V100"}, {"p3.8xlarge", "V100x4"}, {"p3.16xlarge", "V100x8"},
        {"g4dn.xlarge", "T4"},  {"g4dn.2xlarge", "T4"},   {"g4dn.12xlarge", "T4x4"}};
    return known.value(type);
}

void convertMachineType(const QString &type, const QString &resources, Conversion &out)
{
    static const QRegularExpression cpuOnly(R"(^([CG]\d+|Free-CPU)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression gpus(R"(^(?:Free-)?(.*?)(?:x(\d{1,2}))?$)");
    const bool isAwsType = type.contains('.');
    if (isAwsType)
        out.addWord(resources + ".instance_types", type);
    const QRegularExpressionMatch match = gpus.match(isAwsType        ? gpusOfAwsType(type)
                                                     : type == "GPU+" ? "M4000"
                                                                      : type);
    if (const offers::Gpu *gpu = offers::identifyGpu(match.captured(1))) {
        out.addWord(resources + ".accelerators.name", gpu->name);
        out.set(resources + ".accelerators.n_accelerators", std::max(match.captured(2).toInt(), 1));
    } else if (cpuOnly.match(type).hasMatch()) {
        out.note(Tr::tr("The machine type %1 has no GPU, and its size was not carried over.").arg(type));
    } else if (!isAwsType && !type.isEmpty()) {
        out.note(Tr::tr("The machine type %1 is not one that Sortie knows, and was left out.").arg(type));
    }
}

void convertRole(const Role &role, const QString &folder, const QString &step, const QString &resources,
                 Conversion &out)
{
    if (!folder.isEmpty() && !role.command.isEmpty())
        out.addCommand(step, "cd " + readableShellWord(folder));
    out.addCommand(step, role.command);
    convertMachineType(role.machineType, resources, out);
    if (role.command.startsWith("sudo "))
        out.note(Tr::tr("The command starts with sudo, which a job on your own machine should do without."));
}

void convertRoles(const Node &config, Conversion &out)
{
    const QString folder = out.takeText(config, "workingDirectory");
    const Role single{out.takeText(config, "command"), out.takeText(config, "container"),
                      out.takeText(config, "machineType")};
    const Role worker = takeRole(config, "worker", out);
    const Role &main = worker.command.isEmpty() ? single : worker;
    convertRole(main, folder, "run", "resources", out);
    out.set("environment.image", main.container);

    QList<std::pair<QString, Role>> roles{{"worker", worker},
                                          {"parameter-server", takeRole(config, "parameterServer", out)},
                                          {"master", takeRole(config, "master", out)}};
    roles.removeIf([](const auto &role) { return role.second.command.isEmpty() && role.second.count == 0; });
    double nodes = 0;
    for (const auto &[name, role] : std::as_const(roles))
        nodes += std::max(role.count, 1.0);
    if (nodes < 2)
        return;
    out.set("distributed.nodes", nodes);
    if (roles.size() < 2)
        return;
    for (const auto &[name, role] : std::as_const(roles)) {
        const QString path = "distributed.roles." + name;
        out.set(path + ".count", std::max(role.count, 1.0));
        convertRole(role, folder, path, path + ".resources", out);
        if (!role.container.isEmpty() && role.container != main.container)
            out.note(
                Tr::tr("The %1 ran in %2. In Sortie, all roles share one image.").arg(name, role.container));
    }
}

void convertWorkspace(const Node &config, Conversion &out)
{
    static const QRegularExpression repository(
        R"(^(git\+|git@|git://|ssh://)|^https?://(?!.*\.(zip|tar|tgz|gz)$))");
    static const QRegularExpression credentials(R"((?<=://)[^/@]*:[^/@]*@)");
    for (const char *key : {"workspace", "workspaceUrl"}) {
        QString workspace = out.takeText(config, key);
        if (workspace.contains(credentials))
            out.note(Tr::tr("The password in the workspace's address was not copied."));
        workspace.remove(credentials);
        if (repository.match(workspace).hasMatch()) {
            out.set("project.type", "git");
            out.set("project.url", workspace.startsWith("git+") ? workspace.mid(4) : workspace);
            out.set("project.ref", out.takeText(config, "workspaceRef"));
        } else if (!QStringList{"", ".", "./", "none"}.contains(workspace)) {
            out.note(
                Tr::tr(
                    "The workspace is %1. Sortie uploads the folder that holds the spec, so keep the code there.")
                    .arg(workspace));
        }
    }
}

/// Gradient unpacks each dataset under data/NAME.
void convertDatasets(const Node &config, Conversion &out)
{
    static const QRegularExpression archive(R"(\.(zip|tar|tgz|tar\.\w+)$)");
    const std::vector<const Node *> addresses = itemsOf(out.take(config, "datasetUri"));
    const std::vector<const Node *> names = itemsOf(out.take(config, "datasetName"));
    for (std::size_t index = 0; index < addresses.size(); ++index) {
        const QString address = textOf(*addresses[index]);
        const QString name = index < names.size()
                                 ? textOf(*names[index])
                                 : address.section('/', -1, -1, QString::SectionSkipEmpty).remove(archive);
        out.addInput(address, "data/" + name, archive.match(address).hasMatch());
    }
}

void convertVariables(const Node &config, Conversion &out)
{
    for (const char *key : {"experimentEnv", "env"}) {
        const Node &given = entry(config, key);
        // On the command line they are JSON, which is YAML too.
        const Node variables = given.isScalar() ? spec::yaml::parse(given.text).root : given;
        if (!variables.isMap())
            continue;
        out.take(config, key);
        for (const Node &variable : variables.children)
            out.addVariable(variable.name, variable.isNull() ? QString() : variable.text);
    }
}

void convertModelPath(const Node &config, Conversion &out)
{
    for (const QString &path :
         {out.takeText(config, "modelPath"), out.takeText(out.open(config, "model"), "path")}) {
        const QString folder = workspacePath(path);
        if (folder.isEmpty())
            continue;
        out.addOutput(folder + "/**");
        if (path.startsWith('/'))
            out.note(Tr::tr("Outputs come from the workspace: have the command write to %1, not %2.")
                         .arg(folder, path));
    }
}

} // namespace

bool isGradientConfig(const Node &root)
{
    return std::ranges::any_of(
               std::array{"machineType", "workerMachineType", "workerCommand", "projectId", "worker"},
               [&](const char *key) { return !entry(root, key).isNull(); }) ||
           (!entry(root, "container").isNull() && !entry(root, "command").isNull());
}

void convertGradient(const Node &config, Conversion &out)
{
    out.take(config, "version");
    out.set("project.name", out.takeText(config, "name"));
    convertWorkspace(config, out);
    convertRoles(config, out);
    out.set("resources.spot", out.takeFlag(config, "isPreemptible"));
    convertVariables(config, out);
    convertDatasets(config, out);
    convertModelPath(config, out);
}

} // namespace sortie::starters
