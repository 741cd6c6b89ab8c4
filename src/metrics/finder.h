#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <unordered_set>

namespace sortie::metrics {

/// Finds the files below a folder whose names are those of logs, without following links. A folder is listed
/// again only when it has changed, and each look has a budget, so a large tree costs no more than a small
/// one.
class Finder {
public:
    /// `found` gets relative paths, and may get one more than once. Folders changed after `since` come first
    /// when there are too many to follow.
    Finder(std::string root, std::int64_t since, std::function<void(const std::string &)> found);

    /// Spends about `budget` directory entries' worth of work.
    void look(std::int64_t budget);
    void lookEverywhere();
    /// Whether it follows as many folders as it can, and so may miss new ones.
    [[nodiscard]] bool isFull() const;

private:
    struct Folder {
        std::string path; ///< "" or ending in "/".
        std::int64_t listedVersion = -1;
        std::int64_t restsUntil = 0; ///< In looks.
    };

    void visit(std::size_t index);
    void list(Folder &folder, std::int64_t version);

    std::string m_root;
    std::int64_t m_since;
    std::function<void(const std::string &)> m_found;
    std::deque<Folder> m_folders; ///< Shallow ones first.
    std::unordered_set<std::string_view> m_known;
    std::deque<std::size_t> m_busy; ///< Those that changed last.
    std::size_t m_firstUnlisted = 0;
    std::size_t m_nextInTurn = 0;
    std::int64_t m_looks = 0;
    std::int64_t m_budget = 0;
};

} // namespace sortie::metrics
