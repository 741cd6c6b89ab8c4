#pragma once

#include <string>

namespace sortie {

/// The root certificates that this machine trusts, as PEM: SSL_CERT_FILE, or the system's bundle. May be
/// empty.
std::string systemCertificates();

} // namespace sortie
