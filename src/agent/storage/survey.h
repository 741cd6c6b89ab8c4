#pragma once

#include "agent/storage/item.h"

/// The agent's folder as a whole.
namespace sortie::agent {

/// All but the jobs' own folders. The census outlives them.
Items cachesOf(const Census &census, DropWorkspace dropWorkspace);
/// Those that can go.
Items inOrderOfEviction(Items items);

protocol::Holdings measureStorage(const Home &home, DropWorkspace dropWorkspace);
protocol::Cleaning cleanStorage(const Home &home, DropWorkspace dropWorkspace);

/// The size of the disk, or 0 where it does not tell.
std::uint64_t diskBytes(const Home &home);

} // namespace sortie::agent
