#pragma once

#include "targets/cloud/machine.h"

/// What goes onto a machine at its first boot.
namespace sortie::rental {

/// The private key for all rented machines, which is made when it is first needed. Its ".pub" lies beside it.
Result<QString> keyFile();
Result<QString> publicKey();

/// Installs the release script and starts the timer of resources/guard/timer.sh.
QString bootScript(const cloud::Provider &provider, const Machine &machine);

} // namespace sortie::rental
