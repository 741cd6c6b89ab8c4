#include "metrics/series.h"

#include <algorithm>
#include <cmath>

namespace sortie::metrics {
namespace {

constexpr std::size_t leafPoints = 32;
constexpr std::size_t fanOut = 4;

} // namespace

void Summary::add(double value, std::size_t index)
{
    if (!std::isfinite(value)) {
        ++nonFinite;
        return;
    }
    const auto at = std::uint32_t(index);
    add({value, value, value > 0 ? value : lowestPositive, value, at, at, 1, 0});
}

void Summary::add(const Summary &other)
{
    // Of equal values the earliest counts, in whatever order the parts are added.
    if (other.low < low || (other.low == low && other.lowIndex < lowIndex)) {
        low = other.low;
        lowIndex = other.lowIndex;
    }
    if (other.high > high || (other.high == high && other.highIndex < highIndex)) {
        high = other.high;
        highIndex = other.highIndex;
    }
    lowestPositive = std::min(lowestPositive, other.lowestPositive);
    sum += other.sum;
    finite += other.finite;
    nonFinite += other.nonFinite;
}

void Series::append(Point point)
{
    if (m_points.empty() || point.step < m_points.back().step)
        startAttempt(point.step);
    const double lastTime = m_points.empty() ? 0 : m_points.back().time;
    if (!(point.time >= lastTime && point.time < 1e12))
        point.time = lastTime;
    m_points.push_back(point);
    const std::size_t count = m_current.back().end = m_points.size();

    for (std::size_t level = 0, block = leafPoints; count % block == 0; ++level, block *= fanOut) {
        Summary summary;
        if (level == 0) {
            auto each = m_points.end() - leafPoints;
            for (std::size_t index = count - leafPoints; index < count; ++index, ++each)
                summary.add(each->value, index);
        } else {
            const auto &below = m_levels[level - 1];
            std::for_each(below.end() - fanOut, below.end(), [&](const Summary &part) { summary.add(part); });
        }
        if (level == m_levels.size())
            m_levels.emplace_back();
        m_levels[level].push_back(summary);
    }
}

void Series::startAttempt(double step)
{
    while (!m_current.empty()) {
        Span &last = m_current.back();
        const std::size_t cut = lowerBound(last, Axis::Step, step);
        if (cut < last.end)
            m_superseded.push_back({cut, last.end});
        last.end = cut;
        if (last.size() > 0)
            break;
        m_current.pop_back();
    }
    m_current.push_back({m_points.size(), m_points.size()});
}

double Series::position(std::size_t index, Axis axis) const
{
    return axis == Axis::Step ? m_points[index].step : m_points[index].time;
}

std::size_t Series::lowerBound(Span span, Axis axis, double position) const
{
    while (span.begin < span.end) {
        const std::size_t middle = span.begin + span.size() / 2;
        if (this->position(middle, axis) < position)
            span.begin = middle + 1;
        else
            span.end = middle;
    }
    return span.begin;
}

Summary Series::summarize(Span span) const
{
    Summary summary;
    auto [begin, end] = span;
    for (; begin < end && begin % leafPoints != 0; ++begin)
        summary.add(m_points[begin].value, begin);
    for (; begin < end && end % leafPoints != 0; --end)
        summary.add(m_points[end - 1].value, end - 1);
    begin /= leafPoints;
    end /= leafPoints;
    for (std::size_t level = 0; begin < end; ++level, begin /= fanOut, end /= fanOut) {
        while (begin < end && begin % fanOut != 0)
            summary.add(m_levels[level][begin++]);
        while (begin < end && end % fanOut != 0)
            summary.add(m_levels[level][--end]);
    }
    return summary;
}

Summary Series::summarize() const
{
    Summary summary;
    for (const Span &span : m_current)
        summary.add(summarize(span));
    return summary;
}

} // namespace sortie::metrics
