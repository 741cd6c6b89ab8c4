#include "models/heatmap.h"

#include "models/tasks/task.h"

#include <QPainter>
#include <QPainterPath>

namespace sortie::models {
namespace {

using detection::Explanation;

/// Blurs each row, and returns the rows as columns: twice does both directions.
std::vector<float> blurredAndTurned(const std::vector<float> &values, int columns, int rows, double spread)
{
    const int reach = int(std::ceil(3 * spread));
    std::vector<float> weights;
    for (int offset = 0; offset <= reach; ++offset)
        weights.push_back(float(std::exp(-offset * offset / (2 * spread * spread))));
    std::vector<float> turned(values.size());
    for (int y = 0; y < rows; ++y) {
        const float *row = &values[std::size_t(y) * columns];
        for (int x = 0; x < columns; ++x) {
            float sum = 0;
            for (int from = std::max(0, x - reach); from <= std::min(columns - 1, x + reach); ++from)
                sum += row[from] * weights[std::size_t(std::abs(from - x))];
            turned[std::size_t(x) * rows + y] = sum;
        }
    }
    return turned;
}

/// Gradients change sign from pixel to pixel. What counts is their sum over a neighbourhood.
std::vector<float> smoothed(const Explanation &map)
{
    const double spread = std::clamp(map.columns / 40.0, 1.0, 32.0);
    return blurredAndTurned(blurredAndTurned(map.values, map.columns, map.rows, spread), map.rows,
                            map.columns, spread);
}

} // namespace

QColor heatColor(double heat)
{
    static constexpr std::array<QRgb, 6> stops{0xa00a0c24, 0xa8461478, 0xaca82a78,
                                               0xb0f05a3c, 0xb4ffaa1e, 0xc0fff5a0};
    const double place = std::clamp(heat, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(std::size_t(place), stops.size() - 2);
    const auto mix = [&](int (*channel)(QRgb)) {
        return qRound(
            std::lerp(channel(stops.at(below)), channel(stops.at(below + 1)), place - double(below)));
    };
    return {mix(qRed), mix(qGreen), mix(qBlue), mix(qAlpha)};
}

HeatMap::HeatMap(const Explanation &explanation, detection::Task task, QSize image)
    : m_colors(explanation.columns, explanation.rows, QImage::Format_Indexed8)
{
    const bool isOcclusion = !taskOf(task).explainsClasses();
    const std::vector<float> values = isOcclusion ? explanation.values : smoothed(explanation);
    const auto hottest = std::ranges::max_element(values);
    // Stretched to the full scale, a fall of a thousandth would look like a finding.
    const float least = isOcclusion ? 0.05F : std::numeric_limits<float>::min();
    const float scale = std::max(*hottest, least);
    m_isFaint = *hottest < least;

    constexpr int levels = 256;
    QList<QRgb> table;
    for (int level = 0; level < levels; ++level)
        table.append(heatColor(double(level) / (levels - 1)).rgba());
    m_colors.setColorTable(table);
    auto value = values.begin();
    for (int y = 0; y < explanation.rows; ++y) {
        std::generate_n(m_colors.scanLine(y), explanation.columns,
                        [&] { return uchar(std::max(0.F, *value++) / scale * (levels - 1)); });
    }
    m_colors.convertTo(QImage::Format_ARGB32_Premultiplied);

    const detection::Box &area = explanation.area;
    const auto [row, column] = std::div(int(hottest - values.begin()), explanation.columns);
    m_peak = {area.x1 + (column + 0.5) / explanation.columns * area.width(),
              area.y1 + (row + 0.5) / explanation.rows * area.height()};
    m_area = QTransform::fromScale(1.0 / image.width(), 1.0 / image.height())
                 .mapRect(QRectF(area.x1, area.y1, area.width(), area.height()));
}

void HeatMap::paint(QPainter &painter, const QRectF &target) const
{
    if (isNull())
        return;
    const QRectF area =
        QTransform(target.width(), 0, 0, target.height(), target.x(), target.y()).mapRect(m_area);
    QPainterPath unseen;
    unseen.addRect(target);
    unseen.addRect(area);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillPath(unseen, heatColor(0));
    painter.fillPath(unseen, QBrush(QColor(255, 255, 255, 48), Qt::BDiagPattern));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(area, m_colors);
    painter.restore();
}

} // namespace sortie::models
