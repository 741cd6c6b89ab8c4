#pragma once

#include "link/agentlink.h"
#include "link/sync/transfer.h"
#include "protocol/manifest.h"

namespace sortie::link {

/// The manifest in the body of a reply, checked for names that lead outside their folder.
Result<protocol::Manifest> manifestIn(std::string_view body);

struct Download {
    std::string jobId;
    bool areOutputs = true; ///< Otherwise they are read from the job's workspace.
    protocol::Manifest files;
    std::string destination;
};

/// Fetches files to their paths below the destination. Each appears only once it is whole and its digest is
/// right. Files that are there already are passed over, and an interrupted one goes on where it stopped.
Result<void> download(AgentLink &link, const Download &request, const Transfer &transfer);

} // namespace sortie::link
