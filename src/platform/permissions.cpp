#include "platform/permissions.h"

#include "platform/posix/walk.h"

namespace sortie {

static bool unlock(const std::string &path, const struct stat &status)
{
    if (S_ISDIR(status.st_mode) && (status.st_mode & S_IRWXU) != S_IRWXU)
        ::chmod(path.c_str(), status.st_mode | S_IRWXU);
    return S_ISDIR(status.st_mode);
}

void unlockFolders(const std::string &root)
{
    if (struct stat top{}; ::lstat(root.c_str(), &top) == 0 && unlock(root, top))
        walkTree(root, [&](const std::string &path, const struct stat &status) {
            return unlock(root + "/" + path, status);
        });
}

} // namespace sortie
