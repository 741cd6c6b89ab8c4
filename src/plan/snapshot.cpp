#include "plan/snapshot.h"

#include "plan/gitcommit.h"
#include "platform/files.h"
#include "platform/permissions.h"
#include "support/json.h"
#include "support/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <filesystem>

namespace sortie::core {

namespace fs = std::filesystem;
using protocol::Entry;

namespace {

/// Only files are copied: folders and links are whole in the manifest.
Result<void> copyFiles(const link::Scan &workspace, const fs::path &folder)
{
    for (const Entry &entry : workspace.manifest) {
        if (entry.kind != Entry::Kind::File)
            continue;
        const fs::path from = fs::path(workspace.root) / entry.path;
        std::error_code problem;
        fs::create_directories((folder / entry.path).parent_path(), problem);
        if (!problem)
            fs::copy_file(from, folder / entry.path, problem);
        if (problem)
            return makeError(problem == std::errc::no_space_on_device ? ErrorCode::DiskFull
                                                                      : ErrorCode::Failed,
                             Tr::tr("Cannot keep a copy of %1 for later launches: %2.")
                                 .arg(toQt(from.native()), toQt(problem.message())));
        // Tools such as make go by these times.
        fs::last_write_time(folder / entry.path, fs::last_write_time(from, problem), problem);
    }
    return {};
}

/// With other parameters, other folders of the project may be inputs, which travel apart.
void leaveOutInputs(Plan &plan)
{
    const QDir project(QFileInfo(plan.folder()).absoluteFilePath());
    for (const protocol::InputRequest &input : plan.request.inputs) {
        if (input.store.empty() || !plan.workspace)
            continue;
        const std::string path = project.relativeFilePath(toQt(input.source)).toStdString();
        std::erase_if(plan.workspace->manifest, [&](const Entry &entry) {
            return entry.path == path || entry.path.starts_with(path + '/');
        });
    }
}

} // namespace

Result<void> saveSnapshot(const Plan &plan, const QString &folder)
{
    const std::string root = folder.toStdString();
    removeTree(root);
    SORTIE_TRY(makeFolders(root + "/files"));
    closeToOthers(root); // The project's own folder may be closed to others.
    const link::Scan none;
    const link::Scan &workspace = plan.workspace ? *plan.workspace : none;
    SORTIE_TRY(copyFiles(workspace, root + "/files"));
    SORTIE_TRY(replaceFile(root + "/manifest", protocol::encodeManifest(workspace.manifest)));
    // JSON sorts the roles by name, and their order gives the ranks.
    QJsonArray roles;
    for (const spec::Role &role : plan.spec.distributed.roles)
        roles.append(role.name);
    const QJsonObject kept{{"spec", plan.specJson}, {"roles", roles}, {"commit", toQt(gitCommitOf(plan))}};
    return replaceFile(root + "/launch.json", QJsonDocument(kept).toJson().toStdString());
}

Result<Plan> planSnapshot(const QString &folder, const QString &specPath, const spec::ParamValues &params,
                          const std::stop_token &stop)
{
    const std::string root = folder.toStdString();
    SORTIE_LET(text, readFile(root + "/launch.json"));
    const QJsonObject kept = jsonObjectIn(text);
    spec::LoadedSpec loaded = spec::loadText(QJsonDocument(kept["spec"].toObject()).toJson(), specPath);
    std::ranges::stable_sort(loaded.spec.distributed.roles, {},
                             [order = kept["roles"].toVariant().toStringList()](const spec::Role &role) {
                                 return order.indexOf(role.name);
                             });
    SORTIE_LET(bytes, readFile(root + "/manifest"));
    SORTIE_LET(manifest, protocol::decodeManifest(bytes));
    SORTIE_LET(plan, makePlan(loaded, params, stop, link::Scan{root + "/files", std::move(manifest)}));
    leaveOutInputs(plan);
    plan.request.gitCommit = kept["commit"].toString().toStdString();
    return std::move(plan);
}

} // namespace sortie::core
