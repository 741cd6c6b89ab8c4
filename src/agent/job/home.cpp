#include "agent/job/home.h"

#include "base/phrase.h"
#include "platform/files.h"
#include "protocol/toolplace.h"

namespace sortie::agent {

Result<std::string> Home::store(const std::string &name) const
{
    if (!isSafeRelativePath(name))
        return Error{ErrorCode::BadInput, phrase("\"%1\" cannot name a store.", name)};
    return path(name);
}

std::string Home::tool(const std::string &name) const
{
#ifdef __aarch64__
    return path(protocol::placeOfTool(name, true));
#else
    return path(protocol::placeOfTool(name, false));
#endif
}

std::string ownProgram()
{
    std::string path = targetOfLink("/proc/self/exe");
    // The link gains this when another client installs the same agent over this one.
    if (constexpr std::string_view replaced = " (deleted)"; path.ends_with(replaced))
        path.resize(path.size() - replaced.size());
    return path;
}

} // namespace sortie::agent
