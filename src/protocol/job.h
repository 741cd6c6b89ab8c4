#pragma once

#include "base/hash.h"
#include "protocol/endreason.h"
#include "protocol/notifications.h"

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

struct InputRequest {
    std::string source; ///< A path on the client if there is a `store`, else on the machine.
    std::string to;
    std::string store;
    Digest manifest;
    std::string file; ///< Set if the source is one file: its name in the manifest.
    bool extract = false;
};

struct StepRequest {
    std::string name; ///< "setup", "prepare", "run", "test" or "teardown".
    std::vector<std::string> lines;
    std::string creates;  ///< The step is skipped if this path exists, and what it makes there is shared.
    std::string cacheKey; ///< Names what it makes.
};

/// Outputs that the machine itself sends to a bucket.
struct UploadRequest {
    std::string pattern;
    std::string to;
};

/// A job on several nodes is one job for each, with a journal of its own. That of rank 0, the leader, stands
/// for the whole.
struct NodeRequest {
    std::string lead; ///< The leader's id. Empty for a job on one node.
    int rank = 0;
    int count = 1;
    std::string role;
    /// Where the others look for the leader. With none, they read its addresses from the folder that they
    /// share.
    std::vector<std::string> leadAddresses;
    int port = 0;
};

/// With a port, the job is a deployment: its run step is kept alive, and its health is checked.
struct ServiceRequest {
    int port = 0;
    std::string health;
    int replicas = 1;
    std::string deployment;
};

/// US dollars.
struct Billing {
    double hourlyPrice = 0;
    double budget = 0;   ///< This node's share; 0 for no cap.
    double paidFrom = 0; ///< When the job began to cost, which for a new machine is before it boots.
};

/// A job that goes on after an earlier one was pre-empted.
struct Attempt {
    int number = 1;
    int retriesLeft = 0;
    std::string previous;   ///< That job's id.
    std::string checkpoint; ///< In the workspace, among the inputs. It becomes SORTIE_RESUME.
};

/// What a job's GPUs must be like. How many it takes is the request's `gpuCount`.
struct GpuRequest {
    bool required = false;          ///< Without it, the job runs on the CPU where there is no GPU.
    std::vector<std::string> uuids; ///< The cards that it may take. Empty for any.
    double share = 1;               ///< Below 1, the part of one GPU that it takes.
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
    GpuRequest gpu;
    double maxHours = 0;
    NotificationRequest notices;
    std::vector<UploadRequest> uploads;
    /// A container that the agent starts. Empty where the machine itself is that container.
    std::string image;
    /// "slurm" or "kubernetes" if that starts the job, with "sortie-agent work". Empty if it starts at once.
    std::string scheduler;
    NodeRequest node;
    ServiceRequest service;
    Billing billing;
    Attempt attempt;
    std::string sweep;     ///< The id of the sweep that it is a trial of.
    std::string gitCommit; ///< Of the project's folder at launch, with "+" appended if it had changes.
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
struct Alert {
    std::string kind; ///< "nan_loss", "stalled" or "gpu_idle".
    Message message;
    double at = 0;
};

/// How a job could go faster or cost less.
struct Advice {
    std::string kind;
    Message message;

    bool operator==(const Advice &) const = default;
};

struct JobStatus {
    int version = journalVersion;
    JobState state = JobState::Uploading;
    /// Why it ended, or waits. Empty after a success.
    Reason reason;
    Message message;    ///< The same for people, with a remedy.
    std::string detail; ///< Last lines of output.
    int exitCode = -1;  ///< -1 while there is none.
    double startedAt = 0;
    double endedAt = 0;
    std::string folder; ///< On the machine.
    std::vector<StepStatus> steps;
    std::vector<Alert> alarms; ///< Stored JSON has this name as its key.
    double progress = -1;      ///< From 0 to 1; -1 where the output does not tell.
    double expectedEnd = 0;
    std::vector<std::string> gpus; ///< The names of those that the job was given.
    std::string driverVersion;
    std::string cudaVersion;
    std::uint64_t outputCount = 0;
    std::uint64_t outputBytes = 0;
    std::vector<Message> warnings; ///< Outputs that were not kept, and notifications that were not sent.
    bool outputsUploaded = false;  ///< Every output is in a bucket.
    bool healthy = false;          ///< Of a service.
    int restarts = 0;
    /// The s3:// address of the folder that the job claimed, for each of its uploads in turn.
    std::vector<std::string> uploadFolders;
    /// What the job wrote that is no output, and stays on the machine. A folder ends in "/".
    std::vector<std::string> leftBehind;
    std::vector<Advice> advice;
    double peakGpuMemoryMib = 0; ///< The most that its own processes held on one GPU.
    double gpuMemoryMib = 0;     ///< The size of that GPU.
    Message firstFailure; ///< On several nodes, the start of `message` that says which rank failed first.
};

} // namespace sortie::protocol
