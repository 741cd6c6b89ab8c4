#include "net/setup.h"

#include "platform/socket.h"

#include <openssl/crypto.h>

namespace sortie::net {

void ignoreOpenSslSettings()
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, nullptr);
}

bool isLoopback(const std::string &host)
{
    return host == "localhost" || isLoopbackAddress(host);
}

} // namespace sortie::net
