#include "app/data/localprepare.h"

#include "app/data/localstep.h"
#include "app/data/transfers.h"
#include "base/files.h"
#include "base/textutil.h"
#include "jobs/bucketkeys.h"
#include "jobs/localfiles.h"
#include "support/locks.h"
#include "support/paths.h"
#include "support/text.h"

#include <fcntl.h>

namespace sortie::app {

using namespace protocol;

namespace {

std::string placeOf(const Plan &plan)
{
    const std::string &creates = localPrepareOf(plan.request)->creates;
    return isBucketAddress(creates) ? creates : onThisComputer(toQt(creates), plan.folder()).toStdString();
}

/// Exists from the step's start until it has succeeded. Its lock lies beside it.
std::string unfinishedMark(const Plan &plan)
{
    return paths::data().toStdString() + "/preparing/" + digestOf(placeOf(plan)).hex().substr(0, 16);
}

Result<bool> exists(jobs::Context &context, const std::string &place, const StorageAccess &access,
                    const std::stop_token &stop)
{
    if (!isBucketAddress(place))
        return QFileInfo(toQt(place)).isDir() ? !listFolder(place).empty() : pathExists(place);
    SORTIE_LET(agent, context.connect(jobs::localTarget, jobs::Asking::Allowed, stop));
    SORTIE_LET(answer, agent->call(CheckSource{access, place}, stop));
    return answer.reply.exists;
}

/// Several launches at once, such as a sweep's trials, prepare once.
Result<Fd> waitForTurn(const Launch &launch)
{
    return awaitLock(unfinishedMark(launch.plan) + ".lock", launch.stop, [&launch] {
        launch.onPhase(Tr::tr("Waiting for another launch, which is preparing the same data"));
    });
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
        bestEffort(writeAll(m_file.get(), bytes, "the log"));
        m_onOutput(bytes);
    }

    Fd m_file;
    const std::function<void(std::string_view)> &m_onOutput;
    std::string m_tail;
    std::size_t m_size = 0;
};

Result<void> runStep(const Launch &launch, const std::function<void(std::string_view)> &onOutput)
{
    const JobRequest &request = launch.nodes.front().request;
    SORTIE_LET(file, openFile(jobs::journalPath(toQt(request.id), OutputFile).toStdString(),
                              O_WRONLY | O_CREAT | O_TRUNC));
    EarlyLog log(std::move(file), onOutput);
    LocalStep step{localPrepareOf(launch.plan.request)->lines, launch.plan.folder().toStdString(),
                   launch.secrets, [&log](std::string_view bytes) { log.add(bytes); }};
    step.variables.insert(launch.plan.request.variables.begin(), launch.plan.request.variables.end());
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

} // namespace

Result<bool> isPrepared(jobs::Context &context, const Plan &plan, const StorageAccess &access,
                        const std::stop_token &stop)
{
    if (localPrepareOf(plan.request)->creates.empty())
        return false;
    SORTIE_LET(isThere, exists(context, placeOf(plan), access, stop));
    return isThere && !pathExists(unfinishedMark(plan));
}

Result<bool> prepareHere(jobs::Context &context, const Launch &launch,
                         const std::function<void(std::string_view)> &onOutput)
{
    const Plan &plan = launch.plan;
    const std::string &creates = localPrepareOf(plan.request)->creates;
    SORTIE_LET(keys, isBucketAddress(creates) ? jobs::bucketKeysFor(plan.request, plan.specPath)
                                              : jobs::BucketKeys());
    const Result<Fd> turn = waitForTurn(launch);
    SORTIE_TRY(turn);
    SORTIE_LET(isDone, isPrepared(context, plan, keys.access, launch.stop));
    if (isDone)
        return false;

    launch.onPhase(Tr::tr("Running the prepare step on this computer"));
    SORTIE_TRY(replaceFile(unfinishedMark(plan), {}));
    const Result<void> ran = runStep(launch, onOutput);
    const Result<bool> isMade = exists(context, placeOf(plan), keys.access, launch.stop);
    if (ran || creates.empty() || !isMade.valueOr(true)) // Otherwise it has left something half made.
        removeTree(unfinishedMark(plan));
    SORTIE_TRY(ran);
    SORTIE_TRY(isMade);
    if (!*isMade && !creates.empty())
        return makeError(
            ErrorCode::Failed,
            Tr::tr("The prepare step ended without creating %1. Correct its script, or prepare.creates.")
                .arg(toQt(creates)));
    return true;
}

std::string logBeforeStart(const std::string &jobId)
{
    return readFile(jobs::journalPath(toQt(jobId), OutputFile).toStdString()).valueOr({});
}

} // namespace sortie::app
