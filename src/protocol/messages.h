#pragma once

#include "base/units.h"
#include "protocol/job.h"

/// The requests that an agent answers. Each names its `kind` on the wire and its `Reply`; messagefields.cpp
/// lists its fields.
namespace sortie::protocol {

struct Done {};

/// Takes the place of any reply.
struct Failure {
    Error error;
};

struct Gpu {
    int index = 0;
    std::string uuid;
    std::string name;
    // Each is -1 where the driver does not report it.
    double memoryMib = -1;
    double usedMib = -1;
    double usePercent = -1;
    double celsius = -1;
    double watts = -1;
    bool busy = false; ///< Given to a job, or half filled by another program.
};

struct MachineFacts {
    std::string system;
    std::string folder; ///< Where the agent keeps everything.
    int cpus = 0;
    std::uint64_t memoryBytes = 0;
    std::uint64_t freeDiskBytes = 0;
    std::vector<Gpu> gpus;
    std::string driverVersion;
    std::string cudaVersion;
    Message gpuProblem;                 ///< What nvidia-smi said, if it is there and failed.
    std::string agent;                  ///< The path of the agent that answered.
    std::vector<std::string> addresses; ///< Of its network interfaces, apart from loopback.
};

struct Describe {
    static constexpr const char *kind = "describe";
    using Reply = MachineFacts;
};

struct EnvironmentState {
    bool ready = false;          ///< It was built before, so nothing will be downloaded.
    bool needsInstaller = false; ///< The machine has no tool that could build it.
    bool needsUv = false;
};

struct CheckEnvironment {
    static constexpr const char *kind = "check-environment";
    using Reply = EnvironmentState;
    std::string environmentKind;
    std::string key;
};

// Files travel as blobs, named by their digest, into a store: "projects/NAME", "inputs/NAME" or "tools".
// A manifest is itself a blob.

inline constexpr const char *toolStore = "tools";

/// Smaller blobs travel and are kept many to a pack; larger ones travel in chunks of this size.
inline constexpr std::uint64_t chunkSize = mebibyte;

struct Missing {
    bool manifest = false; ///< Otherwise the body has a byte for each entry, 1 where its blob is needed.
    std::map<std::string, std::uint64_t> begun; ///< How much has already come of large blobs, by digest.
    std::uint64_t freeDiskBytes = 0;
};

struct FindMissing {
    static constexpr const char *kind = "find-missing";
    using Reply = Missing;
    std::string store;
    Digest manifest;
};

/// The body, compressed, is a run of blobs, each after its length.
struct PutPack {
    static constexpr const char *kind = "put-pack";
    using Reply = Done;
    std::string store;
};

/// The body, compressed, is a piece of one blob. The last piece has the whole checked.
struct PutChunk {
    static constexpr const char *kind = "put-chunk";
    using Reply = Done;
    std::string store;
    Digest digest;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// Makes a blob in the tool store one of the machine's tools.
struct AdoptInstaller {
    static constexpr const char *kind = "adopt-installer";
    using Reply = Done;
    Digest digest;
    std::string name = "micromamba"; ///< Or "uv".
};

/// Safe to repeat: a job that exists is left alone.
struct StartJob {
    static constexpr const char *kind = "start-job";
    using Reply = Done;
    JobRequest job;
    std::map<std::string, std::string> secrets; ///< Kept in memory only, unless the job must wait in a queue.
    /// For the agent's own use, never the job's: keys to buckets, registries and repositories.
    std::map<std::string, std::string> credentials;
    NotificationDelivery delivery;
};

struct NotificationProblems {
    std::vector<Message> problems;
};

struct TryNotifications {
    static constexpr const char *kind = "try-notices";
    using Reply = NotificationProblems;
    NotificationRequest request;
    NotificationDelivery delivery;
    bool send = false; ///< A test notification; otherwise it only connects and signs in.
};

struct JobUpdate {
    JobStatus status;
    Digest statusDigest;
    std::array<std::uint64_t, journalFiles.size()> sizes{}; ///< The body has this much of each file, in turn.
    bool more = false;                                      ///< The journal already goes on beyond it.
};

/// Answers once the journal is longer than `offsets` or the status differs, or after some seconds in any
/// case.
struct FollowJob {
    static constexpr const char *kind = "follow-job";
    using Reply = JobUpdate;
    std::string id;
    Digest statusDigest;
    std::array<std::uint64_t, journalFiles.size()> offsets{};
    bool statusOnly = false;
};

struct CancelJob {
    static constexpr const char *kind = "cancel-job";
    using Reply = Done;
    std::string id;
};

/// Deletes all that a finished job left on the machine.
struct RemoveJob {
    static constexpr const char *kind = "remove-job";
    using Reply = Done;
    std::string id;
};

/// The reply's body is a compressed manifest.
struct ListOutputs {
    static constexpr const char *kind = "list-outputs";
    using Reply = Done;
    std::string id;
};

/// The body is a folder in the job's workspace; the reply's is a compressed manifest of it, with no digests.
struct ListFolder {
    static constexpr const char *kind = "list-folder";
    using Reply = Done;
    std::string id;
};

struct FileFacts {
    std::uint64_t size = 0;
    Digest digest;
};

/// The body is the path of a file in the job's workspace.
struct DigestFile {
    static constexpr const char *kind = "digest-file";
    using Reply = FileFacts;
    std::string id;
};

/// The body is a path; the reply's is up to a chunk of that file.
struct ReadFile {
    static constexpr const char *kind = "read-file";
    using Reply = Done;
    std::string id;
    bool isOutput = false; ///< Among the outputs of a finished job, not in the workspace.
    std::uint64_t offset = 0;
};

} // namespace sortie::protocol
