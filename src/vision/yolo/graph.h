#pragma once

#include "vision/yolo/blocks.h"

namespace sortie::vision {

/// The layers of a YOLO model before its head, wired as the checkpoint says.
class Graph {
public:
    /// The last of `layers` is the head, of which only the wiring is read.
    explicit Graph(const std::vector<Block> &layers);

    /// Returns the head's inputs.
    [[nodiscard]] std::vector<Maps> run(const at::Tensor &input) const;

private:
    /// Results are numbered from 1; 0 is the image.
    struct Node {
        std::vector<std::size_t> sources;
        std::function<Maps(const std::vector<Maps> &)> compute;
    };

    std::vector<Node> m_nodes;
    std::vector<std::size_t> m_lastReader; ///< For each result, the node after which it can be freed.
};

/// All the maps' channels, in order.
Maps concatenated(const std::vector<Maps> &inputs);

} // namespace sortie::vision
