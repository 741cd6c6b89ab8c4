#include "vision/image/resample.h"

#include <cmath>
#include <numeric>

namespace sortie::vision {
namespace {

constexpr int fractionBits = 22;
constexpr int half = 1 << (fractionBits - 1);

/// The source pixels that make one result pixel, with their weights in fixed point.
struct Taps {
    int first = 0;
    std::vector<int> weights;

    [[nodiscard]] int end() const { return first + int(weights.size()); }
};

std::vector<Taps> tapsFor(int from, std::int64_t to, std::int64_t start, std::int64_t count)
{
    const double step = double(from) / double(to);
    const double reach = std::max(step, 1.);
    std::vector<Taps> all;
    for (std::int64_t i = start; i < start + count; ++i) {
        const double centre = (double(i) + 0.5) * step;
        Taps &taps = all.emplace_back(Taps{std::max(int(std::floor(centre - reach + 0.5)), 0)});
        std::vector<double> heights;
        for (int x = taps.first; x < std::min(int(std::floor(centre + reach + 0.5)), from); ++x)
            heights.push_back(std::max(0., 1 - std::abs(x + 0.5 - centre) / reach));
        const double total = std::accumulate(heights.begin(), heights.end(), 0.);
        for (const double height : heights)
            taps.weights.push_back(int(std::lround(height / total * (1 << fractionBits))));
    }
    return all;
}

uchar rounded(int sum)
{
    return cv::saturate_cast<uchar>(sum >> fractionBits);
}

cv::Mat filterAcross(const cv::Mat &bgr, const std::vector<Taps> &columns)
{
    cv::Mat result(bgr.rows, int(columns.size()), CV_8UC3);
    for (int y = 0; y < bgr.rows; ++y) {
        auto *out = result.ptr<cv::Vec3b>(y);
        for (const Taps &taps : columns) {
            int blue = half;
            int green = half;
            int red = half;
            const uchar *in = bgr.ptr(y, taps.first);
            for (const int weight : taps.weights) {
                blue += *in++ * weight;
                green += *in++ * weight;
                red += *in++ * weight;
            }
            *out++ = {rounded(blue), rounded(green), rounded(red)};
        }
    }
    return result;
}

} // namespace

cv::Mat resampleSmoothly(const cv::Mat &bgr, cv::Size2l size, cv::Rect_<std::int64_t> window)
{
    const std::vector<Taps> rows = tapsFor(bgr.rows, size.height, window.y, window.height);
    const int top = rows.front().first;
    const cv::Mat narrow = filterAcross(bgr.rowRange(top, rows.back().end()),
                                        tapsFor(bgr.cols, size.width, window.x, window.width));
    cv::Mat result(int(window.height), narrow.cols, CV_8UC3);
    std::vector<int> sums;
    for (int y = 0; y < result.rows; ++y) {
        sums.assign(3 * std::size_t(narrow.cols), half);
        int source = rows[y].first - top;
        for (const int weight : rows[y].weights) {
            const uchar *in = narrow.ptr(source++);
            for (int &sum : sums)
                sum += *in++ * weight;
        }
        std::ranges::transform(sums, result.ptr(y), rounded);
    }
    return result;
}

cv::Mat resampleExactly(const cv::Mat &bgr, cv::Size size)
{
    const auto blendAt = [](int i, int from, int to) {
        return Blend((float(i) + 0.5F) * (float(from) / float(to)) - 0.5F, from);
    };
    std::vector<Blend> columns;
    columns.reserve(size.width);
    for (int x = 0; x < size.width; ++x)
        columns.push_back(blendAt(x, bgr.cols, size.width));
    cv::Mat result(size, CV_32FC3);
    for (int y = 0; y < size.height; ++y) {
        const Blend row = blendAt(y, bgr.rows, size.height);
        const auto *above = bgr.ptr<cv::Vec3b>(row.low);
        const auto *below = bgr.ptr<cv::Vec3b>(row.high);
        auto *out = result.ptr<float>(y);
        for (const Blend &column : columns) {
            for (int c = 0; c < 3; ++c)
                *out++ = row.between(column.between(above[column.low][c], above[column.high][c]),
                                     column.between(below[column.low][c], below[column.high][c]));
        }
    }
    return result;
}

} // namespace sortie::vision
