#pragma once

#include "platform/diskuse.h"
#include "protocol/holdings.h"

namespace sortie::protocol {

/// Adds up true disk use. A file with several names counts once, where it is met first, and can be freed only
/// if all of its names can.
class Tally {
public:
    /// It stays valid for as long as this does.
    Holding &part(HoldingKind kind, const std::string &project = {});

    void add(Holding &part, const FileUse &file, bool isFreeable);
    void addTree(Holding &part, const std::string &path, bool isFreeable);

    [[nodiscard]] std::uint64_t freeableBytes() const { return m_freeableBytes; }
    /// Also counts those whose bytes another name keeps.
    [[nodiscard]] std::uint64_t freeableNames() const { return m_freeableNames; }
    /// Those that take any room.
    [[nodiscard]] std::vector<Holding> parts() const;

private:
    struct Linked {
        Holding *part = nullptr;
        std::uint64_t freeableNames = 0;
    };

    std::map<std::pair<HoldingKind, std::string>, Holding> m_parts;
    std::map<std::pair<std::uint64_t, std::uint64_t>, Linked> m_linked; ///< By device and inode.
    std::uint64_t m_freeableBytes = 0;
    std::uint64_t m_freeableNames = 0;
};

/// How much less can be freed afterwards, as the `bytes` of each part. Unlike a difference of sizes, this is
/// not upset by what running jobs write meanwhile.
std::vector<Holding> freedBetween(const std::vector<Holding> &before, const std::vector<Holding> &after);

} // namespace sortie::protocol
