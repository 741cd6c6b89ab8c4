#pragma once

#include "agent/job/jobfolder.h"
#include "metrics/batch.h"
#include "platform/fd.h"

#include <functional>
#include <mutex>

namespace sortie::agent {

/// Writes what becomes of a running job to its folder. A full disk does not stop the job: what cannot be
/// written waits in memory, up to a limit, until there is room again. What is dropped beyond that
/// leaves a line in the log and a warning on the job.
class Journal {
public:
    explicit Journal(JobFolder job);

    void addOutput(std::string_view bytes);
    /// From here on, the output carries the marks by which it is merged with that of other nodes.
    void markTimes() { m_markedAt = 0; }
    /// A line of Sortie's own in the output.
    void note(const Message &text);
    void addBatch(protocol::JournalFile file, const metrics::Batch &batch);
    /// Tries again to write what is waiting, and says whether all is on disk.
    bool flush();
    /// The same, and past this machine's cache, before another machine appends to the log.
    void sync();
    /// The one call that other threads may make. `change` is carried out by the next flush().
    void post(std::function<void()> change);

    /// The end of the output since forgetTail().
    [[nodiscard]] std::string_view tail() const { return m_tail; }
    void forgetTail() { m_tail.clear(); }

    /// Changes reach clients at the next publish().
    protocol::JobStatus &status() { return m_status; }
    /// The entry of a step in that status, which is added if there is none.
    protocol::StepStatus &step(const std::string &name);
    void publish();

private:
    struct Stream {
        Fd file;
        std::string waiting;

        /// False once so much is waiting that more must be dropped.
        bool hasRoom();
        void append(std::string_view bytes);
        bool flush();
    };

    void appendOutput(std::string_view bytes);
    void dropOutput(std::string_view bytes);
    void markGap();
    void warnOnce(const Message &warning);

    JobFolder m_job;
    std::array<Stream, protocol::journalFiles.size()> m_streams;
    std::string m_tail;
    bool m_atLineStart = true;
    std::uint64_t m_dropped = 0; ///< Bytes of output for which the log has no mark yet.
    bool m_droppedHalfALine = false;
    bool m_isStatusStale = false; ///< It has changed, and could not be written yet.
    std::optional<double> m_markedAt;
    protocol::JobStatus m_status;
    std::mutex m_posting;
    std::vector<std::function<void()>> m_posted;
};

} // namespace sortie::agent
