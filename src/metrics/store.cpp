#include "metrics/store.h"

#include "base/phrase.h"
#include "metrics/feed.h"
#include "metrics/limits.h"
#include "platform/files.h"

#include <cmath>

namespace sortie::metrics {
namespace {

constexpr std::size_t maxWarnings = 200;

Result<Store> readAll(const std::string &path)
{
    Store store;
    SORTIE_TRY(Feed(path).readToEnd([&store](const Batch &batch) { store.add(batch); }));
    return store;
}

void appendString(std::string &json, std::string_view text)
{
    json += '"';
    for (const char c : printable(text)) {
        if (c == '"' || c == '\\')
            json += '\\';
        json += c;
    }
    json += '"';
}

} // namespace

void Store::add(const Batch &batch)
{
    if (batch.replacesEarlier)
        *this = Store();
    for (const Message &warning : batch.warnings)
        warn(warning);
    for (const auto &[name, points] : batch.series) {
        if (points.empty())
            continue;
        if (m_pointCount + points.size() > maxPoints || (m_series.size() == maxSeries && !find(name))) {
            warn(phrase(
                "The run is past the limit of 10,000 series or 100 million points; the rest is left out."));
            continue;
        }
        const auto [entry, isNew] = m_indexes.try_emplace(name, m_series.size());
        Series &series = isNew ? m_series.emplace_back(name) : m_series[entry->second];
        for (const Point &point : points)
            series.append(point);
        m_pointCount += points.size();
        if (const double time = series.points().front().time;
            time > 0 && (m_startTime == 0 || time < m_startTime))
            m_startTime = time;
    }
}

const Series *Store::find(std::string_view name) const
{
    const auto found = m_indexes.find(name);
    return found == m_indexes.end() ? nullptr : &m_series[found->second];
}

void Store::warn(const Message &warning)
{
    if ((m_warnings.size() < maxWarnings || isLimitWarning(warning)) &&
        std::ranges::count(m_warnings, warning) == 0)
        m_warnings.push_back(warning);
}

Result<Store> loadJournal(const std::string &path)
{
    return pathExists(path) ? readAll(path) : Store();
}

Result<Store> load(const std::string &path)
{
    SORTIE_LET(store, readAll(path));
    if (!store.series().empty())
        return std::move(store);
    std::string detail;
    for (const Message &warning : store.warnings())
        detail += warning.english() + "\n";
    const bool isEmpty = fileSize(path) == 0 && listFolder(path).empty();
    return Error{
        ErrorCode::BadInput,
        (isEmpty ? phrase("%1 is empty.", printable(path))
                 : phrase("%1 holds no logged values.", printable(path))) +
            " " +
            phrase("Wait for the first step, or choose a TensorBoard event file, a CSV file with an "
                   "epoch or step column, JSON lines, a trainer_state.json, or a folder that holds one."),
        detail};
}

std::string toJson(const Store &store)
{
    std::string json = "{\"series\": {";
    json.reserve(store.pointCount() * 32);
    for (const Series &series : store.series()) {
        json += json.back() == '{' ? "\n  " : ",\n  ";
        appendString(json, series.name());
        json += ": [";
        for (const Point &point : series.points()) {
            const char *quote = std::isfinite(point.value) ? "" : "\"";
            json += json.back() == '[' ? "[" : ", [";
            appendNumber(json, point.step);
            appendNumber(json.append(", ").append(quote), point.value);
            json.append(quote).append("]");
        }
        json += ']';
    }
    json += "\n}}\n";
    return json;
}

} // namespace sortie::metrics
