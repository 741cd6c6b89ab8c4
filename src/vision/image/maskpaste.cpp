#include "vision/image/maskpaste.h"

#include "vision/image/resample.h"

namespace sortie::vision {

detection::Mask pasteMask(const cv::Mat1f &grid, GridAxis across, GridAxis down, float threshold,
                          cv::Rect window, cv::Size image)
{
    window &= cv::Rect({}, image);
    if (window.empty() || grid.empty())
        return detection::encodeMask({}, image.width, image.height);

    std::vector<Blend> columns;
    columns.reserve(window.width);
    for (int x = window.x; x < window.br().x; ++x)
        columns.emplace_back(across.cellAt(x), grid.cols);
    cv::Mat1b inside(window.size());
    std::vector<float> line(grid.cols);
    for (int y = 0; y < window.height; ++y) {
        const Blend row(down.cellAt(window.y + y), grid.rows);
        for (int x = columns.front().low; x <= columns.back().high; ++x)
            line[x] = row.between(grid(row.low, x), grid(row.high, x));
        uchar *out = inside[y];
        for (const Blend &column : columns)
            *out++ = column.between(line[column.low], line[column.high]) > threshold;
    }
    return detection::encodeMask({inside.data, window.x, window.y, window.width, window.height, inside.step},
                                 image.width, image.height);
}

} // namespace sortie::vision
