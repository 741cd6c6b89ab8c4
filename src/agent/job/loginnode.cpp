#include "agent/job/loginnode.h"

#include "base/bytes.h"
#include "base/log.h"
#include "platform/lock.h"
#include "protocol/codec.h"

#include <algorithm>
#include <atomic>
#include <thread>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr std::string_view askEnding = ".ask";

std::string encoded(const Errand &errand)
{
    std::string bytes(1, char(errand.kind));
    appendText(bytes, errand.jobId);
    for (const std::string &detail : errand.details)
        appendText(bytes, detail);
    return bytes;
}

Errand decoded(std::string_view bytes)
{
    Errand errand{Errand::Kind(bytes.front())};
    ByteReader reader(bytes.substr(1));
    errand.jobId = reader.text();
    while (!reader.atEnd())
        errand.details.emplace_back(reader.text());
    return errand;
}

} // namespace

LoginNode::LoginNode(const Home &home, const JobRequest &request)
    : m_folder(home.path("jobs/" + (request.node.lead.empty() ? request.id : request.node.lead) + "/login"))
{
}

bool LoginNode::isAttended() const
{
    return isLocked(path(attendingLock));
}

bool LoginNode::isFetching() const
{
    return isLocked(path(fetchingLock));
}

JobFolder LoginNode::bench(const std::string &name) const
{
    return *JobFolder::at(Home{m_folder}, name);
}

std::optional<JobStatus> LoginNode::ask(const Errand &errand, const Wait &wait) const
{
    static std::atomic<int> serial = 0;
    const std::string name = errand.jobId + "-" + std::to_string(++serial);
    const std::string question = path("errands/" + name + std::string(askEnding));
    if (!isAttended() || !replaceFile(question, encoded(errand), 0600, Durability::Cached))
        return std::nullopt;
    // An NFS client remembers that a name was missing, but reads a folder anew.
    const auto isAnswered = [&] { return std::ranges::count(listFolder(path("errands")), name) > 0; };
    const auto isOver = [&] { return isAnswered() || !isAttended(); };
    if (wait)
        wait(isOver);
    while (!wait && !isOver())
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    removeFile(question);
    const Result<JobStatus> answer =
        fromJson<JobStatus>(isAnswered() ? readFile(path("errands/" + name)).valueOr({}) : "");
    return answer ? std::optional(*answer) : std::nullopt;
}

int LoginNode::runErrands(const Run &run) const
{
    int count = 0;
    for (const std::string &name : listFolder(path("errands"))) {
        const std::string question = path("errands/" + name);
        const std::string bytes = name.ends_with(askEnding) ? readFile(question).valueOr({}) : "";
        if (bytes.empty())
            continue;
        const std::optional<JobStatus> answer = run(decoded(bytes), [&] { return pathExists(question); });
        removeFile(question);
        logIfFailed(replaceFile(question.substr(0, question.size() - askEnding.size()),
                                answer ? toJson(*answer) : "", 0600, Durability::Cached));
        ++count;
    }
    return count;
}

} // namespace sortie::agent
