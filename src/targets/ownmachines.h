#pragma once

#include "jobs/context.h"
#include "offers/ownmachine.h"
#include "offers/value.h"
#include "targets/knownmachines.h"

namespace sortie::core {

/// This computer and the added hosts, as they were last seen.
QList<offers::OwnMachine> ownMachines(const KnownMachines &known);

/// A job as the base for estimates; nothing if its run step did not finish.
std::optional<offers::LastRun> asLastRun(const KnownMachines &known, const store::Job &job);

} // namespace sortie::core
