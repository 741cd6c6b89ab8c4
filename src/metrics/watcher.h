#pragma once

#include "metrics/batch.h"

#include <memory>
#include <string_view>

namespace sortie::metrics {

/// Finds and follows the logs of one run, and gives each of their points once. Not thread-safe.
class Watcher {
public:
    /// For a job that is about to start in `folder`: what is there already is an earlier run's, and is
    /// ignored. `metricsFile` is $SORTIE_METRICS. Takes a few milliseconds, however large the folder is.
    Watcher(const std::string &folder, const std::string &metricsFile);
    /// For a run folder or one log file, with all that it holds already.
    explicit Watcher(const std::string &path);
    ~Watcher();

    /// The job's terminal output, cut anywhere. It gives curves until a log file does.
    void feedOutput(std::string_view bytes);

    /// What is new, up to a couple of megabytes. Call it about four times a second.
    Batch poll();
    /// Whether poll() should be called again at once, because points are waiting.
    [[nodiscard]] bool hasMore() const;
    /// The run has ended: gives all that is left, including last lines that lack their line end.
    void finish(const BatchSink &sink);

private:
    class State;
    std::unique_ptr<State> m_state;
};

} // namespace sortie::metrics
