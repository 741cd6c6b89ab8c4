#include "workflows/storage/storage.h"

#include "platform/files.h"
#include "platform/lock.h"
#include "protocol/manifest.h"
#include "protocol/tally.h"
#include "store/localfiles.h"
#include "support/localised.h"
#include "support/paths.h"
#include "support/text.h"
#include "workflows/storage/ownfiles.h"

#include <algorithm>

namespace sortie::core {

using namespace protocol;
using link::AgentLink;

namespace {

bool isThisComputer(const TargetId &disk)
{
    return disk.name == jobs::localTarget;
}

/// A window's connection outlives its failed launches, whose uploads the agent would go on keeping.
Result<void> releaseFailedUploads(const store::Store &store, AgentLink &agent, const std::stop_token &stop)
{
    // A job is recorded before its upload begins, so each of these either shows below or has failed.
    SORTIE_LET(open, agent.call(ReleaseUploads{}, stop));
    if (open.reply.latest == 0)
        return {};
    store::Damage damage;
    SORTIE_LET(unfinished, store.openJobs(&damage));
    if (std::ranges::none_of(unfinished,
                             [](const store::Job &job) { return isLocked(jobs::launchLockPath(job.id)); }))
        SORTIE_TRY(agent.call(ReleaseUploads{open.reply.latest}, stop));
    return {};
}

Result<std::shared_ptr<AgentLink>> connectTo(jobs::Context &context, const TargetId &disk,
                                             jobs::Asking asking, const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(disk, asking, stop));
    SORTIE_TRY(releaseFailedUploads(context.store(), *agent, stop));
    return agent;
}

/// Empty unless all of the job's outputs were fetched, and are still here at their sizes.
Manifest fetchedOutputsOf(const QString &id)
{
    const Manifest outputs = decodeManifest(readFile(jobs::outputListPath(id)).valueOr({})).valueOr({});
    const std::string folder = jobs::outputsFolder(id).toStdString() + "/";
    const auto isHere = [&](const Entry &entry) { return fileSize(folder + entry.path) == entry.size; };
    return std::ranges::all_of(outputs, isHere) ? outputs : Manifest();
}

Result<DiskReport> reportOf(const store::Store &store, const TargetId &disk, Holdings held)
{
    for (auto job = held.outputBytes.begin(); job != held.outputBytes.end();) {
        SORTIE_LET(known, store.findJob(toQt(job->first)));
        const bool isFetched = known && known->hasOutputs && !fetchedOutputsOf(known->id).empty();
        job = isFetched ? std::next(job) : held.outputBytes.erase(job);
    }
    if (isThisComputer(disk)) {
        SORTIE_LET(own, measureOwnFiles(store));
        held.parts.insert(held.parts.end(), own.begin(), own.end());
        held.folder = paths::data().toStdString();
    }
    const DiskReport report{disk.name, std::move(held), unixTime()};
    remember(report);
    return report;
}

/// Nothing if this computer's copy has changed.
Result<std::optional<Holding>> dropFetchedOutputs(const store::Store &store, AgentLink &agent,
                                                  const QString &id, const std::stop_token &stop)
{
    SORTIE_LET(job, store.job(id));
    const Manifest outputs = fetchedOutputsOf(id);
    const std::string folder = jobs::outputsFolder(id).toStdString() + "/";
    for (const Entry &entry : outputs) {
        if (stop.stop_requested())
            return cancelledError();
        // One that differs makes the next fetch ask the machine for them all.
        if (digestOfFile(folder + entry.path).valueOr({}) != entry.digest)
            return std::optional<Holding>();
    }
    SORTIE_LET(dropped, agent.call(DropOutputs{id.toStdString()}, stop, compress(encodeManifest(outputs))));
    return std::optional(Holding{HoldingKind::Jobs, job.request.name, dropped.reply.bytes});
}

} // namespace

Result<DiskReport> measureDisk(jobs::Context &context, const TargetId &disk, jobs::Asking asking,
                               const std::stop_token &stop)
{
    SORTIE_LET(agent, connectTo(context, disk, asking, stop));
    SORTIE_LET(answer, agent->call(MeasureStorage{}, stop));
    return reportOf(context.store(), disk, std::move(answer.reply));
}

Result<DiskCleaning> cleanDisk(jobs::Context &context, const TargetId &disk, FetchedOutputs fetched,
                               const std::stop_token &stop)
{
    const store::Store &store = context.store();
    SORTIE_LET(agent, connectTo(context, disk, jobs::Asking::Allowed, stop));
    HoldingList freed;
    if (isThisComputer(disk)) {
        SORTIE_LET(before, measureOwnFiles(store));
        cleanOwnFiles();
        SORTIE_LET(after, measureOwnFiles(store));
        freed = freedBetween(before, after);
    }
    // This comes first, since it takes each output's second name out of its workspace.
    SORTIE_LET(cleaned, agent->call(CleanStorage{}, stop));
    freed.insert(freed.end(), cleaned.reply.freed.begin(), cleaned.reply.freed.end());
    SORTIE_LET(left, reportOf(store, disk, std::move(cleaned.reply.left)));
    if (fetched == FetchedOutputs::Keep || left.held.outputBytes.empty())
        return DiskCleaning{freed, left};

    QStringList changed;
    for (const auto &[id, bytes] : left.held.outputBytes) {
        SORTIE_LET(dropped, dropFetchedOutputs(store, *agent, toQt(id), stop));
        if (!dropped)
            changed.append(toQt(id));
        else if (dropped->bytes > 0)
            freed.push_back(*dropped);
    }
    SORTIE_LET(now, measureDisk(context, disk, jobs::Asking::Allowed, stop));
    if (changed.isEmpty())
        return DiskCleaning{freed, now};
    for (const QString &id : std::as_const(changed))
        now.held.outputBytes.erase(id.toStdString());
    return DiskCleaning{
        freed, now,
        Tr::tr("The outputs of these jobs stay on the machine, since this computer's copy has "
               "changed: %1. Fetching them again restores it.")
            .arg(changed.join(", "))};
}

Message describeDropping(const DiskReport &report)
{
    return Tr::
        tr("This deletes %1: the second copy of the outputs of %n finished job(s), which were all fetched. "
           "The fetched files will be the only ones. The jobs stay in the list, and their logs, code and "
           "other files stay on the machine.",
           nullptr, int(report.held.outputBytes.size()))
            .arg(localBytes(report.fetchedBytes()));
}

} // namespace sortie::core
