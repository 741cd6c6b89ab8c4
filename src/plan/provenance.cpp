#include "plan/provenance.h"

#include "plan/snapshot.h"
#include "platform/files.h"
#include "store/localfiles.h"

#include <filesystem>

namespace sortie::core {

namespace {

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

} // namespace sortie::core
