#include "metrics/readers/reader.h"
#include "metrics/readers/stepcounter.h"

#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

namespace sortie::metrics {
namespace {

constexpr std::size_t maxLineBytes = 4096;
/// A line with more is a dump of settings.
constexpr std::size_t maxPairs = 32;

bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isNameCharacter(char c)
{
    return isLetter(c) || isDigit(c) || c == '/' || c == '@';
}

bool isLineEnd(char c)
{
    return c == '\n' || c == '\r';
}

std::string withoutEscapes(std::string_view line)
{
    std::string text;
    for (std::size_t escape = line.find("\x1b["); escape != line.npos; escape = line.find("\x1b[")) {
        text += line.substr(0, escape);
        const auto last =
            std::find_if(line.begin() + escape + 2, line.end(), [](char c) { return c >= '@'; });
        line = {last == line.end() ? last : last + 1, line.end()};
    }
    return text += line;
}

struct Pair {
    std::string name;
    double value = 0;
    int rank = 0; ///< As a step.
};

/// Reads the number that follows a name: "=0.1", ": 0.1", "': '0.1", " [3/10]" or " 0.1".
std::optional<double> valueAfter(std::string_view name, std::string_view &rest)
{
    const std::size_t gap = std::min(rest.find_first_not_of(" \t=:'\"["), rest.size());
    const bool isAssigned = rest.substr(0, gap).find_first_of("=:") != rest.npos;
    std::string_view text = rest.substr(gap);
    if (text.starts_with("tensor("))
        text.remove_prefix(7);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (gap == 0 || error != std::errc())
        return std::nullopt;
    const std::string_view digits = text.substr(0, end - text.data());
    const std::string_view after = text.substr(digits.size());
    const bool isClock = after.size() > 1 && after[0] == ':' && isDigit(after[1]);
    if (isClock || (!after.empty() && isLetter(after[0])))
        return std::nullopt;
    const bool isWhole = std::ranges::all_of(digits, isDigit);
    const bool isCounter = stepRank(name) > 0 || lowered(name) == "batch";
    if (!isAssigned && !(isCounter ? isWhole : !isWhole && (goalOf(name) != Goal::None || name == "lr")))
        return std::nullopt;
    rest = after;
    return value;
}

/// The 640 of "Epoch: 1 [640/60000]", given what follows the 1.
std::optional<double> progressAfterEpoch(std::string_view rest)
{
    const std::size_t bracket = rest.find_first_not_of("/0123456789] ");
    if (bracket == rest.npos || rest[bracket] != '[')
        return std::nullopt;
    const std::string_view inside = rest.substr(bracket + 1, 24);
    return containsAny(inside, {"/"}) ? parseNumber(trimmed(inside.substr(0, inside.find('/'))))
                                      : std::nullopt;
}

std::vector<Pair> pairsIn(std::string_view rest)
{
    std::vector<Pair> pairs;
    std::string_view previous;
    while (pairs.size() <= maxPairs) {
        const auto begin = std::ranges::find_if(rest, isLetter);
        if (begin == rest.end())
            break;
        const std::string_view name(begin, std::find_if_not(begin, rest.end(), isNameCharacter));
        const bool followsWord = begin - rest.begin() == 1 && rest[0] == ' ';
        rest = {name.end(), rest.end()};
        const auto value = valueAfter(name, rest);
        if (value) {
            const int rank = std::isfinite(*value) ? stepRank(name) : 0;
            const bool followsSplit = followsWord && rank == 0 &&
                                      isOneOf(lowered(previous), {"train", "training", "val", "valid",
                                                                  "validation", "eval", "test"});
            pairs.push_back(
                {std::string(followsSplit ? previous.begin() : name.begin(), name.end()), *value, rank});
            if (const auto progress = rank == 1 ? progressAfterEpoch(rest) : std::nullopt)
                pairs.push_back({"batch", *progress});
        }
        previous = value ? std::string_view() : name;
    }
    return pairs;
}

class OutputReader : public Reader {
public:
    explicit OutputReader(PointSink &sink) : m_sink(sink) {}

    void feed(std::string_view bytes) override
    {
        const auto firstEnd = std::ranges::find_if(bytes, isLineEnd);
        hold({bytes.begin(), firstEnd});
        if (firstEnd == bytes.end())
            return;
        finish();
        const auto tail = std::find_if(bytes.rbegin(), bytes.rend(), isLineEnd).base();
        readLines({firstEnd, tail});
        hold({tail, bytes.end()});
    }

    void finish() override
    {
        readLines(m_partial);
        m_partial.clear();
    }

private:
    void hold(std::string_view piece) { m_partial += piece.substr(0, maxLineBytes + 1 - m_partial.size()); }

    /// Most output has no loss in it, and passes at the speed of memmem.
    void readLines(std::string_view text)
    {
        while (const auto *hit = static_cast<const char *>(memmem(text.data(), text.size(), "oss", 3))) {
            const auto at = text.begin() + (hit - text.data());
            const auto begin = std::find_if(std::reverse_iterator(at), text.rend(), isLineEnd).base();
            const auto end = std::find_if(at, text.end(), isLineEnd);
            if (std::size_t(end - begin) <= maxLineBytes)
                readLine(withoutEscapes({begin, end}));
            text = {end, text.end()};
        }
    }

    void readLine(const std::string &line)
    {
        std::vector<Pair> pairs = pairsIn(line);
        if (pairs.size() > maxPairs || std::ranges::none_of(pairs, isLoss, &Pair::name))
            return;
        const bool isBar = containsAny(line, {"%|", "it/s", "s/it", "s/step", "ETA:"});
        if (isBar && repeatsLastBar(pairs))
            return;
        const auto step = stepOf(pairs, isBar);
        std::erase_if(pairs, [](const Pair &pair) {
            return pair.rank > 0 || isOneOf(lowered(pair.name), {"batch", "v_num"});
        });
        const double at = step ? *step : m_counter.next(pairs, &Pair::name);
        for (const Pair &pair : pairs)
            m_sink.add(pair.name, {at, pair.value});
    }

    /// A progress bar is redrawn more often than its figures change.
    bool repeatsLastBar(const std::vector<Pair> &pairs)
    {
        std::string figures;
        for (const Pair &pair : pairs)
            appendNumber(figures += pair.name, pair.value);
        return std::exchange(m_lastBar, figures) == figures;
    }

    std::optional<double> stepOf(const std::vector<Pair> &pairs, bool isBar)
    {
        const Pair &best = *std::ranges::max_element(pairs, {}, &Pair::rank);
        const auto epoch = std::ranges::find(pairs, 1, &Pair::rank);
        const auto batch = std::ranges::find_if(pairs, [](const Pair &pair) {
            return lowered(pair.name) == "batch" && std::isfinite(pair.value);
        });
        if (best.rank <= 1 && batch == pairs.end())
            return best.rank == 1 && !isBar ? std::optional(best.value) : std::nullopt;

        // Many scripts count their steps from the start of each epoch.
        const double step = best.rank > 1 ? best.value : batch->value;
        if (epoch != pairs.end()) {
            if (m_last && epoch->value > m_last->epoch && step <= m_last->step)
                m_stepsBefore += m_last->step + (step == 0 ? 1 : 0);
            m_last = {epoch->value, step};
        }
        return m_stepsBefore + step;
    }

    struct Position {
        double epoch = 0;
        double step = 0;
    };

    PointSink &m_sink;
    std::string m_partial;
    std::string m_lastBar;
    StepCounter m_counter;
    std::optional<Position> m_last;
    double m_stepsBefore = 0;
};

} // namespace

std::unique_ptr<Reader> makeOutputReader(PointSink &sink)
{
    return std::make_unique<OutputReader>(sink);
}

} // namespace sortie::metrics
