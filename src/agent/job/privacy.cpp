#include "agent/job/privacy.h"

#include "platform/files.h"

#include <algorithm>
#include <array>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace sortie::agent {

namespace {

/// Whether it is the user's, and others may do something with it.
bool isOpen(const std::string &path)
{
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 && status.st_uid == ::geteuid() && (status.st_mode & 077) != 0;
}

void closePath(const std::string &path)
{
    if (struct stat status{}; isOpen(path) && ::stat(path.c_str(), &status) == 0)
        ::chmod(path.c_str(), status.st_mode & 07700);
}

bool hasDigest(std::string_view name)
{
    constexpr int shortest = 12;
    return !std::ranges::search_n(name, shortest, true, {}, [](unsigned char c) {
                return std::isxdigit(c) != 0;
            }).empty();
}

/// The user may have had a "projects" or "images" there already. Then only Sortie's part of it is closed.
void closeFolder(const std::string &folder)
{
    if (::mkdir(folder.c_str(), 0700) == 0 || !isOpen(folder))
        return;
    std::vector<std::string> names = listFolder(folder);
    if (std::erase_if(names, [&](const std::string &name) { return !isSorties(folder, name); }) == 0)
        return closePath(folder);
    for (const std::string &name : names)
        closePath(folder + "/" + name);
}

} // namespace

bool isSorties(const std::string &folder, const std::string &name)
{
    static constexpr std::array stores{"packs", "blobs"};
    static constexpr std::array tools{"packs", "blobs", "mamba", "micromamba", "aarch64"};
    const auto holds = [&](const char *entry) { return pathExists(folder + "/" + name + "/" + entry); };
    const std::string_view kind = fileNameOf(folder);
    if (kind == "jobs")
        return holds("request.json") || holds("lock");
    if (kind == "projects" || kind == "inputs")
        return std::ranges::any_of(stores, holds);
    if (kind == "tools")
        return std::ranges::count(tools, name) > 0 || name.starts_with("uv");
    if (kind == "environments" && (name == "base" || name == "jobs"))
        return true;
    if (kind == "gpus")
        return name.starts_with("GPU-") || name.starts_with("line-");
    return hasDigest(name) && (kind != "images" || name.ends_with(".sif"));
}

void closeToOthers(const Home &home)
{
    if (fileNameOf(home.root) == ".sortie")
        closePath(home.root);
    if (struct stat root{}; ::stat(home.root.c_str(), &root) != 0 || (root.st_mode & 077) == 0)
        return;
    for (const char *name : {"jobs", "projects", "inputs", "downloads", "environments", "images", "tools",
                             "gpus", "prepared", "mounts"})
        closeFolder(home.path(name));
    // Docker's daemon mounts the agent into containers, and NFS takes root for a stranger.
    struct statfs disk{};
    const bool isNfs = ::statfs(home.root.c_str(), &disk) == 0 && disk.f_type == NFS_SUPER_MAGIC;
    if (!isNfs)
        closeFolder(home.path("agents"));
}

} // namespace sortie::agent
