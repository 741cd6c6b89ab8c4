#pragma once

#include "agent/job/home.h"
#include "protocol/guard.h"

/// On a rented machine, "sortie-agent guard" keeps renewing the lease for as long as there is a reason to
/// pay.
namespace sortie::agent {

Result<void> armGuard(const Home &home, const protocol::GuardPolicy &policy, std::string_view bootScript);

/// Starts the guard on a machine that has been armed, unless it is running. Returns whether it has been.
bool resumeGuard(const Home &home);

/// Forks, and guards the machine in the child. Returns the exit status.
int runGuard(const Home &home);

/// Puts off the autostop, and the release at a cap.
void noteActivity(const Home &home);
/// Puts off the autostop alone: a forgotten console must not outlast a budget.
void noteConsole(const Home &home);

/// A file in a job's folder: a client has all that the job left.
inline constexpr const char *collectedMark = "collected";

} // namespace sortie::agent
