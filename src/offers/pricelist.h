#pragma once

#include "offers/offer.h"
#include "offers/pricerows.h"

namespace sortie::offers {

struct PriceList {
    QList<Offer> offers;
    RowCounts rows;
};

/// Reads one vms.csv of SkyPilot's catalog, and folds its zones into regions and its regions into offers.
/// Fails only where the bytes are no price list at all.
Result<PriceList> parsePriceList(const QString &cloud, std::string bytes);

} // namespace sortie::offers
