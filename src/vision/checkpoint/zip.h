#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sortie::vision {

/// The members of a zip in memory. Stored members, which are all that PyTorch writes for weights, are handed
/// out where they lie.
class ZipArchive {
public:
    explicit ZipArchive(std::string_view bytes);

    /// The folder that holds the member `name`, with its slash; PyTorch names it after the file.
    [[nodiscard]] std::optional<std::string> folderOf(std::string_view name) const;
    /// The unpacked size.
    [[nodiscard]] std::optional<std::uint64_t> sizeOf(std::string_view name) const;
    /// Checks the member's CRC. The bytes last as long as the archive.
    std::string_view read(std::string_view name);

private:
    struct Member {
        std::uint64_t method = 0;
        std::uint64_t crc = 0;
        std::uint64_t packedSize = 0;
        std::uint64_t size = 0;
        std::uint64_t offset = 0;
        std::string inflated;
        std::optional<std::string_view> verified;
    };

    static void readWideFields(std::string_view extra, Member &member);

    std::string_view m_bytes;
    std::map<std::string_view, Member> m_members;
    std::uint64_t m_unpacked = 0;
};

} // namespace sortie::vision
