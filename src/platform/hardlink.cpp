#include "platform/hardlink.h"

#include "platform/files.h"

#include <fcntl.h>
#include <unistd.h>

namespace sortie {

Result<void> linkOrCopy(const std::string &from, const std::string &to)
{
    SORTIE_TRY(makeFolders(parentOf(to)));
    ::unlink(to.c_str());
    if (::linkat(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), AT_SYMLINK_FOLLOW) == 0)
        return {};
    return copyFile(from, to);
}

} // namespace sortie
