#pragma once

#include "targets/cloud/boot.h"

/// What the user, and the supervisor, do with rented machines.
namespace sortie::core {

/// Asks the providers about our machines, and looks for any that were lost track of. Returns what went wrong.
QStringList scanMachines(const store::Store &store, const std::stop_token &stop);

/// The jobs that releasing the machine would cut short, or whose outputs exist only there.
/// One that cannot be read may be either, and is noted in `damage`.
QList<store::Job> jobsAtStake(const store::Store &store, const rental::Machine &machine,
                              store::Damage &damage);

/// Stores the desired state and asks once. The supervisor goes on asking until the provider confirms.
Result<rental::Machine> releaseMachine(jobs::Context &context, const QString &name,
                                       rental::DesiredState desiredState, const std::stop_token &stop);

Result<rental::Machine> startMachine(jobs::Context &context, const QString &name, const Booting &how);

/// Fetches the logs and outputs of its finished jobs, whatever their size. A stopped machine is started for
/// that, and then terminated, or stopped again if its disk is to persist or holds what could not be fetched.
Result<rental::Machine> fetchFromMachine(jobs::Context &context, const QString &name, const Booting &how);

/// A supervisor task: brings machines to their desired states, notices what providers have done, and releases
/// the machines of launches that died.
Result<bool> reconcileMachines(jobs::Context &context, const std::stop_token &stop);
/// A supervisor task: copies journals and outputs, and tells each machine what it need no longer be kept for.
Result<bool> collectResults(jobs::Context &context, const std::stop_token &stop);

/// Starts the supervisor if a machine needs it, as after this computer was off, or if the store cannot say.
void resumeSupervision(const store::Store &store);

} // namespace sortie::core
