#include "metrics/collector.h"

#include "base/phrase.h"
#include "base/unicode.h"
#include "metrics/limits.h"
#include "platform/files.h"

#include <bit>
#include <cmath>
#include <utility>

namespace sortie::metrics {
namespace {

constexpr std::size_t maxWarnings = 200;
constexpr std::size_t maxWarningsPerLog = 5;

/// What a curve is called in any format: "eval/loss", "val_loss" and "validation/epoch_loss" are one.
std::string identityOf(std::string_view name)
{
    const NameParts parts = parseName(name);
    const std::string stem = lowered(parts.stem);
    return std::to_string(int(parts.split)) + stem.substr(stem.starts_with("epoch_") ? 6 : 0);
}

/// Text logs round to four or five digits, and event files to single precision.
bool areAlike(double a, double b)
{
    return a == b || (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= 1e-4 * std::max(1.0, std::abs(a));
}

/// Some writers give related curves one tag, and tell them apart by their folders.
std::string nameOfTag(std::string_view tag, std::string_view folder)
{
    std::string name(tag);
    if (isOneOf(folder, {"validation", "val", "eval"}) && parseName(tag).stem == tag)
        return std::string(folder) + "/" + name;
    // PyTorch's add_scalars("loss", {"train": ...}) writes into loss_train/.
    std::string prefix = name + "_";
    std::ranges::replace(prefix, '/', '_');
    return folder.starts_with(prefix) ? name + "/" + std::string(folder.substr(prefix.size())) : name;
}

} // namespace

std::optional<Collector::Channel> Collector::open(Format format, const std::string &path,
                                                  std::string_view name, double firstValue)
{
    if (format != Format::Output && !std::exchange(m_hasFileSeries, true))
        withdrawOutputSeries();
    if (m_slots.size() >= maxSeries) {
        if (!std::exchange(m_warnedOfSeries, true))
            m_batch.warnings.push_back(seriesLimitWarning());
        return std::nullopt;
    }

    // A name of the full length may have been cut in the middle of a letter.
    if (name.size() < maxNameBytes && validUtf8(name) != name && std::exchange(m_lastNotUtf8, path) != path)
        warn(phrase(
            "%1 is not UTF-8 text, so letters are missing from the names of its curves. Save it with the encoding UTF-8.",
            path));
    const std::string fullName =
        printable(format == Format::Events ? nameOfTag(name, fileNameOf(path)) : std::string(name));
    std::vector<Claim> &claims = m_claims[identityOf(fullName)];
    for (const Claim &claim : claims) {
        if (claim.format != format && areAlike(claim.firstValue, firstValue))
            return std::nullopt;
    }
    claims.push_back({format, firstValue});
    m_slots.push_back({freeName(printable(path), fullName)});
    return m_channels[m_slots.back().name] = m_slots.size() - 1;
}

std::string Collector::freeName(const std::string &path, const std::string &name) const
{
    const std::string_view own = fileNameOf(path);
    const std::string folder = formatOf(own) == Format::None ? path : parentOf(path);
    std::string candidate = name;
    for (const std::string_view label : {fileNameOf(folder), own, std::string_view(path)}) {
        if (m_channels.contains(candidate) && !label.empty())
            candidate = name + " (" + std::string(label) + ")";
    }
    for (int number = 2; m_channels.contains(candidate); ++number)
        candidate = name + " (" + std::to_string(number) + ")";
    return candidate;
}

void Collector::withdrawOutputSeries()
{
    m_batch.replacesEarlier = !m_slots.empty();
    m_slots.clear();
    m_channels.clear();
    m_claims.clear();
    m_points = m_pendingPoints = 0;
    m_warnedOfSeries = false;
}

void Collector::add(Channel channel, Point point)
{
    if (m_points++ >= maxPoints) {
        if (m_points == maxPoints + 1)
            m_batch.warnings.push_back(pointLimitWarning());
        return;
    }
    if (!(point.time > 0))
        point.time = m_time;
    m_slots[channel].pending.push_back(point);
    ++m_pendingPoints;
}

void Collector::warn(const Message &warning)
{
    if (++m_warnings <= maxWarnings)
        m_batch.warnings.push_back(m_warnings < maxWarnings
                                       ? warning.withText(printable)
                                       : phrase("Further problems with the logs are not listed."));
}

Batch Collector::take()
{
    if (std::exchange(m_pendingPoints, 0) > 0) {
        for (Slot &slot : m_slots) {
            if (!slot.pending.empty())
                m_batch.series.push_back({slot.name, std::exchange(slot.pending, {})});
        }
    }
    return std::exchange(m_batch, {});
}

Log::Log(Collector &collector, Format format, const Message &path)
    : m_collector(collector), m_format(format), m_path(path.english()), m_file(path)
{
}

void Log::rewind()
{
    for (auto &[name, curve] : m_curves)
        curve.position = 0;
}

void Log::add(std::string_view name, Point point)
{
    name = name.substr(0, maxNameBytes);
    auto found = m_curves.find(name);
    if (found == m_curves.end()) {
        // With room for curves that another log gives too, so that it is the collector that says no.
        if (name.empty() || m_curves.size() > 2 * maxSeries)
            return;
        found = m_curves.emplace(name, Curve()).first;
    }
    Curve &curve = found->second;
    if (!std::isfinite(point.step) || isRepeat(curve, point) || m_muted)
        return;
    if (!std::exchange(curve.isOpen, true))
        curve.channel = m_collector.open(m_format, m_path, name, point.value);
    if (curve.channel)
        m_collector.add(*curve.channel, point);
}

bool Log::isRepeat(Curve &curve, const Point &point)
{
    const std::uint64_t mixed =
        std::bit_cast<std::uint64_t>(point.value) ^ std::rotl(std::bit_cast<std::uint64_t>(point.step), 29);
    const auto memo = std::uint32_t((mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15U >> 32);
    const std::size_t index = curve.position++;
    // Past the remembered points, a log that has agreed so far is taken to go on agreeing.
    if (index < curve.count && (index >= curve.memos.size() || curve.memos[index] == memo))
        return true;
    curve.count = curve.position;
    if (index < curve.memos.size())
        curve.memos.resize(index);
    if (index == curve.memos.size() && (index < 16 || m_collector.reserveMemo()))
        curve.memos.push_back(memo);
    return false;
}

void Log::warn(const Message &problem)
{
    const Message warning = phrase("%1: %L2.", m_file, problem);
    if (m_muted || m_problems.size() > maxWarningsPerLog || std::ranges::count(m_problems, warning) > 0)
        return;
    m_problems.push_back(warning);
    m_collector.warn(m_problems.size() > maxWarningsPerLog
                         ? phrase("%1: further problems are not listed.", m_file)
                         : warning);
}

} // namespace sortie::metrics
