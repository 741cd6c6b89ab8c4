#pragma once

#include "metrics/batch.h"

#include <cstdint>
#include <deque>
#include <limits>

namespace sortie::metrics {

enum class Axis { Step, Time };

/// The points [begin, end) of a series, along which neither step nor time goes back.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    [[nodiscard]] std::size_t size() const { return end - begin; }
    bool operator==(const Span &) const = default;
};

/// What a stretch of points comes to. All but `nonFinite` is about the finite values.
struct Summary {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    double lowestPositive = std::numeric_limits<double>::infinity();
    double sum = 0;
    std::uint32_t lowIndex = 0;
    std::uint32_t highIndex = 0;
    std::uint32_t finite = 0;
    std::uint32_t nonFinite = 0;

    void add(double value, std::size_t index);
    void add(const Summary &other);
};

/// Every point of one metric, in the order of its log. Not thread-safe: workers send batches to its owner.
class Series {
public:
    explicit Series(std::string name) : m_name(std::move(name)) {}

    /// A step that goes back starts a new attempt, because a resumed job repeats its last steps.
    void append(Point point);

    [[nodiscard]] const std::string &name() const { return m_name; }
    [[nodiscard]] const std::deque<Point> &points() const { return m_points; }
    [[nodiscard]] double position(std::size_t index, Axis axis) const;

    /// The curve as it stands: the newest attempt, after the parts of earlier ones that lead up to it.
    [[nodiscard]] const std::vector<Span> &current() const { return m_current; }
    /// The parts of earlier attempts that a later one has gone over again, oldest first.
    [[nodiscard]] const std::vector<Span> &superseded() const { return m_superseded; }

    /// The first index of the span that lies at `position` or after it, else its end.
    [[nodiscard]] std::size_t lowerBound(Span span, Axis axis, double position) const;
    /// Takes logarithmic time.
    [[nodiscard]] Summary summarize(Span span) const;
    /// Of the current curve.
    [[nodiscard]] Summary summarize() const;

private:
    void startAttempt(double step);

    std::string m_name;
    std::deque<Point> m_points;
    /// Level n summarises whole blocks of 32 × 4ⁿ points.
    std::vector<std::deque<Summary>> m_levels;
    std::vector<Span> m_current;
    std::vector<Span> m_superseded;
};

} // namespace sortie::metrics
