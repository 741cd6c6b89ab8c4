#pragma once

#include "detection/detection.h"

#include <ATen/core/Tensor.h>

#include <cmath>
#include <span>

namespace sortie::vision {

/// Which of a head's answers are wanted. Knowing it, a head skips the work for all others.
struct Wanted {
    float confidence = 0;
    bool everyClass = false; ///< Otherwise only the best class of each box.
    bool masks = false;
    std::int64_t images = 1; ///< The first so many of the batch; the rest only fill it up.
};

/// The boxes that score above the confidence, in the pixels of the network's input.
struct Findings {
    struct Score {
        float value = 0;
        int classId = 0;
        std::size_t box = 0;
    };

    std::vector<Score> scores;
    std::vector<detection::Box> boxes;
    std::vector<float> coefficients; ///< For each box, a weight for each prototype.
    at::Tensor prototypes;           ///< Maps that masks are mixed from; undefined if there are none.

    /// Notes the wanted classes of box number `box`, and says whether there were any. `probability` maps a
    /// raw value to a score and never falls; no raw value up to `floor` can pass.
    template <typename Probability>
    bool addScores(std::span<const float> raw, float floor, Probability probability, const Wanted &wanted,
                   std::size_t box)
    {
        int promising = 0;
        for (const float value : raw)
            promising += value > floor;
        if (promising == 0)
            return false;
        const std::size_t before = scores.size();
        const auto best = std::size_t(std::ranges::max_element(raw) - raw.begin());
        for (std::size_t id = 0; id < raw.size(); ++id) {
            if (raw[id] > floor && (wanted.everyClass || id == best) &&
                probability(raw[id]) > wanted.confidence)
                scores.push_back({probability(raw[id]), int(id), box});
        }
        return scores.size() > before;
    }
};

inline float sigmoid(float logit)
{
    return 1 / (1 + std::exp(-logit));
}

inline detection::Box boxAround(float x, float y, float width, float height)
{
    return {x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

} // namespace sortie::vision
