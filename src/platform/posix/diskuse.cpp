#include "platform/diskuse.h"

#include "platform/posix/fileuse.h"
#include "platform/posix/walk.h"

namespace sortie {

void forEachFileUse(const std::string &path,
                    const std::function<void(const std::string &, const FileUse &)> &visit)
{
    struct stat top{};
    if (::lstat(path.c_str(), &top) != 0)
        return;
    visit(path, useOf(top));
    if (!S_ISDIR(top.st_mode))
        return;
    walkTree(path, [&](const std::string &below, const struct stat &status) {
        visit(path + "/" + below, useOf(status));
        return true;
    });
}

} // namespace sortie
