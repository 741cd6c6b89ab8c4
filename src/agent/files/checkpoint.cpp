#include "agent/files/checkpoint.h"

#include "agent/files/writers.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "protocol/codec.h"
#include "protocol/manifest.h"
#include "protocol/resumepoints.h"
#include "protocol/wholeness.h"

#include <fcntl.h>

namespace sortie::agent {

using namespace protocol;

namespace {

/// The likeliest first.
std::vector<ResumePoint> candidatesIn(const std::string &folder, const JobStatus &status)
{
    const auto run = std::ranges::find(status.steps, "run", &StepStatus::name);
    if (run == status.steps.end() || run->startedAt == 0)
        return {};
    std::vector<WrittenFile> written;
    walkTree(folder, [&](const std::string &path, const FileStatus &file) {
        if (file.isFile() && double(file.modified.inNanoseconds()) / 1e9 > run->startedAt)
            written.push_back({path, file.modified.inNanoseconds()});
        return !fileNameOf(path).starts_with('.') && fileNameOf(path) != "site-packages";
    });
    return findResumePoints(folder, written, unixTime());
}

bool isStill(const std::string &path, std::int64_t changedAt)
{
    const Result<Fd> file = openFile(path, O_RDONLY | O_NONBLOCK);
    return file && !isBeingWritten(*file) && fileStatus(file->get()).modified.inNanoseconds() == changedAt;
}

std::string fileListOf(const JobFolder &job, const Checkpoint &checkpoint)
{
    return job.path("checkpoint-" + std::string(fileNameOf(parentOf(checkpoint.path))) + ".manifest");
}

Result<Checkpoint> setAside(const JobFolder &job, const std::string &workspace, const ResumePoint &point)
{
    const std::string folder = ".checkpoints/" + std::to_string(point.changedAt) + "/";
    const auto isAtRest = [&](const WrittenFile &file) {
        return isStill(workspace + "/" + file.path, file.changedAt);
    };
    const auto copy = [&](const WrittenFile &file) {
        const std::string to = job.path("outputs/" + folder + point.placeOf(file.path));
        return copyFile(workspace + "/" + file.path, to) && isWholePart(to);
    };
    if (!std::ranges::all_of(point.files, isAtRest) || !std::ranges::all_of(point.files, copy) ||
        !std::ranges::all_of(point.files, isAtRest)) {
        removeTree(job.path("outputs/" + folder));
        return Checkpoint{};
    }
    Manifest files;
    for (const WrittenFile &file : point.files) {
        const std::string path = folder + point.placeOf(file.path);
        SORTIE_LET(digest, digestOfFile(job.path("outputs/" + path)));
        files.push_back({path, Entry::Kind::File, 0644, file.changedAt / 1'000'000'000,
                         fileSize(job.path("outputs/" + path)), digest});
    }
    Checkpoint saved{folder + point.placeOf(point.entry), totalSize(files), files.front().digest};
    SORTIE_TRY(replaceFile(fileListOf(job, saved), encodeManifest(files)));
    return saved;
}

} // namespace

Result<Checkpoint> saveCheckpoint(const JobFolder &job)
{
    const Result<Fd> lock = tryLock(job.path("checkpoint.lock"));
    SORTIE_TRY(lock);
    const std::string record = job.path("checkpoint.json");
    const Checkpoint before = fromJson<Checkpoint>(readFile(record).valueOr({})).valueOr({});
    const std::string folder = job.filesFolder();
    for (const ResumePoint &candidate : candidatesIn(folder, job.writtenStatus())) {
        if (!before.path.empty() &&
            candidate.changedAt <= std::stoll(std::string(fileNameOf(parentOf(before.path)))))
            break;
        SORTIE_LET(saved, setAside(job, folder, candidate));
        if (saved.path.empty())
            continue;
        SORTIE_TRY(replaceFile(record, toJson(saved)));
        if (!before.path.empty()) {
            removeTree(job.path("outputs/" + parentOf(before.path)));
            removeTree(fileListOf(job, before));
        }
        return saved;
    }
    return before;
}

std::string filesOfCheckpoint(const JobFolder &job, const Checkpoint &checkpoint)
{
    // A copy that has no list is a single file.
    return readFile(fileListOf(job, checkpoint))
        .valueOr(encodeManifest(
            {{.path = checkpoint.path, .size = checkpoint.size, .digest = checkpoint.digest}}));
}

} // namespace sortie::agent
