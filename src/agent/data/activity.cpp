#include "agent/data/activity.h"

#include "agent/job/processtree.h"
#include "base/textutil.h"
#include "base/wait.h"
#include "net/source.h"
#include "platform/process.h"

#include <thread>

namespace sortie::agent {

using namespace protocol;

static std::string rateOf(std::uint64_t bytes, double seconds)
{
    return formatBytes(std::uint64_t(double(bytes) / std::max(seconds, 0.001))) + "/s";
}

net::TransferSettings transferSettingsOf(const JobRequest &request,
                                         const std::map<std::string, std::string> &credentials)
{
    constexpr double usualTimeout = 300;
    return {.access = net::accessOnMachine(StorageAccess::in(credentials), currentVariables()),
            .addresses = credentials,
            .timeoutSeconds =
                leadingNumber(valueOf(request.variables, "SORTIE_TRANSFER_PATIENCE")).value_or(usualTimeout)};
}

Result<void> Activity::run(net::TransferSettings settings, const Pause &pause,
                           const std::function<Result<void>(net::TransferPool &)> &work)
{
    m_journal.step(m_step) = {m_step, m_journal.step(m_step).startedAt > 0 ? m_journal.step(m_step).startedAt
                                                                           : unixTime()};
    const double progressBefore = m_journal.status().progress;
    m_journal.publish();

    Result<void> result;
    std::atomic<bool> hasEnded = false;
    settings.onProgress = [this](std::int64_t bytes) { m_done += bytes; };
    settings.onRetry = [this](const Error &error) { noteRetry(error); };
    std::jthread worker([&](const std::stop_token &stop) {
        settings.stop = stop;
        net::TransferPool pool(settings);
        result = work(pool);
        hasEnded = true;
        wakeRunner();
    });
    while (!hasEnded && pause([&] { return hasEnded.load(); }))
        show();
    worker = {};

    m_title.clear();
    m_journal.flush();
    m_journal.status().progress = progressBefore;
    m_journal.step(m_step).endedAt = unixTime();
    m_journal.step(m_step).exitCode = result ? 0 : 1;
    m_journal.publish();
    return result;
}

void Activity::show()
{
    m_journal.flush();
    const std::scoped_lock lock(m_mutex);
    const double now = unixTime();
    if (m_title.empty() || now < m_nextPublish)
        return;
    m_nextPublish = now + 1;
    const auto done = std::uint64_t(std::max<std::int64_t>(0, m_done));
    m_journal.status().progress = m_total > 0 ? std::min(1.0, double(done) / double(m_total)) : -1;
    m_journal.publish();
    if (now < m_nextNote)
        return;
    m_nextNote = now + std::clamp((now - m_start) / 2, 2.0, 60.0); // A long transfer should not fill the log.
    m_journal.note(m_title + ": " + formatBytes(done) + (m_total > 0 ? " of " + formatBytes(m_total) : "") +
                   ", at " + rateOf(done, now - m_start));
}

void Activity::note(const Message &text)
{
    m_journal.post([&journal = m_journal, text] { journal.note(text); });
}

void Activity::begin(const std::string &title, const std::string &contents, std::uint64_t bytes)
{
    note(title + (contents.empty() ? "" : ": " + contents) + ".");
    const std::scoped_lock lock(m_mutex);
    m_title = title;
    m_total = bytes;
    m_done = 0;
    m_start = unixTime();
    m_nextNote = m_start + 2;
}

void Activity::end(const std::string &verb)
{
    const std::scoped_lock lock(m_mutex);
    const double seconds = unixTime() - m_start;
    const std::uint64_t bytes = m_total > 0 ? m_total : m_done.load();
    if (seconds >= 1)
        note(verb + " " + formatBytes(bytes) + " in " + formatDuration(seconds) + ", at " +
             rateOf(bytes, seconds) + ".");
    m_title.clear();
}

void Activity::noteRetry(const Error &error)
{
    const std::scoped_lock lock(m_mutex);
    if (unixTime() < m_nextRetryNote)
        return;
    m_nextRetryNote = unixTime() + 30;
    const std::string words = error.message.english();
    note(words.substr(0, words.find(". ")) + ". Trying again.");
}

Result<void> tryOnce(net::TransferSettings settings, const std::string &address)
{
    std::stop_source deadline;
    const std::stop_callback forward(settings.stop, [&deadline] { deadline.request_stop(); });
    const std::jthread timer([&deadline](const std::stop_token &stop) {
        if (sleepFor(std::chrono::seconds(5), stop))
            deadline.request_stop();
    });
    settings.stop = deadline.get_token();
    settings.timeoutSeconds = 0;
    net::TransferPool pool(settings);
    SORTIE_TRY(net::inspectSource(pool, address, 1));
    return {};
}

std::string countOfFiles(std::size_t count)
{
    return std::to_string(count) + (count == 1 ? " file" : " files");
}

} // namespace sortie::agent
