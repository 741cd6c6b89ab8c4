#include "plan/gitcommit.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "platform/process.h"

namespace sortie::core {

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

} // namespace sortie::core
