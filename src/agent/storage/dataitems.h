#pragma once

#include "agent/storage/item.h"

/// The census outlives the items.
namespace sortie::agent {

/// The uploaded files of projects and inputs.
void addStores(const Census &census, Items &items);
/// What was downloaded, unpacked or prepared.
void addDownloads(const Census &census, Items &items);
void addWorkspaces(const Census &census, DropWorkspace dropWorkspace, Items &items);

/// The folders of a project's workspaces that hold a copy and can be reused, in the order in which they are.
std::vector<std::string> workspacesOf(const Home &home, const std::string &store);

} // namespace sortie::agent
