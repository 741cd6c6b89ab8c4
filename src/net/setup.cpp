#include "net/setup.h"

#include <arpa/inet.h>
#include <openssl/crypto.h>

namespace sortie::net {

void ignoreOpenSslSettings()
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, nullptr);
}

bool isLoopback(const std::string &host)
{
    in_addr address{};
    return host == "localhost" || host == "::1" ||
           (::inet_pton(AF_INET, host.c_str(), &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

} // namespace sortie::net
