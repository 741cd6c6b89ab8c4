#include "plan/provenance.h"

#include "base/units.h"
#include "plan/gitcommit.h"
#include "plan/snapshot.h"
#include "platform/files.h"
#include "store/localfiles.h"

#include <filesystem>

namespace sortie::core {

namespace {

/// A larger project is not copied at each launch.
constexpr std::uint64_t mostKeptCodeBytes = 64 * mebibyte;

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

Result<void> keepCode(const Plan &plan, const QString &jobId)
{
    if (!plan.workspace)
        return copyFromOriginal(QString::fromStdString(plan.request.id), jobId);
    if (plan.spec.service.script.isEmpty() || plan.request.service.port != 0 ||
        plan.workspaceBytes() > mostKeptCodeBytes)
        return {};
    return saveSnapshot(plan, jobs::codeCopyFolder(jobId));
}

} // namespace

std::string recordProvenance(const Plan &plan, const QString &jobId)
{
    logIfFailed(keepCode(plan, jobId)); // Else its version is deployed with the code of that day.
    return gitCommitOf(plan);
}

} // namespace sortie::core
