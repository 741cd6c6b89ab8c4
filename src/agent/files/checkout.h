#pragma once

#include "agent/files/blobstore.h"
#include "platform/fd.h"

#include <functional>
#include <optional>
#include <sys/stat.h>

namespace sortie::agent {

/// What tells a file that Sortie wrote from one that a job has changed or replaced.
struct Stamp {
    std::uint64_t identity = 0; ///< Of its inode, size and time of writing, all of which a move keeps.
    std::int64_t changedAt = 0; ///< No program can set this time. 0 for a shared file, whose links change it.
    std::uint64_t checksum = 0; ///< Of the contents; 0 for a shared file.

    static Stamp of(const struct stat &status);
    [[nodiscard]] bool fits(const struct stat &status) const;
};

std::int64_t nanosecondsOf(const timespec &time);

/// Without a digest.
protocol::Entry entryOf(const std::string &folder, const std::string &path, const struct stat &status);

/// Files in one of the machine's caches, which no job can reach.
struct Contents {
    Digest version; ///< Differs whenever the list does.
    /// With the paths that the files have in a workspace.
    std::function<Result<protocol::Manifest>()> list;
    std::string store; ///< The folder of the blobs, for what was uploaded.
    std::function<std::string(const protocol::Entry &)> fileOf; ///< For all else.
};

/// A cached file that a workspace has a link to.
struct SharedFile {
    std::string path;
    Stamp stamp;
};

/// Writes entries below a folder. It changes the umask while it lives, so no other thread may make files.
class Checkout {
public:
    /// With `shared`, files are not copied but linked, and nobody may write to them. They are added to it.
    Checkout(std::string folder, const Contents &contents, std::vector<SharedFile> *shared);
    Checkout(const Checkout &) = delete;
    ~Checkout();

    Result<Stamp> write(const protocol::Entry &entry);

    static unsigned modeOf(const protocol::Entry &entry);

private:
    Result<BlobPlace> locate(const protocol::Entry &entry);
    Result<Stamp> copy(const protocol::Entry &entry, const BlobPlace &place, const std::string &path);
    Result<Stamp> share(const protocol::Entry &entry, BlobPlace place, const std::string &path);

    std::string m_folder;
    const Contents &m_contents;
    std::vector<SharedFile> *m_shared;
    BlobStore m_store;
    std::optional<BlobIndex> m_blobs;
    mode_t m_umask;
    std::string m_sourceName;
    Fd m_source;
    Hasher m_hasher;
};

} // namespace sortie::agent
