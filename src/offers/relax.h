#pragma once

#include "offers/filter.h"

namespace sortie::offers {

/// A way out of a filter that nothing passes.
struct Relaxation {
    QList<Constraint> lifted;
    qsizetype count = 0; ///< Of the offers that would then match.
    double lowestPrice = 0;
    QString action;  ///< Without "200 GB VRAM"
    QString outcome; ///< 12 offers from $0.35/h, with at most 192 GB
};

/// Each single constraint whose lifting gives a match, the cheapest result first. Where none is enough on its
/// own, one set from which nothing can be spared.
QList<Relaxation> relaxations(const QList<Offer> &offers, const Filter &filter);

/// "12 offers match, from $0.35/h", for the result of matching(). The price is that of the cheapest to rent.
QString summarize(const QList<Offer> &matches, Market market);

} // namespace sortie::offers
