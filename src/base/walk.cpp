#include "base/walk.h"

#include <algorithm>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <vector>

namespace sortie {

static void walkFolder(const std::string &root, const std::string &prefix, const Visitor &visit)
{
    const std::unique_ptr<DIR, int (*)(DIR *)> folder(::opendir((root + "/" + prefix).c_str()), ::closedir);
    if (!folder)
        return;
    std::vector<std::string> names;
    while (const dirent *entry = ::readdir(folder.get())) {
        if (const std::string_view name = entry->d_name; name != "." && name != "..")
            names.emplace_back(name);
    }
    std::ranges::sort(names);
    for (const std::string &name : names) {
        struct stat status{};
        if (::fstatat(::dirfd(folder.get()), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (const std::string path = prefix + name; visit(path, status) && S_ISDIR(status.st_mode))
            walkFolder(root, path + "/", visit);
    }
}

void walkTree(const std::string &root, const Visitor &visit)
{
    walkFolder(root, {}, visit);
}

} // namespace sortie
