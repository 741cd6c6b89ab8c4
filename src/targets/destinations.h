#pragma once

#include "jobs/context.h"
#include "plan/destination.h"
#include "targets/cloud/machine.h"
#include "targets/knownmachines.h"

namespace sortie::core {

/// Those that the store and ~/.ssh/config name. It is quick enough for the window's thread.
QList<Destination> knownDestinations(const KnownMachines &own, const QList<rental::Machine> &rented);

/// The further ones, which take the keychain or another program to find.
Result<QList<Destination>> findDestinations(jobs::Context &context, const std::stop_token &stop);

} // namespace sortie::core
