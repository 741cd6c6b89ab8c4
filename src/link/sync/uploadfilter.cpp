#include "link/sync/uploadfilter.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "platform/process.h"

namespace sortie::link {

static std::string askGit(const std::string &folder, std::vector<std::string> arguments)
{
    // A repository's own settings can name a program as its file monitor. Listing files must not run it.
    arguments.insert(arguments.begin(), {"git", "-c", "core.fsmonitor=false"});
    return captureOutput({.arguments = arguments, .folder = folder}, std::chrono::seconds(60)).valueOr({});
}

static std::string userIgnoreFile(const std::string &folder)
{
    if (const std::string set = askGit(folder, {"config", "--path", "core.excludesFile"}); !set.empty())
        return std::string(trimmed(set));
    const Variables variables = currentVariables();
    return valueOf(variables, "XDG_CONFIG_HOME", valueOf(variables, "HOME") + "/.config") + "/git/ignore";
}

/// Empty outside a repository.
static std::string repositoryOf(std::string folder)
{
    while (!folder.empty() && !pathExists(folder + "/.git"))
        folder = parentOf(folder);
    return folder;
}

/// In a linked work tree or a submodule, .git is a file that says where the repository's own files are.
static std::string excludeFile(const std::string &top)
{
    if (pathExists(top + "/.git/HEAD"))
        return top + "/.git/info/exclude";
    const std::string path(trimmed(askGit(top, {"rev-parse", "--git-path", "info/exclude"})));
    return path.empty() || path.starts_with('/') ? path : top + "/" + path;
}

UploadFilter::UploadFilter(std::string root) : m_root(std::move(root))
{
    m_gitRules.addFile(userIgnoreFile(m_root), {});
    if (const std::string top = repositoryOf(m_root); !top.empty())
        readRepository(top);
    enter({});
}

void UploadFilter::readRepository(const std::string &top)
{
    const IgnoreRules userRules = m_gitRules;
    m_gitRules.addFile(excludeFile(top), {});
    for (const std::string_view name :
         split(std::string_view(m_root).substr(std::min(top.size() + 1, m_root.size())), '/')) {
        m_gitRules.addFile(top + "/" + m_placeInRepository + ".gitignore", m_placeInRepository);
        m_placeInRepository += name;
        if (m_gitRules.verdict(m_placeInRepository, true) == true) {
            // The project lies in an ignored folder, so it is no part of that repository.
            m_gitRules = userRules;
            m_placeInRepository.clear();
            return;
        }
        m_placeInRepository += '/';
    }
    const std::string listing =
        askGit(m_root, {"ls-files", "-z", "--cached", "--ignored", "--exclude-standard"});
    for (const std::string_view path : split(listing, '\0'))
        m_trackedThoughIgnored.emplace(path);
}

void UploadFilter::enter(const std::string &folder)
{
    m_gitRules.addFile(m_root + "/" + folder + ".gitignore", m_placeInRepository + folder);
    m_ownRules.addFile(m_root + "/" + folder + ".sortieignore", folder);
}

bool UploadFilter::isTracked(const std::string &path, bool isFolder) const
{
    if (!isFolder)
        return m_trackedThoughIgnored.contains(path);
    const auto inside = m_trackedThoughIgnored.lower_bound(path + "/");
    return inside != m_trackedThoughIgnored.end() && inside->starts_with(path + "/");
}

bool UploadFilter::accepts(const std::string &path, bool isFolder)
{
    if (fileNameOf(path) == ".git")
        return false;
    const std::string pathInRepository = m_placeInRepository + path;
    m_gitRules.leaveFoldersOutside(pathInRepository);
    m_ownRules.leaveFoldersOutside(path);
    if (!path.starts_with(m_ignoredFolder))
        m_ignoredFolder.clear();

    const std::optional<bool> ownVerdict = m_ownRules.verdict(path, isFolder);
    if (ownVerdict == true)
        return false;
    if (!ownVerdict && (!m_ignoredFolder.empty() || m_gitRules.verdict(pathInRepository, isFolder) == true)) {
        if (!isTracked(path, isFolder))
            return false;
        if (isFolder && m_ignoredFolder.empty())
            m_ignoredFolder = path + "/";
    }
    if (isFolder)
        enter(path + "/");
    return true;
}

bool CredentialExceptions::allows(const std::string &path)
{
    return isBroughtBack(path) || isTracked(m_top + "/" + path);
}

bool CredentialExceptions::isBroughtBack(const std::string &path) const
{
    IgnoreRules rules;
    std::string folder;
    for (const std::string_view name : split(path, '/')) {
        rules.addFile(m_top + "/" + folder + ".sortieignore", folder);
        folder.append(name).append("/");
    }
    return rules.verdict(path, false) == false;
}

bool CredentialExceptions::isTracked(const std::string &absolute)
{
    const std::string top = repositoryOf(parentOf(absolute));
    if (top.empty())
        return false;
    const auto [tracked, isNew] = m_tracked.try_emplace(top);
    if (isNew) {
        const std::string listing = askGit(top, {"ls-files", "-z", "--cached"});
        for (const std::string_view path : split(listing, '\0'))
            tracked->second.emplace(path);
    }
    return tracked->second.contains(std::string_view(absolute).substr(top.size() + 1));
}

} // namespace sortie::link
