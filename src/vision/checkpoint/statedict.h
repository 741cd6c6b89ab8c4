#pragma once

#include "vision/checkpoint/value.h"

#include <map>
#include <string>

namespace sortie::vision {

/// Tensors by their dotted names.
using StateDict = std::map<std::string, Value, std::less<>>;

/// The weights in a checkpoint: bare, under a key such as "model" or "state_dict", or in a pickled module.
StateDict stateDictIn(Value root);

/// Says what the checkpoint seems to hold, now that it is no model that Sortie runs.
[[noreturn]] void refuseOtherNetwork(Value root, const StateDict &weights);

} // namespace sortie::vision
