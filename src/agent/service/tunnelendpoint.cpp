#include "agent/service/tunnelendpoint.h"

#include "agent/machine/sockets.h"
#include "agent/status/replicas.h"
#include "base/log.h"
#include "platform/tcp.h"
#include "protocol/codec.h"
#include "protocol/service.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/random.h>

namespace sortie::agent {

using namespace protocol;

namespace {

std::vector<std::string> networkAddresses()
{
    std::vector<std::string> found;
    ifaddrs *first = nullptr;
    for (const ifaddrs *one = ::getifaddrs(&first) == 0 ? first : nullptr; one; one = one->ifa_next) {
        std::array<char, INET_ADDRSTRLEN> text{};
        if (one->ifa_addr && one->ifa_addr->sa_family == AF_INET && (one->ifa_flags & IFF_LOOPBACK) == 0 &&
            ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in *>(one->ifa_addr)->sin_addr, text.data(),
                        text.size()))
            found.emplace_back(text.data());
    }
    ::freeifaddrs(first);
    return found.empty() ? std::vector<std::string>{"127.0.0.1"} : found;
}

Result<std::string> newToken()
{
    Digest random;
    if (::getrandom(&random, sizeof random, 0) != sizeof random)
        return systemError("make a token");
    return random.hex();
}

bool admit(const Fd &visitor, const std::string &token)
{
    limitWaits(visitor, 5);
    std::string shown(token.size(), '\0');
    debugIfFailed(readFully(visitor.get(), shown.data(), shown.size()));
    // Digests are compared, so the time taken says nothing of the token.
    return digestOf(shown) == digestOf(token) && shown == token && writeAll(visitor.get(), "+", "a greeting");
}

bool knock(const Fd &socket, const std::string &token)
{
    limitWaits(socket, 10);
    char greeting = 0;
    return writeAll(socket.get(), token, "a token") && readFully(socket.get(), &greeting, 1) &&
           greeting == '+';
}

} // namespace

Result<Fd> openTunnelEndpoint(const JobFolder &job, const JobRequest &request, Gateway &gateway)
{
    TunnelEndpoint endpoint{request.scheduler.empty() ? std::vector<std::string>{"127.0.0.1", "::1"}
                                                      : networkAddresses(),
                            request.service.port};
    Fd listener;
    if (request.scheduler == "slurm") {
        SORTIE_LET(socket, listenOn(0, Reach::Network));
        SORTIE_LET(token, newToken());
        listener = std::move(socket);
        endpoint = {endpoint.addresses, portOf(listener), token};
    }
    SORTIE_TRY(replaceFile(job.path("door.json"), toJson(endpoint), 0600, Durability::Cached));
    if (listener)
        gateway.accept(listener.get(),
                       [token = endpoint.token](const Fd &visitor) { return admit(visitor, token); });
    return listener;
}

Result<Fd> connectToTunnelEndpoint(const JobFolder &job)
{
    const TunnelEndpoint endpoint =
        fromJson<TunnelEndpoint>(readFile(job.path("door.json")).valueOr({})).valueOr({});
    if (!isFinal(job.writtenStatus().state)) {
        for (const std::string &address : endpoint.addresses) {
            if (Result<Fd> socket = connectTcp(address, endpoint.port);
                socket && (endpoint.token.empty() || knock(*socket, endpoint.token)))
                return socket;
        }
    }
    return Error{ErrorCode::NotFound,
                 "The service of job " + job.id() + " is not taking requests. Its log says why."};
}

Result<Fd> enterReplica(const JobFolder &job)
{
    for (const JobFolder &replica : replicasInTurn(job)) {
        if (Result<Fd> socket = connectToTunnelEndpoint(replica))
            return socket;
    }
    return Error{ErrorCode::NotFound,
                 "No replica of job " + job.id() + " is taking requests. Its log says why."};
}

} // namespace sortie::agent
