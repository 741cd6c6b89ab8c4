#pragma once

#include "store/store.h"
#include "workflows/storage/diskreport.h"

/// What this computer keeps apart from its agent's folder: fetched results, versions, records and caches.
namespace sortie::core {

store::Read<HoldingList> measureOwnFiles(const store::Store &store);
/// Deletes the weights that were opened from buckets, and what was remembered of the projects' files.
void cleanOwnFiles();

} // namespace sortie::core
