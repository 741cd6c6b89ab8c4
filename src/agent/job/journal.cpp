#include "agent/job/journal.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "metrics/journal.h"
#include "protocol/timemarks.h"

#include <algorithm>
#include <fcntl.h>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

Journal::Journal(JobFolder job) : m_job(std::move(job))
{
    for (std::size_t index = 0; index < m_streams.size(); ++index) {
        if (Result<Fd> file = openFile(m_job.path(journalFiles.at(index)), O_WRONLY | O_CREAT | O_APPEND))
            m_streams.at(index).file = std::move(*file);
        else
            logFailure(file.error());
    }
}

bool Journal::Stream::hasRoom()
{
    return flush() || waiting.size() <= 2 * mebibyte;
}

void Journal::Stream::append(std::string_view bytes)
{
    if (waiting.empty())
        bytes.remove_prefix(std::max<ssize_t>(0, ::write(file.get(), bytes.data(), bytes.size())));
    waiting += bytes;
}

bool Journal::Stream::flush()
{
    if (!waiting.empty())
        waiting.erase(0, std::max<ssize_t>(0, ::write(file.get(), waiting.data(), waiting.size())));
    return waiting.empty();
}

void Journal::post(std::function<void()> change)
{
    const std::scoped_lock lock(m_posting);
    m_posted.push_back(std::move(change));
}

bool Journal::flush()
{
    std::unique_lock lock(m_posting);
    const std::vector<std::function<void()>> posted = std::exchange(m_posted, {});
    lock.unlock();
    for (const auto &change : posted)
        change();

    if (m_dropped > 0 && m_streams[OutputFile].flush())
        markGap();
    bool flushed = true;
    for (Stream &stream : m_streams)
        flushed &= stream.flush();
    if (m_isStatusStale && flushed && !isFinal(m_status.state))
        m_isStatusStale = !m_job.writeStatus(m_status);
    return flushed;
}

void Journal::sync()
{
    flush();
    ::fdatasync(m_streams[OutputFile].file.get());
}

void Journal::warnOnce(const Message &warning)
{
    if (std::ranges::count(m_status.warnings, warning) > 0)
        return;
    m_status.warnings.push_back(warning);
    m_isStatusStale = true;
}

void Journal::dropOutput(std::string_view bytes)
{
    // The gap begins at the start of a line, so that half a number is not taken for a whole one.
    std::string &waiting = m_streams[OutputFile].waiting;
    if (const std::size_t lineEnd = m_dropped == 0 ? waiting.rfind('\n') : std::string::npos;
        lineEnd != std::string::npos) {
        m_dropped = waiting.size() - lineEnd - 1;
        waiting.resize(lineEnd + 1);
        m_atLineStart = true;
    }
    m_dropped += bytes.size();
    m_droppedHalfALine = !bytes.ends_with('\n');
    warnOnce(
        phrase("A part of the job's output is missing from its log, because the machine's disk was full."));
}

void Journal::markGap()
{
    m_streams[OutputFile].append((m_atLineStart ? "sortie: " : "\nsortie: ") +
                                 formatBytes(std::exchange(m_dropped, 0)) +
                                 " of output is missing here, because the disk was full.\n");
    m_atLineStart = true;
}

void Journal::appendOutput(std::string_view bytes)
{
    if (Stream &log = m_streams[OutputFile]; m_dropped > 0 ? !log.flush() : !log.hasRoom())
        return dropOutput(bytes);
    if (m_dropped > 0)
        markGap();
    if (std::exchange(m_droppedHalfALine, false))
        bytes.remove_prefix(bytes.find_first_of("\r\n") + 1); // Nothing, where no line ends.
    if (bytes.empty())
        return;
    constexpr double markSeconds = 0.02;
    const std::size_t lineEnd = bytes.find_first_of("\r\n");
    const std::size_t lineStart = m_atLineStart ? 0 : std::min(lineEnd, bytes.size()) + 1;
    if (m_markedAt && lineStart < bytes.size() && std::abs(unixTime() - *m_markedAt) > markSeconds) {
        m_markedAt = unixTime();
        m_streams[OutputFile].append(std::string(bytes).insert(lineStart, timeMark(*m_markedAt)));
    } else {
        m_streams[OutputFile].append(bytes);
    }
    m_atLineStart = bytes.ends_with('\n');
}

void Journal::addOutput(std::string_view bytes)
{
    constexpr std::size_t tailSize = 32 * kibibyte;
    appendOutput(bytes);
    m_tail += bytes.substr(bytes.size() - std::min(bytes.size(), tailSize));
    if (m_tail.size() > 2 * tailSize)
        m_tail.erase(0, m_tail.size() - tailSize);
}

void Journal::note(const Message &text)
{
    const bool droppedHalfALine = std::exchange(m_droppedHalfALine, false);
    appendOutput((m_atLineStart ? "sortie: " : "\nsortie: ") + plainText(text.english()) + "\n");
    m_droppedHalfALine = droppedHalfALine;
}

void Journal::addBatch(JournalFile file, const metrics::Batch &batch)
{
    if (batch.empty())
        return;
    // Whole batches are dropped, never parts of one, so the file stays readable.
    if (m_streams.at(file).hasRoom())
        m_streams.at(file).append(metrics::encode(batch));
    else if (file == MetricsFile)
        warnOnce(
            phrase("Some points are missing from the job's curves, because the machine's disk was full."));
}

StepStatus &Journal::step(const std::string &name)
{
    std::vector<StepStatus> &steps = m_status.steps;
    const auto found = std::ranges::find(steps, name, &StepStatus::name);
    return found != steps.end() ? *found : steps.emplace_back(name);
}

void Journal::publish()
{
    if (isFinal(m_status.state) && !flush())
        m_status.message += " " + phrase("The end of its output is missing, because the disk was full.");
    const Result<void> written = m_job.writeStatus(m_status);
    logIfFailed(written);
    m_isStatusStale = !written;
}

} // namespace sortie::agent
