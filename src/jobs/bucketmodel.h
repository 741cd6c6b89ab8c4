#pragma once

#include "protocol/storage.h"

#include <functional>

namespace sortie::jobs {

/// The model among the objects below an address, by the same rule as for a version. `download` fetches the
/// logs among them, if the names do not settle it.
std::optional<protocol::StoredObject>
modelAmong(const protocol::BucketAddress &address, const std::vector<protocol::StoredObject> &objects,
           const std::function<void(const std::vector<protocol::WantedObject> &)> &download);

} // namespace sortie::jobs
