#pragma once

#include "platform/fd.h"

namespace sortie {

/// No child process inherits it. It is -1 after a failure.
int openSocket(int family, int type, int protocol);

struct ListeningSocket {
    Fd socket;
    std::string address; ///< In numbers.
    int port = 0;
};

/// Port 0 takes any free one. Fails with Busy if the port is in use.
Result<ListeningSocket> listenTcp(const std::string &host, int port);

/// Whether it is 127.0.0.1 or one of its kind.
bool isLoopbackAddress(const std::string &text);

/// No child process inherits it. It is empty if nobody is waiting.
Fd acceptConnection(const Fd &listener);

/// Ends both directions, which frees any thread that reads or writes.
void shutDown(const Fd &socket);

/// A read then fails once nothing has come for so long.
void setReadTimeout(const Fd &socket, std::chrono::seconds timeout);

/// The other side sees the end of the stream, and may go on sending.
void shutDownWriting(int socket);

/// A small write then does not wait for the one before to be acknowledged.
void sendWithoutDelay(const Fd &socket);

struct SocketWait {
    int socket = -1;
    bool forReading = false;
    bool forWriting = false;
    bool isReadable = false;
    bool hasEnded = false;
};

/// Waits until one of them is ready or has ended. Returns false on a failure.
bool waitForEither(SocketWait &one, SocketWait &other);

} // namespace sortie
