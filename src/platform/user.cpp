#include "platform/user.h"

#include <pwd.h>
#include <unistd.h>

namespace sortie {

static std::string ownEntry(char *passwd::*field)
{
    passwd entry{};
    passwd *found = nullptr;
    std::string buffer(16384, '\0');
    ::getpwuid_r(::getuid(), &entry, buffer.data(), buffer.size(), &found);
    return found ? found->*field : "";
}

std::string userName()
{
    return ownEntry(&passwd::pw_name);
}

std::string userHomeFolder()
{
    return ownEntry(&passwd::pw_dir);
}

unsigned userNumber()
{
    return ::getuid();
}

} // namespace sortie
