#pragma once

#include "base/message.h"
#include "offers/offer.h"
#include "spec/jobspec.h"

namespace sortie::offers {

/// The machine as a free, launchable offer. Of mixed GPUs, the model with the most speed in all stands for
/// it.
Offer toOffer(const OwnMachine &machine);

/// A sentence for each way in which the machine's hardware is less than `wanted`, busy GPUs included. None
/// for a machine that has not been reached.
QList<Message> shortfalls(const OwnMachine &machine, const spec::Resources &wanted);

} // namespace sortie::offers
