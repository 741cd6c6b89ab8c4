#pragma once

#include "link/agentlink.h"
#include "link/sync/scan.h"
#include "link/sync/transfer.h"

namespace sortie::link {

/// Sends what the store on the machine lacks of a scan that has its digests, and returns the manifest's
/// digest. An interrupted upload goes on where it stopped.
Result<Digest> upload(AgentLink &link, const std::string &store, const Scan &scan, const Transfer &transfer);

} // namespace sortie::link
