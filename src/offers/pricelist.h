#pragma once

#include "base/result.h"
#include "offers/offer.h"

namespace sortie::offers {

/// What became of the rows of one cloud's list.
struct RowCounts {
    qsizetype total = 0;
    qsizetype damaged = 0;  ///< Left out because they cannot be read.
    qsizetype unpriced = 0; ///< Left out because the price, or that of the host for a GPU, is unknown.
    QString firstDamage;    ///< "line 12: Price is not a number"
};

struct PriceList {
    QList<Offer> offers;
    RowCounts rows;
};

/// Reads one vms.csv of SkyPilot's catalog, and folds its zones into regions and its regions into offers.
/// Fails only where the bytes are no price list at all.
Result<PriceList> parsePriceList(const QString &cloud, std::string bytes);

} // namespace sortie::offers
