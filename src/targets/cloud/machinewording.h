#pragma once

#include "targets/cloud/machine.h"

/// How rented machines read, on the page and on the command line alike.
namespace sortie::core {

/// "$1.20", and "$0.00" for nothing.
QString formatDollars(double dollars);

/// "Running", "Taken back", "Terminating".
QString stateOf(const rental::Machine &machine);

/// What to ask before the machine is released, with what would be lost.
QString releaseWarning(const store::Store &store, const rental::Machine &machine,
                       rental::DesiredState desiredState);

/// Those worth listing: not terminated, or terminated in the last day. Newest first.
QList<rental::Machine> recentMachines(QList<rental::Machine> machines);

} // namespace sortie::core
