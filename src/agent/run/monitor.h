#pragma once

#include "agent/machine/telemetry.h"
#include "agent/run/journal.h"
#include "agent/run/notifier.h"
#include "metrics/watcher.h"
#include "protocol/masker.h"

namespace sortie::agent {

/// Watches a job for its journal: curves, telemetry, progress, and the alarms that they give cause for.
class Monitor {
public:
    /// The job's `variables` may set the alarms' patience: SORTIE_STALL_MINUTES and SORTIE_GPU_IDLE_MINUTES.
    Monitor(Journal &journal, Notifier &notifier, const std::string &diskPath,
            const std::map<std::string, std::string> &variables);

    Telemetry &telemetry() { return m_telemetry; }

    /// Curves, progress and alarms are about training, so they begin with the run step.
    void beginTraining(const std::string &workspace, const std::string &metricsFile);
    void endTraining();

    /// From here on these values are masked in the output, before anything else sees it.
    void mask(const std::vector<std::string> &secrets) { m_masker = protocol::Masker(secrets); }
    void addOutput(std::string_view bytes);
    /// A step has ended, so what looked like the start of a secret is none.
    void endOutput() { addMasked(m_masker.finish()); }
    /// Call it a few times a second.
    void tick();

private:
    void addMasked(std::string_view bytes);
    void record(const metrics::Batch &batch);
    void updateProgress(double now);
    void checkActivity(double now);
    /// A patience of 0 turns the alarm off.
    void alarmAfter(double quietSeconds, double patience, const std::string &kind,
                    const std::string &message);
    void raise(const std::string &kind, const std::string &message);

    Journal &m_journal;
    Notifier &m_notifier;
    protocol::Masker m_masker;
    Telemetry m_telemetry;
    std::optional<metrics::Watcher> m_watcher;
    double m_stallSeconds;
    double m_gpuIdleSeconds;
    double m_trainingStart = 0;
    double m_lastSample;
    double m_lastActivity = 0;
    double m_lastGpuUse = 0;
    bool m_hasNewOutput = false;
    bool m_hasPaused = false; ///< No output has come since the last tick.
    bool m_countsEpochs = false;
    double m_firstFraction = -1;
    double m_firstFractionTime = 0;
};

} // namespace sortie::agent
