#pragma once

#include <optional>
#include <string_view>

namespace sortie::agent {

struct Progress {
    double fraction = -1;    ///< From 0 to 1; -1 where only the time is given.
    double secondsLeft = -1; ///< Where the trainer says so itself.
};

/// How far a trainer is, by the end of its output: "Epoch 3/10", YOLO's "3/10", Detectron2's "eta:", or a
/// tqdm bar. Once `countsEpochs` is set, a bare bar is known to be a part of an epoch, and is passed over.
std::optional<Progress> readProgress(std::string_view output, bool &countsEpochs);

} // namespace sortie::agent
