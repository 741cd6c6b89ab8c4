#pragma once

#include "agent/files/blobindex.h"
#include "protocol/manifest.h"

#include <map>

namespace sortie::agent {

/// File contents by digest. Nothing in it is ever changed in place, so processes share it without locks.
/// Small blobs lie many to a pack: the pristine copy of 10,000 files then costs a few writes, not 10,000.
class BlobStore {
public:
    explicit BlobStore(std::string folder) : m_folder(std::move(folder)) {}

    /// `blobs` is a run of blobs, each after its length.
    Result<void> putPack(std::string_view blobs) const;
    Result<void> putChunk(const Digest &digest, std::uint64_t offset, std::uint64_t size,
                          std::string_view bytes) const;

    [[nodiscard]] BlobIndex index() const;
    /// How much has come of each unfinished blob, by digest.
    [[nodiscard]] std::map<std::string, std::uint64_t> begun() const;
    [[nodiscard]] std::string blobPath(const Digest &digest) const
    {
        return m_folder + "/blobs/" + digest.hex();
    }
    [[nodiscard]] Result<protocol::Manifest> manifest(const Digest &digest) const;

    /// Where a blob lies once it has been unpacked.
    [[nodiscard]] std::string sharedPath(const Digest &digest) const
    {
        return m_folder + "/shared/" + digest.hex();
    }
    /// Makes a blob a file that can be linked to, without taking its room twice, and returns its path. The
    /// file has a time in whole seconds, so index() sees any write to it.
    [[nodiscard]] Result<std::string> unpack(const protocol::Entry &entry, const BlobPlace &place) const;

    /// The files that hold none of these blobs. An unfinished blob is among them only once it is that old.
    [[nodiscard]] std::vector<std::string> filesBesides(const BlobIndex &wanted,
                                                        double secondsForUnfinished) const;

private:
    std::string m_folder;
};

} // namespace sortie::agent
