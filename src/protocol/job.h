#pragma once

#include "base/hash.h"
#include "protocol/notices.h"

#include <array>
#include <map>
#include <vector>

/// What a job is asked to do and what became of it. Both are stored, so fields may be added but never
/// renamed.
namespace sortie::protocol {

inline constexpr int journalVersion = 1;

/// The append-only files of a job's journal, which clients copy byte for byte.
inline constexpr std::array journalFiles{"output.log", "metrics.bin", "telemetry.bin"};
enum JournalFile : std::size_t { OutputFile, MetricsFile, TelemetryFile };

struct EnvironmentRequest {
    std::string kind; ///< "conda", "pip", or empty for the login shell's Python.
    std::string file; ///< Relative to the workspace.
};

/// Names an environment by what its file, and the files that one includes, ask for.
Result<std::string> environmentKey(const EnvironmentRequest &environment, const std::string &workspace);

struct InputRequest {
    std::string source; ///< A path on the client if there is a `store`, else on the machine.
    std::string to;
    std::string store;
    Digest manifest;
    std::string file; ///< Set if the source is one file: its name in the manifest.
};

struct StepRequest {
    std::string name; ///< "setup", "prepare", "run", "test" or "teardown".
    std::vector<std::string> lines;
    std::string creates;  ///< The step is skipped if this path exists, and what it makes there is shared.
    std::string cacheKey; ///< Names what it makes.
};

struct JobRequest {
    int version = journalVersion;
    std::string id;
    std::string name;
    std::string store; ///< Holds the project's files.
    Digest manifest;
    std::string gitUrl;
    std::string gitRef;
    EnvironmentRequest environment;
    std::vector<InputRequest> inputs;
    std::map<std::string, std::string> params;
    std::map<std::string, std::string> variables;
    std::vector<std::string> secretNames;
    std::vector<StepRequest> steps;
    std::vector<std::string> outputs; ///< Globs; with none, the weights and metric files that the job wrote.
    int gpuCount = 1;
    double maxHours = 0;
    NoticeRequest notices;
};

enum class JobState { Uploading, Queued, Running, Succeeded, Failed, Cancelled };

const char *nameOf(JobState state);
bool isFinal(JobState state);
/// The one place that says which changes are legal.
bool canChange(JobState from, JobState to);

struct StepStatus {
    std::string name;
    double startedAt = 0; ///< 0 until it starts.
    double endedAt = 0;
    int exitCode = 0;
    bool skipped = false;
};

/// Something wrong with a job that is still running.
struct Alarm {
    std::string kind; ///< "nan_loss", "stalled" or "gpu_idle".
    std::string message;
    double at = 0;
};

struct JobStatus {
    int version = journalVersion;
    JobState state = JobState::Uploading;
    /// Why it ended, or waits, as a word for scripts such as "step_failed". Empty after a success.
    std::string reason;
    std::string message; ///< The same for people, with a remedy.
    std::string detail;  ///< Last lines of output.
    int exitCode = -1;   ///< -1 while there is none.
    double startedAt = 0;
    double endedAt = 0;
    std::string folder; ///< On the machine.
    std::vector<StepStatus> steps;
    std::vector<Alarm> alarms;
    double progress = -1; ///< From 0 to 1; -1 where the output does not tell.
    double expectedEnd = 0;
    std::vector<std::string> gpus; ///< The names of those that the job was given.
    std::string driverVersion;
    std::string cudaVersion;
    std::uint64_t outputCount = 0;
    std::uint64_t outputBytes = 0;
    std::vector<std::string> warnings; ///< Outputs that were not kept, and notices that were not sent.
};

} // namespace sortie::protocol
