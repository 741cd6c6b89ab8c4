#include "vision/yolo/maskmixer.h"

#include "vision/image/resample.h"

#include <numeric>

namespace sortie::vision {
namespace {

cv::Range withoutPadding(int cells, double used, Dialect dialect)
{
    const double padding = (cells - used) / 2;
    const cv::Range range = dialect == Dialect::Yolov5
                                ? cv::Range(int(padding), int(cells - padding))
                                : cv::Range(roundEven(padding - 0.1), cells - roundEven(padding + 0.1));
    // A very thin image covers less than one cell.
    const int start = std::clamp(range.start, 0, cells - 1);
    return {start, std::clamp(range.end, start + 1, cells)};
}

/// The cells that the pixels [first, end) are blended from.
cv::Range cellsUnder(GridAxis axis, int first, int end, int cells)
{
    return {Blend(axis.cellAt(first), cells).low, Blend(axis.cellAt(end), cells).high + 1};
}

GridAxis startingAt(GridAxis axis, int cell)
{
    return {axis.origin + float(cell) / axis.cellsPerPixel, axis.cellsPerPixel};
}

} // namespace

MaskMixer::MaskMixer(const Cells &prototypes, cv::Size image, Dialect dialect, bool roundsBoxes)
    : m_prototypes(prototypes), m_image(image), m_dialect(dialect), m_roundsBoxes(roundsBoxes)
{
    const double gain =
        std::min(double(prototypes.width) / image.width, double(prototypes.height) / image.height);
    m_rows = withoutPadding(int(prototypes.height), image.height * gain, dialect);
    m_columns = withoutPadding(int(prototypes.width), image.width * gain, dialect);
    m_down = {0, float(m_rows.size()) / float(image.height)};
    m_across = {0, float(m_columns.size()) / float(image.width)};
}

void MaskMixer::placeAs(const Letterbox &letterbox)
{
    const auto axis = [&](float offset, std::int64_t cells, int canvas) {
        return GridAxis{-offset / letterbox.gain, letterbox.gain * float(cells) / float(canvas)};
    };
    m_rows = {0, int(m_prototypes.height)};
    m_columns = {0, int(m_prototypes.width)};
    m_down = axis(letterbox.offset.y, m_prototypes.height, letterbox.canvas.height);
    m_across = axis(letterbox.offset.x, m_prototypes.width, letterbox.canvas.width);
}

detection::Mask MaskMixer::mix(std::span<const float> coefficients, const detection::Box &box) const
{
    const auto edge = [this](float at) { return m_roundsBoxes ? roundEven(at) : int(std::ceil(at)); };
    const cv::Rect window(edge(box.x1), edge(box.y1), std::max(edge(box.x2) - edge(box.x1), 0),
                          std::max(edge(box.y2) - edge(box.y1), 0));
    const cv::Range columns = cellsUnder(m_across, window.x, window.br().x, m_columns.size());
    const cv::Range rows = cellsUnder(m_down, window.y, window.br().y, m_rows.size());

    // YOLOv5 blends probabilities, and Ultralytics logits.
    const bool squashes = m_dialect == Dialect::Yolov5;
    cv::Mat1f grid(rows.size(), columns.size());
    for (int y = 0; y < grid.rows; ++y) {
        for (int x = 0; x < grid.cols; ++x) {
            const float *cell = m_prototypes[(m_rows.start + rows.start + y) * m_prototypes.width +
                                             m_columns.start + columns.start + x];
            const float logit = std::transform_reduce(coefficients.begin(), coefficients.end(), cell, 0.F);
            grid(y, x) = squashes ? std::tanh(logit / 2) : logit;
        }
    }
    return pasteMask(grid, startingAt(m_across, columns.start), startingAt(m_down, rows.start), 0, window,
                     m_image);
}

} // namespace sortie::vision
