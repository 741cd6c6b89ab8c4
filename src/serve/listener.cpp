#include "serve/listener.h"

#include "platform/socket.h"
#include "support/text.h"

#include <QSysInfo>

namespace sortie::serve {

Result<Listener> listenOn(const QString &host, int port)
{
    SORTIE_LET(listening, listenTcp(host.toStdString(), port));
    const QString numbers = toQt(listening.address);
    const QString name = numbers == "0.0.0.0" || numbers == "::" ? QSysInfo::machineHostName()
                         : numbers.contains(':')                 ? '[' + numbers + ']'
                                                                 : numbers;
    return Listener{std::move(listening.socket), "http://" + name + ':' + QString::number(listening.port),
                    isLoopbackAddress(listening.address)};
}

} // namespace sortie::serve
