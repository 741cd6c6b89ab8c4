#include "plan/provenance.h"

#include "base/textutil.h"
#include "plan/snapshot.h"
#include "platform/files.h"
#include "platform/process.h"
#include "store/localfiles.h"

#include <filesystem>

namespace sortie::app {

namespace {

bool isInRepository(std::string folder)
{
    for (; !folder.empty() && folder != "/"; folder = parentOf(folder)) {
        if (pathExists(folder + "/.git"))
            return true;
    }
    return false;
}

Result<std::string> askGit(const std::string &folder, const std::vector<std::string> &question)
{
    ProcessSpec git{{"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", folder}};
    git.arguments.insert(git.arguments.end(), question.begin(), question.end());
    return captureOutput(git, std::chrono::seconds(5));
}

Result<void> copyFromOriginal(const QString &original, const QString &jobId)
{
    using enum std::filesystem::copy_options;
    const std::string code = jobs::codeCopyFolder(jobId).toStdString();
    std::error_code problem;
    std::filesystem::copy(jobs::codeCopyFolder(original).toStdString(), code, recursive | copy_symlinks,
                          problem);
    if (problem)
        removeTree(code);
    return copyFile(jobs::specCopyPath(original), jobs::specCopyPath(jobId));
}

} // namespace

std::string gitCommitOf(const Plan &plan)
{
    const protocol::JobRequest &request = plan.request;
    const std::string folder = plan.folder().toStdString();
    if (!request.gitCommit.empty() || !request.gitUrl.empty() || !plan.workspace ||
        request.service.port != 0 || !isInRepository(folder))
        return request.gitCommit;
    const std::string commit(trimmed(askGit(folder, {"rev-parse", "--verify", "HEAD"}).valueOr({})));
    if (commit.empty())
        return {};
    return commit +
           (askGit(folder, {"status", "--porcelain", "--", "."}).valueOr("unknown").empty() ? "" : "+");
}

static Result<void> keepCode(const Plan &plan, const QString &jobId)
{
    if (!plan.workspace)
        return copyFromOriginal(QString::fromStdString(plan.request.id), jobId);
    if (plan.spec.service.script.isEmpty() || plan.request.service.port != 0 ||
        plan.workspaceBytes() > mostKeptCodeBytes)
        return {};
    return saveSnapshot(plan, jobs::codeCopyFolder(jobId));
}

std::string recordProvenance(const Plan &plan, const QString &jobId)
{
    logIfFailed(keepCode(plan, jobId)); // Else its version is deployed with the code of that day.
    return gitCommitOf(plan);
}

} // namespace sortie::app
