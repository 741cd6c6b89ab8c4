#include "metrics/journal.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "metrics/crc.h"
#include "metrics/text.h"

#include <cmath>
#include <span>

namespace sortie::metrics {
namespace {

constexpr std::string_view mark = "\xf5Sm";
constexpr std::uint8_t version = 1;
constexpr std::size_t headerBytes = 12;
constexpr std::size_t frameTargetBytes = std::size_t{1} << 20;
constexpr std::size_t pointsPerEntry = 32'768;

/// A WarningEntry is plain English, which is no longer written.
enum Entry : std::uint8_t { ReplaceEntry, WarningEntry, PointsEntry, MessageEntry };
/// The low bits of the varint that starts a point. The rest is the distance from the previous step.
enum PointFlag : std::uint8_t { FullStep = 1, FullValue = 2, NewTime = 4 };
constexpr int flagBits = 3;

double millisecondsOf(double time)
{
    return time > 0 && time < 1e12 ? std::round(time * 1000) : 0;
}

void appendText(std::string &bytes, std::string_view text)
{
    appendVarint(bytes, text.size());
    bytes += text;
}

void appendPoints(std::string &bytes, std::span<const Point> points)
{
    appendVarint(bytes, points.size());
    double step = 0;
    std::uint64_t time = 0;
    for (const Point &point : points) {
        const double distance = std::floor(point.step - step);
        const bool fullStep = !(distance >= 0 && distance < 1e15 && step + distance == point.step);
        const bool fullValue = !(std::abs(point.value) < 1e38 && float(point.value) == point.value);
        const auto now = std::uint64_t(millisecondsOf(point.time));
        appendVarint(bytes, (fullStep ? std::uint64_t{FullStep} : std::uint64_t(distance) << flagBits) |
                                (fullValue ? FullValue : 0) | (now != time ? NewTime : 0));
        if (fullStep)
            appendFixed(bytes, point.step);
        if (fullValue)
            appendFixed(bytes, point.value);
        else
            appendFixed(bytes, float(point.value));
        if (now != time)
            appendVarint(bytes, now - time); // Wraps round when the clock goes back.
        step = point.step;
        time = now;
    }
}

std::vector<Point> readPoints(ByteReader &reader)
{
    std::vector<Point> points;
    const std::uint64_t count = reader.varint();
    points.reserve(std::min<std::uint64_t>(count, pointsPerEntry));
    double step = 0;
    std::uint64_t time = 0;
    while (points.size() < count && !reader.failed()) {
        const std::uint64_t head = reader.varint();
        step = head & FullStep ? reader.fixed<double>() : step + double(head >> flagBits);
        const double value = head & FullValue ? reader.fixed<double>() : reader.fixed<float>();
        if (head & NewTime)
            time += reader.varint();
        if (!std::isfinite(step))
            reader.fail();
        points.push_back({step, value, double(time) / 1000});
    }
    return points;
}

std::optional<Batch> readBatch(std::string_view payload)
{
    Batch batch;
    ByteReader reader(payload);
    while (!reader.atEnd()) {
        const auto entry = reader.fixed<std::uint8_t>();
        if (entry == ReplaceEntry) {
            batch.replacesEarlier = true;
        } else if (entry == WarningEntry) {
            batch.warnings.emplace_back(printable(reader.sized()));
        } else if (entry == MessageEntry) {
            batch.warnings.push_back(readMessage(reader).withText(printable));
        } else if (entry == PointsEntry) {
            std::string name = printable(reader.sized());
            batch.series.push_back({std::move(name), readPoints(reader)});
        } else {
            reader.fail();
        }
    }
    if (reader.failed())
        return std::nullopt;
    return batch;
}

void moveIntoFrame(std::string &frames, std::string &payload)
{
    frames += mark;
    appendFixed(frames, version);
    appendFixed(frames, std::uint32_t(payload.size()));
    appendFixed(frames, maskedCrc(payload));
    frames += payload;
    payload.clear();
}

} // namespace

std::string encode(const Batch &batch)
{
    std::string frames;
    std::string payload;
    if (batch.replacesEarlier)
        payload += char(ReplaceEntry);
    for (const Message &warning : batch.warnings) {
        payload += char(MessageEntry);
        appendMessage(payload, warning);
    }
    for (const auto &[name, points] : batch.series) {
        for (std::size_t first = 0; first < points.size(); first += pointsPerEntry) {
            payload += char(PointsEntry);
            appendText(payload, name);
            appendPoints(payload,
                         std::span(points).subspan(first, std::min(pointsPerEntry, points.size() - first)));
            if (payload.size() >= frameTargetBytes)
                moveIntoFrame(frames, payload);
        }
    }
    if (!payload.empty())
        moveIntoFrame(frames, payload);
    return frames;
}

bool isJournal(std::string_view firstBytes)
{
    return firstBytes.starts_with(mark);
}

Result<void> Decoder::feed(std::string_view bytes, const BatchSink &sink)
{
    m_pending += bytes;
    std::string_view rest = m_pending;
    while (rest.size() >= headerBytes) {
        ByteReader reader(rest);
        const bool marked = reader.take(mark.size()) == mark;
        const auto frameVersion = reader.fixed<std::uint8_t>();
        const auto size = reader.fixed<std::uint32_t>();
        const auto crc = reader.fixed<std::uint32_t>();
        if (marked && frameVersion > version && !m_inDamage)
            return Error{
                ErrorCode::Unsupported,
                phrase("These curves are in format %1, from a newer Sortie. Update Sortie to read them.",
                       frameVersion)};
        if (marked && frameVersion == version && size <= 4 * frameTargetBytes) {
            const std::string_view payload = reader.take(size);
            if (reader.failed())
                break;
            if (const auto batch = maskedCrc(payload) == crc ? readBatch(payload) : std::nullopt) {
                m_inDamage = false;
                rest.remove_prefix(headerBytes + size);
                sink(*batch);
                continue;
            }
        }
        if (!std::exchange(m_inDamage, true))
            sink({.warnings = {phrase("A damaged part of the stored curves was skipped.")}});
        rest.remove_prefix(std::min(rest.find(mark, 1), rest.size() - mark.size()));
    }
    m_pending.erase(0, m_pending.size() - rest.size());
    return {};
}

} // namespace sortie::metrics
