#include "agent/files/hostlinks.h"

#include "base/phrase.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "platform/process.h"

#include <filesystem>
#include <unistd.h>

namespace sortie::agent {

namespace fs = std::filesystem;

std::string onMachine(const std::string &path)
{
    return path.starts_with('/')
               ? path
               : valueOf(currentVariables(), "HOME") + "/" + path.substr(path.starts_with("~/") ? 2 : 0);
}

Result<void> HostLinks::add(const std::string &workspace, const std::string &to, const std::string &source)
{
    SORTIE_TRY(openWayTo(workspace, to));
    const std::string path = workspace + "/" + to;
    SORTIE_TRY(makeFolders(parentOf(path)));
    return link(path, source);
}

Result<void> HostLinks::openWayTo(const std::string &workspace, const std::string &to)
{
    for (std::size_t slash = to.find('/'); slash != std::string::npos; slash = to.find('/', slash + 1))
        SORTIE_TRY(unfold(workspace + "/" + to.substr(0, slash)));
    return {};
}

Result<void> HostLinks::open(const std::string &path)
{
    return m_made.contains(path) ? unfold(path) : Result<void>();
}

Result<void> HostLinks::link(const std::string &path, const std::string &source)
{
    std::error_code ignored;
    if (fs::is_directory(source, ignored)) {
        SORTIE_TRY(open(path));
        if (fs::is_directory(fs::symlink_status(path, ignored)) && !fs::is_empty(path, ignored)) {
            for (const std::string &name : listFolder(source))
                SORTIE_TRY(link(path + "/" + name, source + "/" + name));
            return {};
        }
    }
    std::remove(path.c_str()); // An uploaded file, link or empty folder of that name gives way.
    if (::symlink(source.c_str(), path.c_str()) != 0)
        return systemError(phrase("link %1 as %2", source, path));
    m_made.insert(path);
    return {};
}

Result<void> HostLinks::unfold(const std::string &path)
{
    std::error_code ignored;
    if (!fs::is_symlink(path, ignored) || !fs::is_directory(path, ignored))
        return {};
    const std::string source = fs::canonical(path, ignored);
    const std::vector<std::string> names = listFolder(source);
    ::unlink(path.c_str());
    SORTIE_TRY(makeFolders(path));
    for (const std::string &name : names)
        SORTIE_TRY(link(path + "/" + name, source + "/" + name));
    return {};
}

} // namespace sortie::agent
