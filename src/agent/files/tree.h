#pragma once

#include "agent/files/checkout.h"

#include <unordered_map>

namespace sortie::agent {

/// A copy of some contents that one job at a time may change as it likes, and that is repaired for the next.
/// Its ledger lists what was written, with a stamp for each entry. A ledger that is lost or behind does no
/// harm: what it does not vouch for is written again.
class Tree {
public:
    Tree(std::string folder, std::string ledger);

    [[nodiscard]] const std::string &folder() const { return m_folder; }
    [[nodiscard]] const protocol::Manifest &entries() const { return m_entries; }
    [[nodiscard]] const std::vector<Stamp> &stamps() const { return m_stamps; }
    [[nodiscard]] const Digest &version() const { return m_version; }
    [[nodiscard]] bool holdsSharedFiles() const;

    /// Notes which entries are as they were written, and returns the paths of all else: what a job wrote or
    /// changed. A new folder stands for all that it holds. The caller takes those away before fill().
    std::vector<std::string> takeInventory();
    [[nodiscard]] bool isIntact() const;

    struct Filling {
        std::function<bool()> shouldStop;
        /// Makes room for copies of this many bytes, and says whether they may be made. Where not, the files
        /// are shared and read-only.
        std::function<bool(std::uint64_t)> hasRoom = [](std::uint64_t) { return true; };
        /// Frees something after the disk has filled, and says whether it could.
        std::function<bool()> giveWay = [] { return false; };
        std::vector<SharedFile> *shared = nullptr; ///< Null for contents that are always copied.
    };
    /// Makes the folder hold exactly the contents, and writes only what differs.
    Result<void> fill(const Contents &contents, const Filling &filling);

    /// Renames one of its entries, which then still counts as unchanged if it did before.
    Result<void> move(const std::string &path, const std::string &fromFolder, const std::string &toFolder);
    /// After move().
    void save();

private:
    /// Finds entries by path, at once where they are asked for in their own order.
    class Lookup {
    public:
        std::optional<std::size_t> find(const protocol::Manifest &entries, std::string_view path);

    private:
        std::size_t m_next = 0;
        int m_searches = 0;
        std::unordered_map<std::string_view, std::size_t> m_indexes;
    };

    Result<void> changeTo(protocol::Manifest wanted);
    Result<void> writeMissing(const Contents &contents, const Filling &filling, bool shares);

    std::string m_folder;
    std::string m_ledger;
    Digest m_version;
    protocol::Manifest m_entries;
    std::vector<Stamp> m_stamps;
    std::vector<bool> m_intact;
    Lookup m_lookup;
    bool m_isUnsaved = false;
};

/// Waits until a file that is changed from now on gets a later time than any that was changed before.
void awaitFileClock();

} // namespace sortie::agent
