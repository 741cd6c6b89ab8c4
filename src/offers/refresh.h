#pragma once

#include "offers/catalog.h"

#include <stop_token>

namespace sortie::offers {

/// Whether the source is a URL that has not been fetched in the last six hours.
bool isStale(const CatalogSource &source);

/// Fetches each cloud's list into the cache, and blocks. A list replaces the cached one only once it has come
/// whole and reads as a price list, so whatever fails keeps its old prices. The error names those clouds; the
/// others are new all the same. There is nothing to do for a folder.
Result<void> refreshCatalog(const CatalogSource &source, std::stop_token stop = {},
                            int silenceTimeoutMs = 20000);

} // namespace sortie::offers
