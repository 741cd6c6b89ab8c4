#pragma once

#include "base/hash.h"

#include <optional>
#include <vector>

namespace sortie::agent {

struct BlobPlace {
    std::string file;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    bool inPack = false;
};

/// Where each blob of a store lies. Each launch makes one for all the files of a dataset, so it is one flat
/// table, which is several times as quick as a map of strings.
class BlobIndex {
public:
    struct Blob {
        Digest digest;
        std::uint64_t offset = 0; ///< 0 only for a blob that is a file of its own.
        std::uint64_t size = 0;
        std::uint32_t file = 0;
    };

    /// Starts a file, which holds the blobs that are added from here on.
    void addFile(std::string path) { m_files.push_back(std::move(path)); }
    /// Returns false, and changes nothing, for a digest that it has.
    bool add(const Digest &digest, std::uint64_t offset, std::uint64_t size);

    [[nodiscard]] std::optional<BlobPlace> find(const Digest &digest) const;
    [[nodiscard]] const std::vector<Blob> &blobs() const { return m_blobs; }

private:
    /// The slot that has the digest, or the empty one where it belongs.
    [[nodiscard]] std::size_t slotOf(const Digest &digest) const;

    std::vector<std::string> m_files{""};
    std::vector<Blob> m_blobs;
    std::vector<std::uint32_t> m_slots = std::vector<std::uint32_t>(1024); ///< Each is 0, or an index plus 1.
};

} // namespace sortie::agent
