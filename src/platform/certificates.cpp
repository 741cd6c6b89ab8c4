#include "platform/certificates.h"

#include "base/units.h"
#include "platform/files.h"
#include "platform/process.h"

namespace sortie {

std::string systemCertificates()
{
    for (const std::string &path : std::vector<std::string>{
             valueOf(currentVariables(), "SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt",
             "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (const Result<std::string> bundle = readFile(path, 4 * mebibyte))
            return *bundle;
    }
    return {};
}

} // namespace sortie
