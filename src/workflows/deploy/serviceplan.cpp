#include "workflows/deploy/serviceplan.h"

#include "base/phrase.h"
#include "base/unicode.h"
#include "link/sync/scan.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "platform/process.h"
#include "protocol/codec.h"
#include "protocol/pyproject.h"
#include "spec/params.h"
#include "support/paths.h"
#include "support/quoting.h"
#include "support/text.h"
#include "targets/targets.h"
#include "versions/files.h"
#include "workflows/deploy/pins.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace sortie::core {

using protocol::Entry;
using versions::Version;
using Device = ServiceOptions::Device;

namespace {

/// The spec and the files that a service runs with.
struct Source {
    spec::LoadedSpec loaded;
    link::Scan files;
    QStringList warnings;
};

bool hasService(const QJsonObject &spec)
{
    return !spec["service"]["script"].toArray().isEmpty();
}

spec::LoadedSpec loadJson(const QJsonObject &json, const QString &path)
{
    return spec::loadText(QString::fromUtf8(QJsonDocument(json).toJson()), path);
}

Result<Source> projectAsItIs(const Version &version, const QString &specPath, const std::stop_token &stop)
{
    if (!QFileInfo::exists(specPath))
        return makeError(
            ErrorCode::NotFound,
            Tr::tr(
                "%1 has no service of its own, and its project is not here. Name a project that has a service.")
                .arg(version.name()));
    SORTIE_LET(loaded, spec::loadValidFile(specPath));
    if (!hasService(loaded.json))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "%1 has no service. Add one, such as \"service: {script: [python app.py]}\", where app.py loads $SORTIE_MODEL and listens on $PORT.")
                .arg(paths::abbreviated(loaded.path)));
    SORTIE_LET(files, scanProject(QFileInfo(loaded.path).absolutePath(), stop));
    return Source{loaded, files, files.warnings};
}

Result<Source> findSource(const Version &version, const ServiceOptions &options, const std::stop_token &stop)
{
    if (!options.specPath.isEmpty()) {
        SORTIE_LET(path, spec::findSpec(options.specPath));
        return projectAsItIs(version, path, stop);
    }
    if (!keptService(version)) {
        SORTIE_LET(source, projectAsItIs(version, version.specPath, stop));
        source.warnings.append(
            Tr::tr("The code of %1 was not kept, so it runs with the project's files as they are now.")
                .arg(version.name()));
        return source;
    }
    QJsonObject json = version.spec();
    if (QJsonObject project = json["project"].toObject();
        project["type"] == "git" && !version.commit.isEmpty()) {
        project["ref"] = version.commit;
        json["project"] = project;
    }
    SORTIE_LET(files, link::scanInput(version.codeFolder() + "/files", stop));
    return Source{loadJson(json, version.specPath), files};
}

QJsonObject resourcesFor(const QJsonObject &service, Device device)
{
    QJsonObject resources = service["resources"].toObject();
    QJsonObject accelerators = resources["accelerators"].toObject();
    accelerators["n_accelerators"] = std::max(1, accelerators["n_accelerators"].toInt());
    if (accelerators["name"] == QJsonArray{"none"})
        accelerators.remove("name");
    if (device == Device::Gpu)
        resources["accelerators"] = accelerators;
    else if (device == Device::Cpu)
        resources.remove("accelerators");
    return resources;
}

/// The spec of a job whose run step is the service. What only training needs is gone.
QJsonObject specOfService(QJsonObject json, const ServiceOptions &options)
{
    const QJsonObject service = json["service"].toObject();
    for (const char *key : {"prepare", "test", "teardown", "io", "distributed"})
        json.remove(QLatin1String(key));
    json["run"] = QJsonObject{{"script", service["script"]}};
    json["resources"] = resourcesFor(service, options.device);
    QJsonObject job = json["job"].toObject();
    job["retries"] = 0;
    job["max_hours"] = options.maxHours.value_or(0);
    if (options.budget)
        job["budget"] = *options.budget;
    json["job"] = job;
    return json;
}

/// A service's workspace, as links to where its files are, so that planning copies no weights.
class Assembly {
public:
    void addLink(const std::string &path, const std::string &target)
    {
        m_items[path] = {Entry::Kind::Link, target};
    }
    void addText(const std::string &path, const QString &text)
    {
        m_items[path] = {Entry::Kind::File, text.toStdString()};
    }

    void addScan(const link::Scan &scan)
    {
        for (const Entry &entry : scan.manifest) {
            if (entry.kind == Entry::Kind::Folder)
                m_items[entry.path] = {Entry::Kind::Folder, {}};
            else
                addLink(entry.path,
                        entry.kind == Entry::Kind::Link ? entry.target : scan.root + "/" + entry.path);
        }
    }

    /// A link in its way, such as runs/ to a larger disk, becomes a folder.
    void addModelFile(const std::string &path, const std::string &target)
    {
        for (std::string folder = parentOf(path); !folder.empty(); folder = parentOf(folder))
            m_items[folder] = {Entry::Kind::Folder, {}};
        addLink(path, target);
    }

    /// The folder is named by what it holds, so one that an upload is reading never changes.
    [[nodiscard]] Result<QString> writeBelow(const QString &parent) const
    {
        Hasher hasher;
        for (const auto &[path, item] : m_items)
            hasher.add(path + '\0' + item.content + '\0');
        const QString folder = parent + '/' + toQt(hasher.digest().hex()).left(16);
        if (QFileInfo::exists(folder))
            return folder;
        SORTIE_TRY(makeFolders(parent.toStdString()));
        const QTemporaryDir draft(folder + "-XXXXXX");
        if (!draft.isValid())
            return systemError(phrase("make a folder in %1", parent.toStdString()));
        for (const auto &[path, item] : m_items)
            SORTIE_TRY(write(draft.path().toStdString() + "/" + path, item));
        if (!QDir().rename(draft.path(), folder) && !QFileInfo::exists(folder))
            return systemError(phrase("make %1", folder.toStdString()));
        return folder;
    }

private:
    struct Item {
        Entry::Kind kind = Entry::Kind::Folder;
        std::string content;
    };

    static Result<void> write(const std::string &path, const Item &item)
    {
        SORTIE_TRY(makeFolders(item.kind == Entry::Kind::Folder ? path : parentOf(path)));
        if (item.kind == Entry::Kind::File)
            return replaceFile(path, item.content, 0600, Durability::Cached);
        return item.kind == Entry::Kind::Link ? makeLink(path, item.content) : Result<void>();
    }

    std::map<std::string, Item> m_items;
};

void addPins(Assembly &assembly, const Source &source, const protocol::Origin &origin)
{
    const spec::Environment &environment = source.loaded.spec.environment;
    const bool isConda = !environment.conda.isEmpty();
    const std::string file = QDir::cleanPath(isConda ? environment.conda : environment.pip).toStdString();
    assembly.addText(protocol::originFile, toQt(protocol::toJson(origin)));
    if (!isSafeRelativePath(file))
        return assembly.addText(protocol::constraintsFile, pipConstraints(origin));
    const bool isCloned = source.loaded.spec.project.type == spec::Project::Type::Git;
    const QString original =
        toQt(isCloned ? origin.environmentText
                      : decodedText(readFile(source.files.root + "/" + file).valueOr({})));
    for (const Build build : {Build::Cpu, Build::Cuda})
        assembly.addText(protocol::pinnedFile(file, build == Build::Cuda),
                         protocol::isPyproject(file)
                             ? pipConstraints(origin)
                             : (isConda ? pinnedCondaFile : pinnedPipFile)(original, origin, build));
}

Result<QString> assemble(const Version &version, Source &source)
{
    Assembly assembly;
    assembly.addScan(source.files);
    for (const versions::File &file : version.files)
        assembly.addModelFile(file.path.toStdString(),
                              (version.filesFolder() + '/' + file.path).toStdString());
    const spec::Environment &environment = source.loaded.spec.environment;
    if (const protocol::Origin origin = version.origin(); !origin.packages.empty())
        addPins(assembly, source, origin);
    else if (!environment.conda.isEmpty() || !environment.pip.isEmpty())
        source.warnings.append(
            Tr::tr("%1 has no record of its packages, so it gets those that %2 asks for now.")
                .arg(version.name(), environment.conda + environment.pip));
    return assembly.writeBelow(version.folder() + "/serving");
}

/// The version's own values, where today's spec still has those parameters.
Result<spec::ParamValues> paramsFor(const Version &version, const spec::JobSpec &spec)
{
    spec::ParamValues given;
    for (const spec::Param &param : spec.params) {
        if (version.params.contains(param.name))
            given.insert(param.name, version.params.value(param.name));
    }
    return spec::resolveParams(spec.params, given);
}

std::string healthPath(const QString &written)
{
    const QString path = written.isEmpty() || written.startsWith('/') ? written : '/' + written;
    return encodedForSending(path).toStdString();
}

void makeService(Plan &plan, const Version &version, const ServiceOptions &options, const QString &name)
{
    const spec::Service &service = plan.spec.service;
    protocol::JobRequest &request = plan.request;
    request.name = name.toStdString();
    // One store for all of a deployment's versions, so that each sends only what changed.
    request.store =
        "projects/" + request.name + "-service-" +
        digestOf(paths::data().toStdString() + QSysInfo::machineHostName().toStdString()).hex().substr(0, 8);
    request.service = {options.port != 0 ? options.port : service.port, healthPath(service.health),
                       service.replicas, request.name};
    request.variables[protocol::modelVariable] = version.model().toStdString();
    request.variables[protocol::versionVariable] = version.name().toStdString();
    const spec::Accelerators &gpus = plan.spec.resources.accelerators;
    if (const bool wantsGpu = gpus.wanted() || gpus.mode == spec::Accelerators::Mode::Auto;
        wantsGpu || gpus.mode == spec::Accelerators::Mode::None || options.device == Device::Cpu)
        request.variables[protocol::deviceVariable] = wantsGpu ? "gpu" : "cpu";
    request.gitCommit = version.commit.toStdString();
}

} // namespace

QString deploymentName(const QString &project)
{
    static const QRegularExpression others("[^a-z0-9]+");
    static const QRegularExpression ends("^[^a-z]+|-+$");
    const QString name = project.toLower().replace(others, "-").left(40).remove(ends);
    // Two projects must not come to share a name because their own has no Latin letters.
    return name.isEmpty() ? "model-" + toQt(digestOf(project.toStdString()).hex()).left(6) : name;
}

ServiceOptions continuing(ServiceOptions options, const store::Job &old, const QString &target)
{
    constexpr double least = 1e-6; // 0 would mean no cap.
    const protocol::JobRequest &request = old.request;
    if (options.port == 0)
        options.port = request.service.port;
    if (const std::string device = valueOf(request.variables, protocol::deviceVariable);
        options.device == Device::Automatic && target == old.target && !device.empty())
        options.device = device == "gpu" ? Device::Gpu : Device::Cpu;
    if (!options.budget && request.billing.budget > 0)
        options.budget = std::max(least, request.billing.budget - old.cost());
    if (!options.maxHours && request.maxHours > 0)
        options.maxHours = std::max(least, request.maxHours - old.seconds() / 3600);
    return options;
}

bool keptService(const Version &version)
{
    return QFileInfo::exists(version.codeFolder() + "/launch.json") && hasService(version.spec());
}

Result<Plan> planService(const Version &version, const ServiceOptions &options, const std::stop_token &stop)
{
    const QString name = options.name.isEmpty() ? deploymentName(version.project) : options.name;
    if (name != deploymentName(name))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "\"%1\" cannot name a deployment. Use up to 40 small letters, digits and dashes, as in \"%2\".")
                .arg(name, deploymentName(name)));
    SORTIE_LET(source, findSource(version, options, stop));
    SORTIE_TRY(versions::verify(version, stop));
    SORTIE_LET(folder, assemble(version, source));
    // An older version's code may hold credential files, and the project's links may lead to some.
    const QString project = source.loaded.path.isEmpty() ? QString() : QFileInfo(source.loaded.path).path();
    SORTIE_LET(workspace, link::scanCopyOfProject(folder, project, stop));
    std::ranges::copy(source.files.credentials, std::back_inserter(workspace.credentials));
    const spec::LoadedSpec loaded =
        loadJson(specOfService(source.loaded.json, options), folder + "/sortie.yml");
    SORTIE_LET(params, paramsFor(version, loaded.spec));
    SORTIE_LET(plan, makePlan(loaded, params, stop, workspace));
    plan.workspace = std::move(workspace); // A cloned project gets them too.
    plan.specPath = source.loaded.path;
    plan.warnings += source.warnings;
    makeService(plan, version, options, name);
    return std::move(plan);
}

QStringList serviceWarnings(const Plan &plan, const QString &target)
{
    QStringList warnings;
    const jobs::Capabilities queue = targets::queueCapabilities(target);
    if (plan.request.service.replicas > 1 && !queue.replicates)
        warnings << Tr::tr("service.replicas is for Kubernetes. On %1, one copy runs.").arg(target);
    if (queue.limitsTime)
        warnings << Tr::tr(
            "On Slurm, the service waits in the queue, and ends at the partition's time limit.");
    return warnings;
}

} // namespace sortie::core
