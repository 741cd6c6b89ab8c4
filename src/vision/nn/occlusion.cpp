#include "vision/nn/occlusion.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"

#include <opencv2/imgproc.hpp>

namespace sortie::vision {
namespace {

using detection::Box;
using detection::Detection;

// In fractions of the target's width and height.
constexpr float patchSide = 0.4F;
constexpr float overhang = 0.1F; ///< How far outside the box the outermost patches have their centres.

constexpr int longestMapSide = 1024;

cv::Rect pixelsOf(const Box &box, cv::Size within)
{
    return cv::Rect(cv::Point(cvFloor(box.x1), cvFloor(box.y1)), cv::Point(cvCeil(box.x2), cvCeil(box.y2))) &
           cv::Rect({}, within);
}

std::vector<cv::Rect> patchesOn(const Box &box, int grid, cv::Size image)
{
    const auto start = [grid](int index) {
        return (1 + 2 * overhang) * float(index) / float(grid - 1) - overhang - patchSide / 2;
    };
    std::vector<cv::Rect> patches;
    for (int row = 0; row < grid; ++row) {
        for (int column = 0; column < grid; ++column) {
            const float x = box.x1 + start(column) * box.width();
            const float y = box.y1 + start(row) * box.height();
            patches.push_back(
                pixelsOf({x, y, x + patchSide * box.width(), y + patchSide * box.height()}, image));
        }
    }
    std::erase_if(patches, [](const cv::Rect &patch) { return patch.empty(); });
    return patches;
}

/// Cuts 0 to `length` at `low` and `high`, and what lies outside those into pieces of at most half.
std::vector<int> cutsAround(int low, int high, int length)
{
    std::vector<int> cuts{0, low, high, length};
    if (low > length / 2)
        cuts.push_back(low / 2);
    if (length - high > length / 2)
        cuts.push_back((high + length) / 2);
    std::ranges::sort(cuts);
    return cuts;
}

/// The patches on the box, then tiles for all the rest of the image.
std::vector<cv::Rect> coversFor(const Box &box, int grid, cv::Size image)
{
    std::vector<cv::Rect> covers = patchesOn(box, grid, image);
    cv::Rect near;
    for (const cv::Rect &patch : covers)
        near |= patch;
    const std::vector<int> across = cutsAround(near.x, near.br().x, image.width);
    const std::vector<int> down = cutsAround(near.y, near.br().y, image.height);
    for (std::size_t row = 1; row < down.size(); ++row) {
        for (std::size_t column = 1; column < across.size(); ++column) {
            const cv::Rect tile(cv::Point(across[column - 1], down[row - 1]),
                                cv::Point(across[column], down[row]));
            if (!tile.empty() && tile != near)
                covers.push_back(tile);
        }
    }
    return covers;
}

/// The mean colour outside the box. A fixed grey would hide nothing of a grey object.
cv::Scalar backgroundOf(const cv::Mat &bgr, const Box &box)
{
    const cv::Mat inside = bgr(pixelsOf(box, bgr.size()));
    const std::size_t outside = bgr.total() - inside.total();
    return outside == 0 ? cv::mean(bgr) : (cv::sum(bgr) - cv::sum(inside)) / double(outside);
}

/// The best product of a candidate's score and its IoU with the target. A score alone would stay high
/// while the box shrinks to the part that is left in sight.
float strengthOf(const Predict &predict, const cv::Mat &bgr, const Detection &target)
{
    const detection::PredictRequest request{.output = detection::Output::Candidates,
                                            .confidence = std::min(0.01F, target.score / 10),
                                            .masks = false};
    float best = 0;
    const detection::Prediction prediction = predict(bgr, request);
    for (const Detection &found : prediction.detections) {
        if (found.classId == target.classId)
            best = std::max(best, found.score * iouOf(found.box.clipped(bgr.cols, bgr.rows), target.box));
    }
    return best;
}

/// For each cell, the mean fall of the covers that lie on it.
class Falls {
public:
    explicit Falls(cv::Size image)
        : m_gain(std::min(1.F, float(longestMapSide) / float(std::max(image.width, image.height)))),
          m_sums(std::max(cvRound(float(image.height) * m_gain), 1),
                 std::max(cvRound(float(image.width) * m_gain), 1), 0.F),
          m_counts(m_sums.clone())
    {
    }

    void add(const cv::Rect2f &cover, float fall)
    {
        const cv::Rect cells =
            pixelsOf({cover.x * m_gain, cover.y * m_gain, cover.br().x * m_gain, cover.br().y * m_gain},
                     m_sums.size());
        m_sums(cells) += fall;
        m_counts(cells) += 1;
    }

    /// Blurred by half of `step` pixels, since the edges of the covers mean nothing.
    [[nodiscard]] cv::Mat1f means(cv::Size2f step) const
    {
        cv::Mat1f means;
        cv::divide(m_sums, cv::max(m_counts, 1), means);
        const auto reach = [this](float pixels) { return std::max(0.3, pixels * m_gain / 2.0); };
        cv::GaussianBlur(means, means, {}, reach(step.width), reach(step.height));
        return means;
    }

private:
    float m_gain;
    cv::Mat1f m_sums;
    cv::Mat1f m_counts;
};

cv::Mat1f mapOf(const Predict &predict, cv::Mat &bgr, const Detection &target, int grid,
                const std::function<void()> &countRun)
{
    const float whole = strengthOf(predict, bgr, target);
    if (whole <= 0)
        throw Refusal(
            ErrorCode::NotFound,
            phrase("The model no longer finds that object. Its file or the image's may have changed: "
                   "open them again."));
    const cv::Scalar background = backgroundOf(bgr, target.box);
    Falls falls(bgr.size());
    for (const cv::Rect &cover : coversFor(target.box, grid, bgr.size())) {
        const cv::Mat hidden = bgr(cover).clone();
        bgr(cover).setTo(background);
        falls.add(cover, 1 - strengthOf(predict, bgr, target) / whole);
        hidden.copyTo(bgr(cover));
        countRun();
    }
    const float step = (1 + 2 * overhang) / float(grid - 1);
    return falls.means({step * target.box.width(), step * target.box.height()});
}

} // namespace

detection::Explanation occlude(const detection::ModelInfo &model, const Predict &predict, const cv::Mat &bgr,
                               const detection::ExplainRequest &request,
                               const std::function<void(detection::WorkDone)> &report)
{
    // An R-CNN takes seconds for each cover.
    const int usualGrid = model.sizeIsShorterSide ? 6 : 9;
    const int grid = request.grid > 0 ? std::clamp(request.grid, 4, 64) : usualGrid;
    detection::WorkDone progress;
    for (const Detection &target : request.targets)
        progress.total += int(coversFor(target.box, grid, bgr.size()).size());
    report(progress);

    cv::Mat canvas = bgr.clone();
    cv::Mat1f highest;
    for (const Detection &target : request.targets) {
        const cv::Mat1f map = mapOf(predict, canvas, target, grid, [&] {
            ++progress.done;
            report(progress);
        });
        if (highest.empty())
            highest = map;
        else
            map.copyTo(highest, map > highest);
    }
    return {.area = {0, 0, float(bgr.cols), float(bgr.rows)},
            .columns = highest.cols,
            .rows = highest.rows,
            .values = {highest.begin(), highest.end()},
            .score = request.targets.front().score};
}

} // namespace sortie::vision
