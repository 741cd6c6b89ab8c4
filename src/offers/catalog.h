#pragma once

#include "base/result.h"
#include "base/units.h"
#include "offers/offer.h"

#include <QDateTime>
#include <QUrl>

namespace sortie::offers {

inline constexpr std::uint64_t largestPriceList = 256 * mebibyte;

/// Where prices come from.
struct CatalogSource {
    QString folder; ///< Holds <cloud>/vms.csv. For a URL, this is its cache.
    QUrl url;       ///< Empty for a folder of the user's.
    bool isDefault = false;

    /// `location` is a folder or a URL. Without it: SORTIE_CATALOG, else SkyPilot's public catalog.
    static CatalogSource at(const QString &location = {});

    [[nodiscard]] bool isRemote() const { return !url.isEmpty(); }
};

/// The clouds' offers at one time.
struct Catalog {
    QList<Offer> offers;
    bool isIndicative = false; ///< Sortie's own short table, for want of anything fetched.
    QDateTime date;            ///< Of the oldest list.
    qsizetype rows = 0;
    QStringList problems;       ///< A sentence for each list that is unreadable or has damaged rows.
    qsizetype unpricedRows = 0; ///< Sound, but left out: every real list has some.

    /// "prices from 3 hours ago", "indicative list prices of May 2026".
    [[nodiscard]] QString describeAge(const QDateTime &now = QDateTime::currentDateTime()) const;
    /// Empty where there are none.
    [[nodiscard]] QString describeUnpriced() const;
};

/// Reads from disk alone, and blocks. A URL that was never fetched gives indicativeCatalog(); a folder
/// without a readable list fails.
Result<Catalog> loadCatalog(const CatalogSource &source);

Catalog indicativeCatalog();

} // namespace sortie::offers
