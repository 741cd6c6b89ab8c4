#include "platform/user.h"

#include <pwd.h>
#include <unistd.h>

namespace sortie {

std::string userName()
{
    passwd entry{};
    passwd *found = nullptr;
    std::string buffer(16384, '\0');
    ::getpwuid_r(::getuid(), &entry, buffer.data(), buffer.size(), &found);
    return found ? found->pw_name : "";
}

unsigned userNumber()
{
    return ::getuid();
}

} // namespace sortie
