#include "agent/files/outputs.h"

#include "agent/files/layers.h"
#include "agent/files/written.h"
#include "base/phrase.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/glob.h"
#include "platform/hardlink.h"
#include "platform/posix/walk.h"
#include "protocol/storage.h"

#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

using Paths = std::set<std::string>;

constexpr const char *listName = "outputs.manifest";

Result<Entry> describe(const std::string &folder, const std::string &path)
{
    const std::string file = folder + "/" + path;
    const FileStatus status = fileStatus(file);
    if (!status || ::access(file.c_str(), R_OK) != 0)
        return systemError(phrase("read the output %1", path));
    SORTIE_LET(digest, digestOfFile(file, status.size));
    return Entry{path, Entry::Kind::File, status.permissions, status.modified.seconds, status.size, digest};
}

void setAside(const JobFolder &job, const std::string &folder, const std::string &path)
{
    const std::string source = folder + "/" + path;
    const std::string kept = job.path("outputs/" + path);
    const FileStatus status = fileStatus(source);
    if (pathExists(kept) || !status)
        return;
    // Where other jobs can reach the file too, a hard link would not protect it from them.
    const bool isOurs = status.names == 1 && liesInside(folder, path);
    logIfFailed(isOurs ? linkOrCopy(source, kept) : copyFile(source, kept));
}

bool awaitsList(const JobFolder &job, const JobStatus &status)
{
    return isFinal(status.state) && status.outputCount > 0 && !pathExists(job.path(listName));
}

} // namespace

Paths outputsMatching(const std::string &folder, const std::string &pattern)
{
    // Starting at the pattern's fixed part follows a link there, such as runs/ on a scratch disk.
    const std::size_t wildcard = pattern.find_first_of("*?[\\");
    const std::string start = wildcard == std::string::npos ? pattern : parentOf(pattern.substr(0, wildcard));
    const std::string prefix = start.empty() ? "" : start + "/";
    std::vector<std::string> inputs = Layers(folder).placesOfInputs();
    std::erase_if(inputs,
                  [&](const std::string &place) { return !start.empty() && liesWithin(start, place); });
    GivenFiles given(folder);
    const auto isInput = [&](const std::string &path, const struct stat &status) {
        if (std::ranges::none_of(inputs, [&](const std::string &place) { return liesWithin(path, place); }))
            return false;
        const auto origin = given.originOf(folder + "/" + path, status);
        return origin && !origin->layer.empty() && origin->layer != Layers::preparedName;
    };
    Paths paths{pattern};
    walkTree(folder + "/" + start, [&](const std::string &below, const struct stat &status) {
        if (const std::string path = prefix + below;
            (matchesGlob(pattern, path) || matchesGlob(pattern + "/**", path)) && !isInput(path, status))
            paths.insert(path);
        return true;
    });
    std::erase_if(paths, [&](const std::string &path) {
        return !isSafeRelativePath(path) || !fileStatus(folder + "/" + path).isFile();
    });
    return paths;
}

Manifest keepOutputs(const JobFolder &job, const JobRequest &request, JobStatus &status)
{
    const auto warn = [&status](const Message &warning) {
        if (constexpr std::size_t mostWarnings = 10; status.warnings.size() < mostWarnings)
            status.warnings.push_back(warning);
    };
    const std::string folder = job.filesFolder();
    Paths paths;
    if (request.outputs.empty()) {
        Written written = findWritten(job, request, status);
        paths = std::move(written.kept);
        status.leftBehind = std::move(written.leftBehind);
    }
    for (const std::string &pattern : request.outputs) {
        Paths matches = outputsMatching(folder, pattern);
        if (matches.empty() && status.state == JobState::Succeeded)
            warn(phrase("No file matches %1 in io.outputs. A pattern may hold *, **, ? and [a-z].", pattern));
        paths.merge(matches);
    }
    Manifest manifest;
    for (const std::string &path : paths) {
        if (const Result<Entry> entry = describe(folder, path))
            manifest.push_back(*entry);
        else
            warn(entry.error().message);
    }
    status.outputCount = manifest.size();
    status.outputBytes = totalSize(manifest);
    if (replaceFile(job.path(listName), encodeManifest(manifest), 0666,
                    manifest.empty() ? Durability::Cached : Durability::Synced)) {
        for (const Entry &entry : manifest)
            setAside(job, folder, entry.path);
    }
    return manifest;
}

std::string outputsOf(const JobFolder &job)
{
    JobStatus status = job.writtenStatus();
    if (const Result<JobRequest> request = awaitsList(job, status) ? job.request() : Error{})
        return encodeManifest(keepOutputs(job, *request, status));
    const std::string list = readFile(job.path(listName)).valueOr({});
    return list.empty() ? encodeManifest({}) : list;
}

Result<void> secureOutputs(const JobFolder &job, const JobStatus &status)
{
    if (!awaitsList(job, status))
        return {};
    const std::string list = outputsOf(job);
    return awaitsList(job, status) ? replaceFile(job.path(listName), list) : Result<void>();
}

std::string placeOfOutput(const JobFolder &job, const std::string &path)
{
    const std::string kept = job.path("outputs/" + path);
    return pathExists(kept) ? kept : job.filesFolder() + "/" + path;
}

} // namespace sortie::agent
