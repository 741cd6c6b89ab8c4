#pragma once

#include "protocol/messages.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// What Sortie holds on a disk, and the requests that free it.
namespace sortie::protocol {

/// In the order in which they are shown. The first two exist only on the user's own computer.
enum class HoldingKind {
    Fetched,
    Versions,
    Jobs,
    Code,
    Inputs,
    Downloads,
    Workspaces,
    Environments,
    Images,
    Caches,
    Tools,
};

/// The word for scripts.
const char *nameOf(HoldingKind kind);

struct Holding {
    HoldingKind kind = HoldingKind::Tools;
    std::string project; ///< Empty for what belongs to no one project.
    std::uint64_t bytes = 0;
    std::uint64_t freeableBytes = 0;
};

struct Holdings {
    std::vector<Holding> parts;
    std::string folder;
    std::uint64_t diskBytes = 0; ///< 0 where the file system does not tell, and then neither does the next.
    std::uint64_t freeDiskBytes = 0;
    /// By finished job, the size of those outputs that are still there.
    std::map<std::string, std::uint64_t> outputBytes;
};

struct MeasureStorage {
    static constexpr const char *kind = "measure-storage";
    using Reply = Holdings;
};

struct Cleaning {
    std::vector<Holding> freed;
    Holdings left;
};

/// Deletes all that can be made or sent again, and that no job is using.
struct CleanStorage {
    static constexpr const char *kind = "clean-storage";
    using Reply = Cleaning;
};

struct DroppedOutputs {
    std::uint64_t bytes = 0;
};

/// The body is a compressed manifest of the job's outputs that the client has. The machine deletes those of
/// its own that have the same path and contents.
struct DropOutputs {
    static constexpr const char *kind = "drop-outputs";
    using Reply = DroppedOutputs;
    std::string id;
};

struct OpenUploads {
    std::uint64_t latest = 0; ///< The number of the last one, or 0 if there is none.
};

/// An upload is kept until its job starts or its connection ends. This gives up those of the connection's
/// uploads that are numbered `upTo` or lower, since their launches have failed.
struct ReleaseUploads {
    static constexpr const char *kind = "release-uploads";
    using Reply = OpenUploads;
    std::uint64_t upTo = 0;
};

} // namespace sortie::protocol
