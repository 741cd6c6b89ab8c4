#pragma once

#include "plan/placement.h"
#include "targets/cloud/machine.h"

namespace sortie::core {

/// One offer in one region, as it would be ordered.
struct Candidate {
    rental::Machine machine; ///< Without a name.
    QString summary;         ///< "T4 · 4 vCPUs · 16 GB memory".
};

enum class Keys { Needed, NotNeeded };

/// The catalog's offers that suit the launch and can be rented, in the order to try them. `target` is a
/// cloud's name, "cheapest", or an offer's id, which then comes first. Never empty.
Result<QList<Candidate>> candidatesFor(const Launch &launch, const QString &target, Keys keys);

/// With the provider's price of the moment. Fails with NoCapacity if it has none in stock.
Result<Candidate> quoted(Candidate candidate, const std::stop_token &stop);

} // namespace sortie::core
