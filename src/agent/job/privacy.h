#pragma once

#include "agent/job/home.h"

namespace sortie::agent {

/// Closes what Sortie keeps on a machine to other users, and makes its folders so that they start closed.
/// A root that the user chose may be shared, as /scratch is, and keeps its mode.
///
/// Not for a cluster's volume claim: its pods may run as different users, who reach it through a group.
void closeToOthers(const Home &home);

/// Whether an entry of one of the home's topmost folders is Sortie's, and not the user's own.
bool isSorties(const std::string &folder, const std::string &name);

} // namespace sortie::agent
