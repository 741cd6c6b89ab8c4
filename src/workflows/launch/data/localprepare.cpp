#include "workflows/launch/data/localprepare.h"

#include "accounts/bucketkeys.h"
#include "base/bytes.h"
#include "base/textutil.h"
#include "base/wait.h"
#include "net/checks.h"
#include "plan/transfers.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "protocol/masker.h"
#include "protocol/pathversion.h"
#include "protocol/preparedplace.h"
#include "store/localfiles.h"
#include "support/paths.h"
#include "support/text.h"
#include "workflows/launch/data/localstep.h"

#include <QDir>

namespace sortie::core {

using namespace protocol;

namespace {

std::string placeOf(const Plan &plan)
{
    const std::string &creates = localPrepareOf(plan.request)->creates;
    return isBucketAddress(creates) ? creates : onThisComputer(toQt(creates), plan.folder()).toStdString();
}

/// Its lock lies beside it.
std::string recordFile(const Plan &plan)
{
    return paths::data().toStdString() + "/preparing/" + digestOf(placeOf(plan)).hex().substr(0, 16);
}

/// What the step creates is no dependency of it.
StepFolder lookAtProject(const Plan &plan)
{
    return {plan.folder().toStdString(),
            {QDir(plan.folder()).relativeFilePath(toQt(placeOf(plan))).toStdString()},
            true};
}

/// Only the project is watched. Beyond it, the step's inputs on this computer count.
std::string recipeOf(const Plan &plan)
{
    const StepRequest &step = *localPrepareOf(plan.request);
    std::set<std::string> sources;
    const std::string project = plan.folder().toStdString();
    for (const InputRequest &input : plan.request.inputs) {
        if (!input.store.empty() && input.source.starts_with('/') && !liesWithin(input.source, project) &&
            !liesWithin(input.source, paths::data().toStdString()))
            sources.insert(input.source);
    }
    std::string recipe = step.cacheKey;
    for (const std::string &source : sources) {
        if (!liesWithin(source, placeOf(plan)) && !liesWithin(placeOf(plan), source) &&
            !liesWithin(project, source))
            recipe += source + versionOfPath(source).hex();
    }
    return recipe;
}

Result<bool> exists(const std::string &place, const StorageAccess &access, const std::stop_token &stop)
{
    if (!isBucketAddress(place))
        return QFileInfo(toQt(place)).isDir() ? !listFolder(place).empty() : pathExists(place);
    SORTIE_LET(facts, net::checkHere(CheckSource{access, place}, stop));
    return facts.exists;
}

/// Launches that use the data share its lock, so a sweep's trials prepare once. One that must prepare it anew
/// waits until it is alone.
Result<Fd> waitForData(const Launch &launch, const StorageAccess &access, bool &isDone)
{
    const std::string lockFile = recordFile(launch.plan) + ".lock";
    SORTIE_TRY(makeFolders(parentOf(lockFile)));
    std::optional<std::string> seen;
    for (bool isFirst = true;; isFirst = false) {
        Result<Fd> lock = tryLock(lockFile, LockMode::Shared);
        if (const std::string record = readFile(recordFile(launch.plan)).valueOr({});
            lock && record != seen) {
            seen = record;
            SORTIE_LET(prepared, isPrepared(launch.plan, access, launch.stop));
            isDone = prepared;
        }
        if (lock && !isDone) {
            lock->close();
            lock = tryLock(lockFile);
        }
        if (lock || lock.error().code != ErrorCode::Busy)
            return lock;
        if (isFirst)
            launch.onPhase(Tr::tr("Waiting for another launch, which is preparing the same data"));
        if (!sleepFor(std::chrono::milliseconds(100), launch.stop))
            return cancelledError();
    }
}

/// The start of a job's log, which must fit one request. Past that, only the end of the output is kept.
class EarlyLog {
public:
    EarlyLog(Fd file, const std::function<void(std::string_view)> &onOutput)
        : m_file(std::move(file)), m_onOutput(onOutput)
    {
    }

    void add(std::string_view bytes)
    {
        m_tail += bytes;
        if (m_tail.size() > 2 * tailSize)
            m_tail.erase(0, m_tail.size() - tailSize);
        const std::size_t before = std::exchange(m_size, m_size + bytes.size());
        if (m_size <= mostKept)
            write(bytes);
        else if (before <= mostKept)
            write("\nsortie: The prepare step goes on, but its output is too long to keep.\n");
    }

    void close()
    {
        if (m_size > mostKept)
            write("sortie: It ended with:\n" + lastLines(m_tail, 50) + "\n");
        else if (!m_tail.empty() && !m_tail.ends_with('\n'))
            write("\n");
    }

    [[nodiscard]] const std::string &tail() const { return m_tail; }

private:
    static constexpr std::size_t mostKept = 8 * mebibyte;
    static constexpr std::size_t tailSize = 16 * kibibyte;

    void write(std::string_view bytes)
    {
        logIfFailed(writeAll(m_file.get(), bytes, "the log"));
        m_onOutput(bytes);
    }

    Fd m_file;
    const std::function<void(std::string_view)> &m_onOutput;
    std::string m_tail;
    std::size_t m_size = 0;
};

/// `aside` is where the data of the last run was moved, if it was.
Result<void> runStep(const Launch &launch, const std::string &aside,
                     const std::function<void(std::string_view)> &onOutput)
{
    const JobRequest &request = launch.nodes.front().request;
    SORTIE_LET(file,
               openFile(jobs::journalPath(toQt(request.id), OutputFile).toStdString(), OpenMode::Overwrite));
    EarlyLog log(std::move(file), onOutput);
    if (!aside.empty())
        log.add("sortie: The data that was prepared before is now in " + aside + ".\n");
    LocalStep step{localPrepareOf(launch.plan.request)->lines, launch.plan.folder().toStdString(),
                   launch.secrets, [&log](std::string_view bytes) { log.add(bytes); }};
    step.variables.insert(launch.plan.request.variables.begin(), launch.plan.request.variables.end());
    step.secrets = secretsOf({request, launch.secrets, launch.credentials}, currentVariables());
    const Result<int> exitCode = runLocalStep(step, launch.stop);
    log.close();
    SORTIE_TRY(exitCode);
    if (*exitCode != 0)
        return makeError(
            ErrorCode::Failed,
            Tr::tr(
                "The prepare step failed on this computer with exit status %1, so no machine was asked for. "
                "Correct what its last lines report, and launch again.")
                .arg(*exitCode),
            toQt(lastLines(log.tail(), 8)));
    return {};
}

/// A step that finds its files in place leaves them alone, so those of earlier runs stay on the list.
Result<void> noteWritten(const Plan &plan, std::set<std::string> paths)
{
    paths.merge(writtenByPrepare(plan));
    std::string bytes;
    for (const std::string &path : paths) {
        if (pathExists(plan.folder().toStdString() + "/" + path))
            appendText(bytes, path);
    }
    return replaceFile(recordFile(plan) + ".written", bytes);
}

} // namespace

std::set<std::string> writtenByPrepare(const Plan &plan)
{
    const std::string bytes = readFile(recordFile(plan) + ".written").valueOr({});
    std::set<std::string> paths;
    for (ByteReader reader(bytes); !reader.atEnd();)
        paths.emplace_hint(paths.end(), reader.text());
    return paths;
}

Result<bool> isPrepared(const Plan &plan, const StorageAccess &access, const std::stop_token &stop)
{
    if (localPrepareOf(plan.request)->creates.empty())
        return false;
    SORTIE_LET(isThere, exists(placeOf(plan), access, stop));
    const PreparedRecord last = PreparedRecord::decode(readFile(recordFile(plan)).valueOr({}));
    return isThere && last.key != Digest() &&
           last.key == lookAtProject(plan).keyOf(recipeOf(plan), last.used, plan.request.variables);
}

Result<bool> prepareHere(const Launch &launch, Fd &inUse,
                         const std::function<void(std::string_view)> &onOutput)
{
    const Plan &plan = launch.plan;
    const std::string &creates = localPrepareOf(plan.request)->creates;
    SORTIE_LET(keys, isBucketAddress(creates) ? jobs::bucketKeysFor(plan.request, plan.specPath)
                                              : jobs::BucketKeys());
    bool isDone = false;
    SORTIE_LET(lock, waitForData(launch, keys.access, isDone));
    if (isDone) {
        inUse = std::move(lock);
        return false;
    }

    launch.onPhase(Tr::tr("Running the prepare step on this computer"));
    SORTIE_LET(aside, creates.empty() ? std::string() : beginPreparing(placeOf(plan), recordFile(plan)));
    StepFolder before = lookAtProject(plan);
    before.freezeCode();
    ReadWatch watch(plan.folder().toStdString(),
                    [&](const std::string &path) { return !creates.empty() && before.isWatched(path); });
    const Result<void> ran = runStep(launch, aside, onOutput);
    const ReadWatch::Opened opened = watch.finish();
    PreparedRecord record = endPreparing(recordFile(plan));
    StepFolder after = lookAtProject(plan);
    SORTIE_TRY(noteWritten(plan, after.writtenSince(before)));
    SORTIE_TRY(ran);
    if (creates.empty()) {
        inUse = std::move(lock);
        return true;
    }
    SORTIE_LET(isMade, exists(placeOf(plan), keys.access, launch.stop));
    if (!isMade)
        return makeError(
            ErrorCode::Failed,
            Tr::tr("The prepare step ended without creating %1. Correct its script, or prepare.creates.")
                .arg(toQt(creates)));
    // The project stays as the step left it, so that is what the next launch is compared with.
    record.used = before.dependencies({opened, localPrepareOf(plan.request)->lines, {}, placeOf(plan)},
                                      plan.request.variables);
    after.takeCodeFrom(before);
    record.key = after.keyOf(recipeOf(plan), record.used, plan.request.variables);
    SORTIE_TRY(replaceFile(recordFile(plan), record.encoded()));
    shareLock(lock);
    inUse = std::move(lock);
    return true;
}

std::string logBeforeStart(const std::string &jobId)
{
    return readFile(jobs::journalPath(toQt(jobId), OutputFile).toStdString()).valueOr({});
}

} // namespace sortie::core
