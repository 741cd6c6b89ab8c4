#pragma once

#include "link/sync/ignorerules.h"

#include <map>
#include <set>

namespace sortie::link {

/// Decides what of a project is uploaded: what git would track, changed by .sortieignore, which has the last
/// word. It must be asked in the order of a walk, a folder before its contents.
class UploadFilter {
public:
    explicit UploadFilter(std::string root);

    /// Saying yes to a folder reads the ignore files in it.
    bool accepts(const std::string &path, bool isFolder);
    [[nodiscard]] QStringList warnings() const { return m_gitRules.warnings() + m_ownRules.warnings(); }

private:
    void readRepository(const std::string &top);
    void enter(const std::string &folder);
    [[nodiscard]] bool isTracked(const std::string &path, bool isFolder) const;

    std::string m_root;
    std::string m_placeInRepository; ///< The root, seen from the top of its repository: "" or ending in "/".
    IgnoreRules m_gitRules;
    IgnoreRules m_ownRules;
    std::set<std::string> m_trackedThoughIgnored;
    std::string m_ignoredFolder; ///< Entered only for the tracked files in it.
};

/// Decides which credential files below a folder are sent all the same: those that git tracks, and those that
/// a .sortieignore brings back. It may be asked in any order, and costs nothing until it is.
class CredentialExceptions {
public:
    /// .sortieignore files count from `top` downwards.
    explicit CredentialExceptions(std::string top) : m_top(std::move(top)) {}

    /// `path` is relative to the top.
    bool allows(const std::string &path);

private:
    [[nodiscard]] bool isBroughtBack(const std::string &path) const;
    bool isTracked(const std::string &absolute);

    std::string m_top;
    std::map<std::string, std::set<std::string, std::less<>>> m_tracked; ///< By the top of each repository.
};

} // namespace sortie::link
