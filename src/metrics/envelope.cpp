#include "metrics/envelope.h"

#include <algorithm>
#include <cmath>

namespace sortie::metrics {
namespace {

/// An exponential average without the pull towards zero at its start.
class Average {
public:
    explicit Average(double smoothing) : m_smoothing(smoothing) {}

    double add(double value, double count = 1)
    {
        const double kept = std::pow(m_smoothing, count);
        m_sum = m_sum * kept + value * (1 - kept);
        m_weight = m_weight * kept + (1 - kept);
        return m_sum / m_weight;
    }

    /// How many earlier points still have a visible share in it.
    [[nodiscard]] std::size_t memory() const
    {
        return m_smoothing > 0 ? std::size_t(8 / (1 - m_smoothing)) : 1;
    }

private:
    double m_smoothing;
    double m_sum = 0;
    double m_weight = 0;
};

class Builder {
public:
    Builder(const Series &series, const Window &window)
        : m_series(series), m_window(window), m_average(window.smoothing)
    {
    }

    Envelope build(std::span<const Span> spans)
    {
        std::vector<Span> before;
        std::vector<Span> inside;
        std::optional<std::size_t> next;
        std::size_t count = 0;
        for (const Span &span : spans) {
            const std::size_t begin = m_series.lowerBound(span, m_window.axis, m_window.from);
            const std::size_t end =
                m_series.lowerBound({begin, span.end}, m_window.axis, std::nextafter(m_window.to, HUGE_VAL));
            if (begin > span.begin)
                before.push_back({span.begin, begin});
            inside.push_back({begin, end});
            count += end - begin;
            if (end < span.end) {
                next = end;
                break;
            }
        }
        leadIn(before);
        if (count > std::size_t(m_window.columns))
            addColumns(inside);
        else
            addPoints(inside, !before.empty() && isFinite(before.back().end - 1), next && isFinite(*next));
        if (next && isFinite(*next))
            addVertex(*next);
        if (m_window.smoothing == 0 || !m_envelope.columns.empty())
            m_envelope.unsmoothed.clear();
        return std::move(m_envelope);
    }

private:
    [[nodiscard]] bool isFinite(std::size_t index) const
    {
        return std::isfinite(m_series.points()[index].value);
    }
    [[nodiscard]] Vertex vertexAt(std::size_t index) const
    {
        return {m_series.position(index, m_window.axis), m_series.points()[index].value};
    }

    void addVertex(std::size_t index)
    {
        const Vertex vertex = vertexAt(index);
        m_envelope.unsmoothed.push_back(vertex);
        m_envelope.line.push_back({vertex.x, m_average.add(vertex.y)});
    }

    /// Warms the average up on the points before the window, so that panning does not change the curve.
    void leadIn(const std::vector<Span> &before)
    {
        std::vector<std::size_t> indexes;
        std::size_t left = m_average.memory();
        for (auto span = before.rbegin(); span != before.rend() && left > 0; ++span) {
            for (std::size_t index = span->end; index > span->begin && left > 0; --left) {
                if (isFinite(--index))
                    indexes.push_back(index);
            }
        }
        for (; indexes.size() > 1; indexes.pop_back())
            m_average.add(vertexAt(indexes.back()).y);
        if (!indexes.empty())
            addVertex(indexes.front());
    }

    void addPoints(const std::vector<Span> &spans, bool startsFinite, bool endsFinite)
    {
        std::vector<std::size_t> indexes;
        for (const Span &span : spans) {
            for (std::size_t index = span.begin; index < span.end; ++index)
                indexes.push_back(index);
        }
        for (std::size_t i = 0; i < indexes.size(); ++i) {
            const Vertex vertex = vertexAt(indexes[i]);
            m_envelope.visible.add(vertex.y, indexes[i]);
            if (!std::isfinite(vertex.y)) {
                m_envelope.nonFinite.push_back(vertex.x);
                continue;
            }
            addVertex(indexes[i]);
            if (!(i > 0 ? isFinite(indexes[i - 1]) : startsFinite) &&
                !(i + 1 < indexes.size() ? isFinite(indexes[i + 1]) : endsFinite))
                m_envelope.isolated.push_back(vertex);
        }
    }

    void addColumns(const std::vector<Span> &spans)
    {
        const auto count = std::size_t(m_window.columns);
        const double width = (m_window.to - m_window.from) / double(count);
        std::vector<Summary> summaries(count);
        std::size_t column = 0;
        for (Span span : spans) {
            while (span.size() > 0) {
                const double edge = m_window.from + double(column + 1) * width;
                const std::size_t end =
                    column + 1 == count ? span.end : m_series.lowerBound(span, m_window.axis, edge);
                summaries[column].add(m_series.summarize({span.begin, end}));
                span.begin = end;
                column += span.size() > 0 ? 1 : 0;
            }
        }
        for (column = 0; column < count; ++column)
            addColumn(m_window.from + (double(column) + 0.5) * width, summaries[column]);
    }

    void addColumn(double x, const Summary &summary)
    {
        m_envelope.visible.add(summary);
        if (summary.nonFinite > 0)
            m_envelope.nonFinite.push_back(x);
        if (summary.finite == 0)
            return;
        m_envelope.columns.push_back({x, summary.low, summary.high});
        const double mean = std::clamp(summary.sum / summary.finite, summary.low, summary.high);
        m_envelope.line.push_back({x, m_average.add(mean, summary.finite)});
        if (summary.nonFinite > 0 && summary.finite == 1)
            m_envelope.isolated.push_back({x, summary.low});
    }

    const Series &m_series;
    const Window &m_window;
    Average m_average;
    Envelope m_envelope;
};

} // namespace

Envelope envelopeOf(const Series &series, std::span<const Span> spans, const Window &window)
{
    return Builder(series, window).build(spans);
}

std::size_t nearestPoint(const Series &series, Axis axis, double position)
{
    std::size_t nearest = series.current().front().begin;
    const auto consider = [&](std::size_t index) {
        if (std::abs(series.position(index, axis) - position) <
            std::abs(series.position(nearest, axis) - position))
            nearest = index;
    };
    for (const Span &span : series.current()) {
        const std::size_t after = series.lowerBound(span, axis, position);
        consider(std::max(after, span.begin + 1) - 1);
        if (after < span.end) {
            consider(after);
            break;
        }
    }
    return nearest;
}

} // namespace sortie::metrics
