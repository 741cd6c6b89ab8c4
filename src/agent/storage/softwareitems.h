#pragma once

#include "agent/storage/item.h"

/// The census outlives the items.
namespace sortie::agent {

/// Python environments, and the caches of the tools that build them.
void addEnvironments(const Census &census, Items &items);
/// Apptainer's. Docker and Podman keep theirs elsewhere, together with the user's own.
void addImages(const Census &census, Items &items);
void addAgents(const Census &census, Items &items);

} // namespace sortie::agent
