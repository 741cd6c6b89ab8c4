#include "agent/files/outputs.h"

#include "agent/files/tree.h"
#include "base/glob.h"
#include "base/textutil.h"
#include "base/walk.h"
#include "metrics/names.h"
#include "protocol/weights.h"

#include <algorithm>
#include <set>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

using Paths = std::set<std::string>;

/// Folders of installed software, whose ".pth" and ".bin" files are no weights.
bool holdsSoftware(const std::string &folder, std::string_view name)
{
    return name == ".git" || name == "site-packages" || name == "node_modules" || name == ".cache" ||
           pathExists(folder + "/pyvenv.cfg") || pathExists(folder + "/conda-meta");
}

Paths defaultOutputs(const std::string &folder, double startedAt)
{
    Paths paths;
    std::vector<std::string> configs;
    walkTree(folder, [&](const std::string &path, const struct stat &status) {
        if (S_ISDIR(status.st_mode))
            return !holdsSoftware(folder + "/" + path, fileNameOf(path));
        // Uploaded files have whole-second times from before the job.
        const bool written = status.st_mtim.tv_nsec != 0 || double(status.st_mtime) > startedAt;
        if (written && S_ISREG(status.st_mode) && (isWeightsFile(path) || metrics::isMetricFile(path)))
            paths.insert(path);
        else if (written && (fileNameOf(path) == "config.yaml" || fileNameOf(path) == "config.json"))
            configs.push_back(path);
        return false;
    });
    // Detectron2's and Hugging Face's weights need the settings that lie beside them.
    for (const std::string &config : configs) {
        if (std::ranges::any_of(paths,
                                [&](const std::string &path) { return parentOf(path) == parentOf(config); }))
            paths.insert(config);
    }
    return paths;
}

/// A pattern that matches a folder takes all that is in it.
void addMatches(const std::string &folder, const std::string &pattern, Paths &paths)
{
    // Starting at the pattern's fixed part follows a link there, such as runs/ on a scratch disk.
    const std::size_t wildcard = pattern.find_first_of("*?[\\");
    const std::string start = wildcard == std::string::npos ? pattern : parentOf(pattern.substr(0, wildcard));
    const std::string prefix = start.empty() ? "" : start + "/";
    if (wildcard == std::string::npos || pathExists(folder + "/" + pattern))
        paths.insert(pattern);
    walkTree(folder + "/" + start, [&](const std::string &below, const struct stat &status) {
        const std::string path = prefix + below;
        if (!S_ISDIR(status.st_mode) && (matchesGlob(pattern, path) || matchesGlob(pattern + "/**", path)))
            paths.insert(path);
        return true;
    });
}

} // namespace

Result<void> keepOutputs(const JobFolder &job, const JobRequest &request, JobStatus &status)
{
    const std::string folder = job.filesFolder();
    Paths paths = request.outputs.empty() ? defaultOutputs(folder, status.startedAt) : Paths();
    for (const std::string &pattern : request.outputs)
        addMatches(folder, pattern, paths);

    Manifest manifest;
    Result<void> result;
    for (const std::string &path : paths) {
        const std::string kept = job.path("outputs/" + path);
        struct stat file{};
        if (!isSafeRelativePath(path) || ::stat((folder + "/" + path).c_str(), &file) != 0 ||
            !S_ISREG(file.st_mode))
            continue;
        const Result<void> linked = linkOrCopy(folder + "/" + path, kept);
        if (const Result<Digest> digest = linked ? digestOfFile(kept) : linked.error())
            manifest.push_back(
                {path, Entry::Kind::File, file.st_mode & 0777, file.st_mtime, fileSize(kept), *digest});
        else
            result = digest.error();
    }
    SORTIE_TRY(replaceFile(job.path("outputs.manifest"), encodeManifest(manifest), 0666,
                           manifest.empty() ? Durability::Cached : Durability::Synced));
    status.outputCount = manifest.size();
    status.outputBytes = totalSize(manifest);
    return result;
}

} // namespace sortie::agent
