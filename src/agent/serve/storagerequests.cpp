#include "agent/serve/requests.h"
#include "net/checks.h"
#include "protocol/logmask.h"

namespace sortie::agent {

using namespace protocol;

template <typename Request>
static void addCheck(Server &server, LoginVariables &login)
{
    server.on<Request>([&login](Request request, Bodies &) {
        if (request.access.keyId.empty())
            request.access = net::accessOnMachine(request.access, login.get());
        for (const std::string &secret : {request.access.keyId, request.access.secret, request.access.token})
            hideFromLog(secret);
        return net::check(request, {});
    });
}

void addStorageRequests(Server &server, LoginVariables &login)
{
    addCheck<CheckSource>(server, login);
    addCheck<CheckDestination>(server, login);
}

} // namespace sortie::agent
