#pragma once

#include "agent/job/home.h"

/// The processes that a scheduler starts.
namespace sortie::agent {

/// Runs a held job in this process, which may be the first of a container. Returns the exit status.
int work(const Home &home, const std::string &leaderId, const std::string &rank);

/// The first process of a Deployment's container. Returns the exit status.
int runReplica(const Home &home, const std::string &id);

} // namespace sortie::agent
