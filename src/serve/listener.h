#pragma once

#include "platform/fd.h"

#include <QString>

namespace sortie::serve {

/// A socket that takes TCP connections.
struct Listener {
    Fd socket;
    QString url; ///< For a client to use: "http://127.0.0.1:8000".
    bool isLoopback = false;
};

/// Port 0 takes any free one. Fails with Busy if the port is in use.
Result<Listener> listenOn(const QString &host, int port);

} // namespace sortie::serve
