#pragma once

#include "jobs/context.h"
#include "offers/ownmachine.h"
#include "offers/value.h"

namespace sortie::app {

offers::OwnMachine toOwnMachine(const QString &target, const std::optional<protocol::MachineFacts> &facts);

/// This computer and the added hosts, as they were last seen.
QList<offers::OwnMachine> ownMachines(const store::Store &store);

/// A job as the base for estimates; nothing if its run step did not finish.
std::optional<offers::LastRun> asLastRun(const store::Store &store, const store::Job &job);

} // namespace sortie::app
