#include "workflows/launch/data/gather.h"

#include "link/sync/digests.h"
#include "link/sync/scan.h"
#include "plan/transfers.h"
#include "platform/files.h"
#include "platform/hardlink.h"
#include "support/localised.h"
#include "support/text.h"
#include "workflows/launch/data/datacheck.h"
#include "workflows/launch/data/jobinputs.h"
#include "workflows/launch/data/localprepare.h"

#include <QDir>

namespace sortie::core {

using namespace protocol;

namespace {

Result<void> rescanInput(Plan &plan, std::size_t index, const std::stop_token &stop)
{
    InputRequest &input = plan.request.inputs[index];
    const QFileInfo source(toQt(input.source));
    if (!source.exists())
        return makeError(
            ErrorCode::NotFound,
            Tr::tr(
                "The input %1 does not exist on this computer, and the prepare step did not make it. Correct io.inputs.")
                .arg(source.filePath()));
    SORTIE_LET(scan, link::scanDataset(source.filePath(), plan.folder(), stop));
    SORTIE_TRY(link::addDigests(scan, stop));
    input.file = source.isFile() ? scan.manifest.front().path : "";
    plan.inputs.at(index) = std::move(scan);
    return {};
}

bool isOfProject(const Plan &plan)
{
    return plan.workspace && toQt(plan.workspace->root) == QDir(plan.folder()).canonicalPath();
}

/// A snapshot, as of a sweep, with the `written` paths of the project in place of its own. The files are put
/// together in `root`.
Result<link::Scan> overlaid(const link::Scan &snapshot, const link::Scan &project,
                            const std::set<std::string> &written, const std::string &root)
{
    if (std::ranges::none_of(project.manifest, [&](const Entry &entry) {
            return entry.kind != Entry::Kind::Folder && written.contains(entry.path);
        }))
        return snapshot;
    std::map<std::string, Entry> entries;
    for (const link::Scan *scan : {&project, &snapshot}) {
        for (const Entry &entry : scan->manifest) {
            if (written.contains(entry.path) != (scan == &project))
                continue;
            entries.emplace(entry.path, entry);
            // A link to the project's file would change its times, and so make the step run again.
            if (entry.kind == Entry::Kind::File)
                SORTIE_TRY((scan == &project ? copyFile : linkOrCopy)(scan->root + "/" + entry.path,
                                                                      root + "/" + entry.path));
        }
    }
    link::Scan result{root};
    for (auto &[path, entry] : entries)
        result.manifest.push_back(std::move(entry));
    return result;
}

/// Takes in what the prepare step wrote to the project. Files that are on the machine already stay as they
/// are.
Result<void> rescanWorkspace(Plan &plan, const std::set<std::string> &written, const std::string &jobId,
                             const std::stop_token &stop)
{
    const QDir folder(plan.folder());
    if (!plan.workspace || plan.workspace->root.empty())
        return {};
    std::set<std::string> inputs;
    for (const InputRequest &input : plan.request.inputs) {
        if (!input.store.empty())
            inputs.insert(folder.relativeFilePath(toQt(input.source)).toStdString());
    }
    SORTIE_LET(scan, link::scanWorkspace(folder.path(), inputs, stop));
    SORTIE_TRY(link::addDigests(scan, stop));
    if (!isOfProject(plan)) {
        SORTIE_LET(together, overlaid(*plan.workspace, scan, written, plan.workspace->root + "-" + jobId));
        scan = std::move(together);
    }
    if (plan.workspaceBytes() <= largeWorkspaceBytes && totalSize(scan.manifest) > largeWorkspaceBytes)
        return makeError(
            ErrorCode::NeedsConsent,
            Tr::tr(
                "After the prepare step the project holds %1. Name the data in prepare.creates or io.inputs, "
                "or launch again to agree to the upload.")
                .arg(localBytes(totalSize(scan.manifest))));
    plan.workspace = std::move(scan);
    return {};
}

void dropLocalStep(JobRequest &request)
{
    std::erase_if(request.steps, [](const StepRequest &step) { return step.name == localPrepareStep; });
}

Result<void> prepare(jobs::Context &context, Plan &plan, Launch &launch,
                     const std::function<void(std::string_view)> &onOutput, bool &isPreparing, Fd &inUse)
{
    isPreparing = true;
    SORTIE_LET(ran, prepareHere(launch, inUse, onOutput));
    isPreparing = false;
    const std::set<std::string> written = writtenByPrepare(plan);
    const bool createsData = !localPrepareOf(plan.request)->creates.empty();
    dropLocalStep(plan.request);
    for (Node &node : launch.nodes)
        dropLocalStep(node.request);
    // Even where it did not run, another launch may have run it since the plan was made.
    for (std::size_t index = 0; index < plan.request.inputs.size(); ++index) {
        if (isAtHand(plan.request.inputs[index], plan.request))
            SORTIE_TRY(rescanInput(plan, index, launch.stop));
    }
    if (!written.empty() || (ran && isOfProject(plan)))
        SORTIE_TRY(rescanWorkspace(plan, written, launch.nodes.front().request.id, launch.stop));
    if (!createsData)
        inUse.close();
    if (ran) {
        SORTIE_LET(data, checkData(context, launch));
        launch.downloadBytes = data.downloadBytes;
    }
    return {};
}

} // namespace

Result<void> gatherData(jobs::Context &context, Plan &plan, Launch &launch,
                        const std::function<void(std::string_view)> &onOutput, bool &isPreparing, Fd &inUse)
{
    std::vector<InputRequest> &inputs = plan.request.inputs;
    const auto isOfJob = [](const InputRequest &input) { return input.source.starts_with(jobPrefix); };
    if (!localPrepareOf(plan.request) && std::ranges::none_of(inputs, isOfJob))
        return {};
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (!isOfJob(inputs[index]))
            continue;
        launch.onPhase(Tr::tr("Fetching %1").arg(toQt(inputs[index].source)));
        const auto onOutage = [&](const Error &) { launch.onPhase(Tr::tr("Waiting for the connection")); };
        SORTIE_LET(path,
                   fetchJobInput(context, inputs[index].source, {.stop = launch.stop, .onOutage = onOutage}));
        inputs[index].source = path.toStdString();
        SORTIE_TRY(rescanInput(plan, index, launch.stop));
    }
    if (localPrepareOf(plan.request))
        SORTIE_TRY(prepare(context, plan, launch, onOutput, isPreparing, inUse));
    for (Node &node : launch.nodes)
        node.request.inputs = inputs;
    launch.onPhase({});
    return {};
}

} // namespace sortie::core
