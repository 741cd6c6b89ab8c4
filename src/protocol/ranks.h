#pragma once

#include <string>

namespace sortie::protocol {

inline std::string idOfRank(const std::string &leader, int rank)
{
    return rank == 0 ? leader : leader + "." + std::to_string(rank);
}

/// A node with such a role never ends by itself, so it is stopped once the others are done.
inline bool isServerRole(const std::string &role)
{
    return role == "ps" || role.ends_with("server") || role.ends_with("servers");
}

/// Where the leader's agent waits for the others, if the request names no port.
inline constexpr int defaultNodePort = 29399;
/// A leader takes that port and the next, for the rendezvous. If another job has them, it takes a later pair.
inline constexpr int nodePortPairs = 16;

/// Among StartJob's credentials: what a job's nodes know each other by.
inline constexpr const char *nodeTokenKey = "nodes.token";

} // namespace sortie::protocol
