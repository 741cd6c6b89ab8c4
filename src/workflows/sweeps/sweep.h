#pragma once

#include "metrics/names.h"
#include "plan/consent.h"
#include "store/table.h"
#include "store/targetid.h"
#include "workflows/sweeps/search.h"

namespace sortie::core {

struct Trial {
    spec::ParamValues params;
    /// Noted before the launch, so that no kill can make a job that the sweep does not know. Empty while it
    /// waits for its turn.
    QString job;
    bool isRecorded = false; ///< That job has been in the store, so its absence means that it was deleted.
    int launches = 0;
    double budget = 0;                         ///< What that job may cost.
    double spent = 0;                          ///< By its jobs that have ended.
    std::optional<protocol::JobState> outcome; ///< Outlasts the job's deletion.

    [[nodiscard]] bool isWaiting() const { return job.isEmpty() && !outcome; }
    [[nodiscard]] bool isLive() const { return !job.isEmpty() && !outcome; }
};

/// What trials are ranked by. Whatever is left open is chosen by the metrics' names.
struct Criterion {
    QString metric;
    metrics::Goal goal = metrics::Goal::None;

    bool operator==(const Criterion &) const = default;
};

/// What the user asks for.
struct SweepSettings {
    Search search;
    int parallel = 1;
    double budget = 0; ///< US dollars for all trials; 0 for no cap.
    Criterion criterion;
};

struct Sweep : SweepSettings {
    enum class State { Running, Cancelling, Succeeded, Failed, Cancelled };

    QString id;
    QString name;
    QString specPath;
    QString target;
    std::optional<TargetKind> targetKind; ///< Absent in one that format 1 stored.
    double createdAt = 0;
    double endedAt = 0;
    Consent consent;
    double trialCap = 0;   ///< The spec's own budget.
    double trialPrice = 0; ///< The most for an hour of one trial, on all of its nodes.
    QList<Trial> trials;
    State state = State::Running;
    Reason reason;   ///< Why it launches no more.
    Message message; ///< That, or what it is waiting for, in sentences.

    [[nodiscard]] bool isFinished() const { return state >= State::Succeeded; }
    /// The parameters in which its trials differ.
    [[nodiscard]] QStringList variedParams() const;

    static constexpr auto recordKind = "sweep";
    [[nodiscard]] QJsonObject toJson() const;
    static std::optional<Sweep> fromJson(const QJsonObject &json);
};

using Sweeps = store::Table<Sweep>;

const char *nameOf(Sweep::State state);

struct Tally {
    int waiting = 0; ///< Once the sweep has ended, these never ran.
    int live = 0;
    int succeeded = 0;
    int failed = 0;
    int cancelled = 0;
    double spent = 0; ///< Without the live jobs' cost so far.

    [[nodiscard]] int ended() const { return succeeded + failed + cancelled; }
};
Tally tallyOf(const Sweep &sweep);

/// Newest first.
store::Read<QList<Sweep>> loadSweeps(const store::Store &store, store::Damage *damage = nullptr);
/// By its id, or by a start of it that no other shares.
store::Read<Sweep> loadSweep(const store::Store &store, const QString &id);
/// In one step that no other process can come between. Returns the result.
Result<Sweep> changeSweep(const store::Store &store, const QString &id,
                          const std::function<void(Sweep &)> &edit);

/// Holds the snapshot until the sweep ends.
QString sweepFolder(const QString &id);

} // namespace sortie::core
