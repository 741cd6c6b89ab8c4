#include "agent/files/retention.h"

#include "agent/files/blobstore.h"
#include "agent/job/jobfolder.h"
#include "base/units.h"
#include "platform/lock.h"
#include "platform/posix/walk.h"

#include <fcntl.h>
#include <random>
#include <set>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr double pinSeconds = 24 * 3600;
constexpr const char *unsent = ".unsent";

/// Each launch has a pin of its own, so it takes away only one.
void unpin(const std::string &storeFolder, const Digest &manifest)
{
    const std::string pins = storeFolder + "/pins/";
    ::unlink((pins + manifest.hex() + unsent).c_str());
    for (const std::string &name : listFolder(pins)) {
        if (name.starts_with(manifest.hex()) && ::unlink((pins + name).c_str()) == 0)
            return;
    }
}

std::set<Digest> pinnedIn(const std::string &storeFolder)
{
    std::set<Digest> pinned;
    walkTree(storeFolder + "/pins", [&](const std::string &name, const struct stat &status) {
        if (double(status.st_mtime) + pinSeconds < unixTime())
            ::unlink((storeFolder + "/pins/" + name).c_str());
        else
            pinned.insert(Digest::fromHex(name.substr(0, name.find('.'))));
        return false;
    });
    return pinned;
}

} // namespace

void pinManifest(const std::string &storeFolder, const Digest &manifest, bool isSent)
{
    logIfFailed(makeFolders(storeFolder + "/pins"));
    const Fd turn = holdFolder(storeFolder + "/pins");
    const std::string ending = isSent ? "." + std::to_string(std::random_device()()) : unsent;
    logIfFailed(openFile(storeFolder + "/pins/" + manifest.hex() + ending, O_WRONLY | O_CREAT | O_TRUNC));
}

void unpinManifests(const Home &home, const JobRequest &request)
{
    if (const Result<std::string> store = home.store(request.store))
        unpin(*store, request.manifest);
    for (const InputRequest &input : request.inputs) {
        if (const Result<std::string> store = home.store(input.store))
            unpin(*store, input.manifest);
    }
}

void collectGarbage(const Home &home, const std::string &storeName)
{
    const Result<std::string> folder = home.store(storeName);
    if (!folder)
        return;
    const Fd turn = holdFolder(*folder + "/pins");
    // Pins first, since a job is recorded before its pins are taken away.
    std::set<Digest> manifests = pinnedIn(*folder);
    for (const std::string &id : listFolder(home.path("jobs"))) {
        const Result<JobFolder> job = JobFolder::existing(home, id);
        if (!job)
            continue;
        const Result<JobRequest> request = job->request();
        if (!request)
            return logFailure(request.error()); // There is no telling what that job needs.
        if (request->store == storeName)
            manifests.insert(request->manifest);
        for (const InputRequest &input : request->inputs) {
            if (input.store == storeName && !isFinal(job->writtenStatus().state))
                manifests.insert(input.manifest);
        }
    }
    const BlobStore store(*folder);
    BlobIndex wanted;
    for (const Digest &manifest : manifests) {
        wanted.add(manifest, 0, 0);
        if (const Result<Manifest> entries = store.manifest(manifest)) {
            for (const Entry &entry : *entries)
                wanted.add(entry.digest, 0, 0);
        }
    }
    store.keepOnly(wanted);
}

} // namespace sortie::agent
