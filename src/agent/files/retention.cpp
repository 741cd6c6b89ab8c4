#include "agent/files/retention.h"

#include "agent/files/blobstore.h"
#include "agent/job/jobfolder.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/filestatus.h"

#include <thread>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr double leftoverSeconds = 24 * 3600;
/// A file's times lag the clock by up to this.
constexpr std::chrono::duration<double> clockLag(0.02);

std::vector<std::string> filesBesides(const std::string &storeFolder, const std::set<Digest> &manifests,
                                      double secondsForUnfinished)
{
    const BlobStore store(storeFolder);
    BlobIndex wanted;
    for (const Digest &manifest : manifests) {
        wanted.add(manifest, 0, 0);
        if (const Result<Manifest> entries = store.manifest(manifest)) {
            for (const Entry &entry : *entries)
                wanted.add(entry.digest, 0, 0);
        }
    }
    return store.filesBesides(wanted, secondsForUnfinished);
}

void collect(const Home &home, const std::string &storeName, double secondsForLeftovers)
{
    const Result<std::string> folder = home.store(storeName);
    if (!folder)
        return;
    const Fd turn = holdPins(*folder);
    // Not every file system can hold the pins, so a file that arrives from now on is left alone.
    const double start = unixTime() - clockLag.count();
    // Pins first, since a job is recorded before its pins are taken away.
    std::set<Digest> manifests = prunePins(*folder, secondsForLeftovers);
    for (const std::string &id : listFolder(home.path("jobs"))) {
        const Result<JobFolder> job = JobFolder::existing(home, id);
        if (!job)
            continue;
        const Result<JobRequest> request = job->request();
        if (!request)
            return logFailure(request.error()); // There is no telling what that job needs.
        addManifestsOf(*request, !request->inputs.empty() && isFinal(job->writtenStatus().state), storeName,
                       manifests);
    }
    for (const std::string &path : filesBesides(*folder, manifests, secondsForLeftovers)) {
        if (linkStatus(path).changed.inSeconds() < start)
            removeFile(path);
    }
}

} // namespace

void unpinManifests(Pins &pins, const Home &home, const JobRequest &request)
{
    if (const Result<std::string> store = home.store(request.store))
        pins.remove(*store, request.manifest);
    for (const InputRequest &input : request.inputs) {
        if (const Result<std::string> store = home.store(input.store))
            pins.remove(*store, input.manifest);
    }
}

void addManifestsOf(const JobRequest &request, bool hasEnded, const std::string &storeName,
                    std::set<Digest> &manifests)
{
    if (request.store == storeName)
        manifests.insert(request.manifest);
    for (const InputRequest &input : request.inputs) {
        if (input.store == storeName && !hasEnded)
            manifests.insert(input.manifest);
    }
}

void collectGarbage(const Home &home, const std::string &storeName)
{
    collect(home, storeName, leftoverSeconds);
}

void dropUnneeded(const Home &home, const std::string &storeName)
{
    // Deleting a workspace's link to a blob has just made that blob look new.
    std::this_thread::sleep_for(clockLag);
    collect(home, storeName, 0);
}

std::vector<std::string> unneededIn(const std::string &storeFolder, std::set<Digest> manifests)
{
    manifests.merge(pinnedIn(storeFolder));
    return filesBesides(storeFolder, manifests, 0);
}

} // namespace sortie::agent
