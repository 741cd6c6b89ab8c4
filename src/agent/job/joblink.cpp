#include "agent/job/joblink.h"

#include "base/phrase.h"
#include "platform/fd.h"
#include "platform/filestatus.h"
#include "protocol/visit.h"

#include <algorithm>

namespace sortie::agent {

using namespace protocol;

/// A deployment's version has no workspace of its own, and shows that of one replica.
static std::string targetForReplica(const std::string &id)
{
    return "../" + id + "/" + jobLinkName;
}

Result<void> pointLinkAt(const JobFolder &job, const std::string &folder)
{
    const std::string link = job.path(jobLinkName);
    const std::string next = link + ".next";
    removeFile(next);
    Result<void> made = makeLink(next, folder);
    if (made && !renameFile(next, link))
        made = systemError(phrase("link %1", link));
    if (!made)
        removeFile(link);
    return made;
}

Result<void> ensureLink(const JobFolder &job)
{
    const std::string link = job.path(jobLinkName);
    if (linkStatus(link) || job.writtenStatus().folder.empty())
        return {};
    std::string target = job.filesFolder();
    if (target == job.path("files")) {
        SORTIE_TRY(makeFolders(target));
    } else if (const std::string owner = readFile(target + ".owner").valueOr({}); owner != job.id()) {
        const std::vector<JobFolder> replicas = replicasOf(job);
        const auto replica = std::ranges::find(replicas, owner, &JobFolder::id);
        if (replica != replicas.end())
            SORTIE_TRY(ensureLink(*replica));
        target = replica != replicas.end() ? targetForReplica(owner) : job.path("files");
    }
    // A later job that has taken the workspace meanwhile has made the link, and that one is right.
    const Result<void> made = makeLink(link, target);
    return linkStatus(link) ? Result<void>() : made;
}

bool leadsTo(const JobFolder &job, const std::string &workspace)
{
    // A job that was requeued has had two. Sortie's folder may have several paths, so the numbers decide.
    const std::string target = targetOfLink(job.path(jobLinkName));
    return fileNameOf(target.empty() ? job.writtenStatus().folder : target) == fileNameOf(workspace);
}

bool keepsWorkspace(const JobFolder &job)
{
    if (pathExists(job.path(keepMarkName)))
        return true;
    const std::size_t suffix = job.id().rfind(".r");
    if (suffix == std::string::npos)
        return false;
    const std::string version = job.path("../" + job.id().substr(0, suffix) + "/");
    return pathExists(version + keepMarkName) &&
           targetOfLink(version + jobLinkName) == targetForReplica(job.id());
}

} // namespace sortie::agent
