#pragma once

#include "protocol/messages.h"

/// Visits to a job's folder by the user's own programs, such as an editor or ssh.
namespace sortie::protocol {

/// In jobs/ID: a link to wherever the job's files are.
inline constexpr const char *jobLinkName = "folder";
/// In jobs/ID: while this file exists, no other job gets the job's workspace. A visitor makes it before
/// following the link.
inline constexpr const char *keepMarkName = "keep";

/// Keeps a job's workspace for it. The reply's body is the path of its link or, with no id, the home folder.
struct VisitFolder {
    static constexpr const char *kind = "visit-folder";
    using Reply = Done;
    std::string id;
};

} // namespace sortie::protocol
