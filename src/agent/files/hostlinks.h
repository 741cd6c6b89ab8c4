#pragma once

#include "base/result.h"

#include <set>

namespace sortie::agent {

/// Makes data that is on the machine already appear in a workspace, as links. It is the user's own, so it
/// stays shared, and no other input is ever put inside it.
class HostLinks {
public:
    /// Where a folder is at `to` already, be it the project's or an earlier input, it gains the source's
    /// contents.
    Result<void> add(const std::string &workspace, const std::string &to, const std::string &source);

    /// Turns each link to a folder on the way to `to` into a folder of links.
    Result<void> openWayTo(const std::string &workspace, const std::string &to);
    /// The same for one path, if it is a link that add() made.
    Result<void> open(const std::string &path);

private:
    Result<void> link(const std::string &path, const std::string &source);
    Result<void> unfold(const std::string &path);

    std::set<std::string> m_made;
};

/// A path that is not absolute starts in the user's home folder.
std::string onMachine(const std::string &path);

} // namespace sortie::agent
