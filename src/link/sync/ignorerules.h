#pragma once

#include <QStringList>

#include <optional>
#include <string>
#include <vector>

namespace sortie::link {

/// Patterns in the format of .gitignore. A later rule overrides an earlier one, so add outer folders first.
/// libgit2 is not used: it looks at every ignore file again for each path, which takes seven times as long.
class IgnoreRules {
public:
    /// `folder` is where the file's patterns apply: "" or a relative path that ends in "/". A missing file
    /// adds nothing.
    void addFile(const std::string &file, const std::string &folder);
    /// Drops the rules of folders that `path` is not in, so that a walk's cost follows its depth and not its
    /// length.
    void leaveFoldersOutside(std::string_view path);

    /// Whether the path is ignored; nothing if no rule speaks of it.
    [[nodiscard]] std::optional<bool> verdict(std::string_view path, bool isFolder) const;
    /// One for each file that is not text as Sortie reads it.
    [[nodiscard]] const QStringList &warnings() const { return m_warnings; }

private:
    struct Rule {
        std::string folder;
        std::string pattern;
        bool negated = false;
        bool foldersOnly = false;
        bool anchored = false;
    };
    std::vector<Rule> m_rules;
    QStringList m_warnings;
};

} // namespace sortie::link
