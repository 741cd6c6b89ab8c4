#include "platform/platform.h"

#include <sys/mman.h>
#include <sys/socket.h>

namespace sortie {

Fd makeMemoryFile()
{
    return Fd(::memfd_create("sortie", MFD_CLOEXEC));
}

Fd acceptConnection(const Fd &listener)
{
    return Fd(::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
}

} // namespace sortie
