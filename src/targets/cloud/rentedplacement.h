#pragma once

#include "jobs/context.h"
#include "plan/placement.h"

namespace sortie::core {

/// For a cloud's name, an offer's id, "cheapest", or the name of a rented machine.
std::unique_ptr<Placement> makeRentedPlacement(jobs::Context &context);

} // namespace sortie::core
