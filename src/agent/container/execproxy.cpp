#include "agent/container/execproxy.h"
#include "base/phrase.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace sortie::agent {

namespace {

/// Through the folder's descriptor, since a socket's path may be only 107 bytes long.
Result<Fd> openProxySocket(const std::string &folder, int (*attach)(int, const sockaddr *, socklen_t))
{
    SORTIE_LET(place, openFile(folder, O_PATH | O_DIRECTORY));
    sockaddr_un address{AF_UNIX};
    ("/proc/self/fd/" + std::to_string(place.get()) + "/door")
        .copy(address.sun_path, sizeof address.sun_path - 1);
    Fd socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!socket || attach(socket.get(), reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0)
        return systemError(phrase("reach the job's container"));
    return socket;
}

/// One byte, with room for the descriptors beside it.
struct Envelope {
    char byte = 0;
    iovec part{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Handover))> control{};
    msghdr message{nullptr, 0, &part, 1, control.data(), control.size(), 0};
};

} // namespace

Result<Fd> listenAsExecProxy(const std::string &folder)
{
    SORTIE_LET(socket, openProxySocket(folder, ::bind));
    if (::listen(socket.get(), SOMAXCONN) != 0)
        return systemError(phrase("listen in %1", folder));
    return std::move(socket);
}

Result<Fd> connectToExecProxy(const std::string &folder)
{
    return openProxySocket(folder, ::connect);
}

Result<void> handOver(int connection, const Handover &descriptors)
{
    Envelope envelope;
    cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_len = CMSG_LEN(sizeof descriptors);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), descriptors.data(), sizeof descriptors);
    if (::sendmsg(connection, &envelope.message, MSG_NOSIGNAL) != 1)
        return systemError(phrase("reach the job's container"));
    return {};
}

Result<Handover> takeOver(int connection)
{
    Envelope envelope;
    const bool received = ::recvmsg(connection, &envelope.message, MSG_CMSG_CLOEXEC) == 1;
    const cmsghdr *header = received ? CMSG_FIRSTHDR(&envelope.message) : nullptr;
    Handover descriptors{};
    if (!header || header->cmsg_len != CMSG_LEN(sizeof descriptors))
        return Error{ErrorCode::Disconnected, phrase("No command came.")};
    std::memcpy(descriptors.data(), CMSG_DATA(header), sizeof descriptors);
    return descriptors;
}

Fd catchSignals(std::initializer_list<int> numbers)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : numbers)
        sigaddset(&signals, number);
    ::sigprocmask(SIG_BLOCK, &signals, nullptr);
    return Fd(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
}

} // namespace sortie::agent
