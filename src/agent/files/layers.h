#pragma once

#include "agent/files/tree.h"

#include <set>

namespace sortie::agent {

/// The copies of data that belong to one workspace: one for each input, and one for what prepare made.
///
/// Each is repaired beside the workspace, and lent to the job by renaming its topmost entries into it. So the
/// job has ordinary files of its own, and an unchanged dataset costs one rename however large it is.
class Layers {
public:
    static constexpr const char *preparedName = "prepared";

    explicit Layers(std::string workspace) : m_workspace(std::move(workspace)) {}

    [[nodiscard]] std::vector<std::string> names() const;
    Tree &tree(const std::string &name);

    /// Moves a layer that has been filled into the workspace. A folder that is there already gains its
    /// contents, and anything else gives way. `open` is called with each path where it has a folder, and may
    /// turn a link there into a folder.
    Result<void> lend(const std::string &name, const std::function<Result<void>(const std::string &)> &open);
    /// Moves back all that was lent, with whatever the job made of it.
    Result<void> takeBack();

    /// The topmost paths in the workspace that inputs have taken.
    [[nodiscard]] std::vector<std::string> placesOfInputs() const;

    /// Deletes the layers that are not lent, apart from these.
    void dropAllBut(const std::set<std::string> &kept);
    void drop(const std::string &name);

private:
    struct Loan {
        std::string layer;
        std::string path;
    };

    [[nodiscard]] std::vector<Loan> loans() const;

    std::string m_workspace;
    std::map<std::string, Tree> m_trees;
};

/// Whether the path can be reached from the folder without following a link.
bool hasRealParents(const std::string &folder, const std::string &path);

/// Knows the files that a workspace was given, wherever in it they have been moved.
class GivenFiles {
public:
    struct Origin {
        std::string layer; ///< Empty for a file of the project.
        std::string path;
    };

    /// Reads the ledgers when it is first asked.
    explicit GivenFiles(std::string workspace) : m_workspace(std::move(workspace)) {}

    /// Nothing unless the file has the contents that it was given with.
    std::optional<Origin> originOf(const std::string &file, const struct stat &status);

private:
    struct Given {
        Origin origin;
        Stamp stamp;
    };

    void add(const std::string &layer, const Tree &tree);

    std::string m_workspace;
    std::optional<std::unordered_map<std::uint64_t, Given>> m_byIdentity;
};

/// The copy of the project's files.
Tree projectTreeOf(const std::string &workspace);

} // namespace sortie::agent
