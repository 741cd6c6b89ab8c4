#include "platform/localsocket.h"

#include "base/phrase.h"
#include "platform/files.h"
#include "platform/socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace sortie {

static Result<Fd> openLocalSocket(const std::string &path, int (*attach)(int, const sockaddr *, socklen_t))
{
    // An address holds only 108 bytes, so the folder is named by its descriptor.
    SORTIE_LET(folder, openFile(parentOf(path), O_PATH | O_DIRECTORY));
    const std::string name =
        "/proc/self/fd/" + std::to_string(folder.get()) + "/" + std::string(fileNameOf(path));
    sockaddr_un address{AF_UNIX};
    name.copy(address.sun_path, sizeof address.sun_path - 1);
    Fd socket(openSocket(AF_UNIX, SOCK_STREAM, 0));
    if (!socket || attach(socket.get(), reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0)
        return systemError(phrase("open %1", path));
    return socket;
}

Result<Fd> listenLocally(const std::string &path)
{
    SORTIE_LET(socket, openLocalSocket(path, ::bind));
    if (::listen(socket.get(), SOMAXCONN) != 0)
        return systemError(phrase("open %1", path));
    return std::move(socket);
}

Result<Fd> connectLocally(const std::string &path)
{
    return openLocalSocket(path, ::connect);
}

} // namespace sortie
