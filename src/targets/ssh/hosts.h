#pragma once

#include "jobs/context.h"
#include "link/ssh/client.h"
#include "link/ssh/endpoint.h"
#include "targets/hostid.h"

namespace sortie::jobs {

/// Aliases in ~/.ssh/config that no added host has the name or the address of.
QStringList unaddedAliases(const QList<store::Host> &added);

/// An added host, or else an alias in ~/.ssh/config.
std::optional<store::Host> hostNamed(const QList<store::Host> &added, const QString &name);
/// The same, with an error that lists the choices.
store::Read<store::Host> findHost(const store::Store &store, const QString &name);

/// A Slurm target's login node. Any other target stands for itself.
QString hostOf(const QString &target);

/// As they were last seen.
store::Read<bool> hasUnfinishedJobs(const store::Store &store, const QString &target);

/// Checks the settings and stores them, over those of a host of that name. It does not connect.
Result<void> saveHost(Context &context, store::Host host);

/// Also forgets its host key and its password. Nothing on the machine is touched.
Result<void> removeHost(Context &context, const QString &name);

/// "2 × Tesla T4 · 8 CPUs · 31 GB memory · 120 GB of disk free".
QString summaryOf(const protocol::MachineFacts &facts);

/// The host's own settings over those of ~/.ssh/config.
Result<link::SshEndpoint> endpointOf(const store::Host &host);

/// Which client reaches it, and why. It runs a few programs, and does not connect.
Result<link::SshClient> clientOf(const store::Host &host);

/// Fails for the first that is neither this computer nor a host.
Result<void> checkHosts(const store::Store &store, const QStringList &hosts);

} // namespace sortie::jobs
