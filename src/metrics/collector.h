#pragma once

#include "metrics/readers/reader.h"
#include "metrics/text.h"

#include <cstdint>

namespace sortie::metrics {

/// Gathers the points of a run's logs into batches, under names that do not collide.
class Collector {
public:
    using Channel = std::size_t;

    /// Makes a series for a name that a log has used for the first time. There is none for a curve that a log
    /// of another format already gives. `path` tells the series from a different one of the same name.
    std::optional<Channel> open(Format format, const std::string &path, std::string_view name,
                                double firstValue);
    void add(Channel channel, Point point);
    void warn(const Message &warning);

    /// Stamps the points that come with no time of their own.
    void setTime(double time) { m_time = time; }
    /// Whether a log file has given points, after which the output is not read.
    [[nodiscard]] bool hasFileSeries() const { return m_hasFileSeries; }
    [[nodiscard]] std::size_t pendingPoints() const { return m_pendingPoints; }
    Batch take();

    /// Whether there is room to remember one more point, for recognising it in a rewritten file.
    bool reserveMemo() { return m_memos++ < 250'000; }

private:
    struct Slot {
        std::string name;
        std::vector<Point> pending;
    };
    struct Claim {
        Format format;
        double firstValue;
    };

    void withdrawOutputSeries();
    [[nodiscard]] std::string freeName(const std::string &path, const std::string &name) const;

    std::vector<Slot> m_slots;
    TextMap<Channel> m_channels;
    TextMap<std::vector<Claim>> m_claims;
    Batch m_batch;
    double m_time = 0;
    std::size_t m_pendingPoints = 0;
    std::size_t m_points = 0;
    std::size_t m_warnings = 0;
    std::optional<std::string> m_lastNotUtf8; ///< The path that was last warned of.
    std::size_t m_memos = 0;
    bool m_hasFileSeries = false;
    bool m_warnedOfSeries = false;
};

/// The curves of one log, which may be spread over several files or be written again from its start.
class Log : public PointSink {
public:
    /// `path` is relative to the run's folder.
    Log(Collector &collector, Format format, const Message &path);

    /// What follows is the log from its start: points that repeat the earlier ones are dropped.
    void rewind();
    /// Muted points are remembered, but not passed on: an earlier run wrote them.
    void setMuted(bool muted) { m_muted = muted; }
    /// Names the file that is being read, for warnings.
    void setFile(const std::string &path) { m_file = path; }

    void add(std::string_view name, Point point) override;
    void warn(const Message &problem) override;

private:
    struct Curve {
        bool isOpen = false;
        std::optional<Collector::Channel> channel;
        std::vector<std::uint32_t> memos; ///< Hashes of its first points.
        std::size_t count = 0;
        std::size_t position = 0; ///< Below `count` while the log is read again.
    };

    bool isRepeat(Curve &curve, const Point &point);

    Collector &m_collector;
    Format m_format;
    std::string m_path;
    Message m_file;
    TextMap<Curve> m_curves;
    std::vector<Message> m_problems;
    bool m_muted = false;
};

} // namespace sortie::metrics
