#include "platform/permissions.h"

#include "platform/posix/walk.h"

#include <unistd.h>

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

void closeToOthers(const std::string &path)
{
    if (struct stat status{};
        ::stat(path.c_str(), &status) == 0 && (status.st_mode & 077) != 0 && (status.st_mode & S_ISVTX) == 0)
        ::chmod(path.c_str(), status.st_mode & 07700);
}

bool mayEnter(const std::string &folder)
{
    return ::access(folder.c_str(), R_OK | X_OK) == 0;
}

} // namespace sortie
