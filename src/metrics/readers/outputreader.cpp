#include "metrics/readers/evaluationpass.h"
#include "metrics/readers/printedline.h"
#include "metrics/readers/reader.h"
#include "metrics/readers/stepcounter.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace sortie::metrics {
namespace {

using Values = std::vector<PrintedValue>;

constexpr std::size_t maxLineBytes = 16'384;
constexpr std::size_t maxHeadingBytes = 120;
/// A line with more is a dump of settings, unless many of them are losses and scores.
constexpr std::size_t maxPlainValues = 32;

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

/// The next place that has "oss", "acc" or "och" in any case, or a decimal point. Most output has none of
/// them, and passes 16 bytes at a time.
std::size_t findClue(std::string_view text, std::size_t from)
{
    using Bytes = std::uint8_t __attribute__((vector_size(16)));
    std::array<char, sizeof(Bytes) + 2> padded{};
    for (; from < text.size(); from += sizeof(Bytes)) {
        const char *block = text.data() + from;
        if (text.size() - from < padded.size()) {
            padded.fill(0);
            std::ranges::copy(text.substr(from), padded.begin());
            block = padded.data();
        }
        const auto load = [block](int offset) {
            Bytes bytes;
            std::memcpy(&bytes, block + offset, sizeof bytes);
            return bytes;
        };
        const Bytes first = load(0) | ' ';
        const Bytes second = load(1) | ' ';
        const Bytes third = load(2) | ' ';
        const auto hits =
            ((first == 'o') & (((second == 's') & (third == 's')) | ((second == 'c') & (third == 'h')))) |
            ((first == 'a') & (second == 'c') & (third == 'c')) | ((load(0) == '.') & (load(1) - '0' < 10));
        static_assert(std::endian::native == std::endian::little);
        if (const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(hits); (low | high) != 0)
            return from + (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
    }
    return text.npos;
}

int stepRankOf(const PrintedValue &value)
{
    return value.meaning.stepRank;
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
        readHeld();
        const auto tail = std::find_if(bytes.rbegin(), bytes.rend(), isLineEnd).base();
        readLines({firstEnd, tail});
        hold({tail, bytes.end()});
    }

    void finish() override
    {
        readHeld();
        recordPass();
    }

private:
    void readHeld()
    {
        readLines(m_partial);
        m_partial.clear();
    }

    void hold(std::string_view piece) { m_partial += piece.substr(0, maxLineBytes + 1 - m_partial.size()); }

    void readLines(std::string_view text)
    {
        for (std::size_t clue = findClue(text, 0); clue != text.npos; clue = findClue(text, clue)) {
            if (text[clue] == '.' && !isWorthReading(nameBefore(text, clue))) {
                ++clue;
                continue;
            }
            const auto at = text.begin() + clue;
            const auto begin = std::find_if(std::reverse_iterator(at), text.rend(), isLineEnd).base();
            const auto end = std::find_if(at, text.end(), isLineEnd);
            passOver({text.begin(), begin});
            if (std::size_t(end - begin) <= maxLineBytes)
                readLine(withPlainGaps(withoutEscapes({begin, end})));
            text = {end, text.end()};
            clue = 0;
        }
        passOver(text);
    }

    bool isWorthReading(std::string_view name)
    {
        if (name.empty())
            return false;
        const Vocabulary::Meaning meaning = m_vocabulary.meaningOf(name);
        // A name that ends in "m" may be the tail of a colour code, which hides the real one.
        return meaning.isMeasure || meaning.hasSplit || name == "m";
    }

    /// Of lines without values only the last matters: it may head the next ones, as "Validation:" does.
    void passOver(std::string_view lines)
    {
        const std::size_t last = lines.find_last_not_of(" \t\r\n-=*");
        if (last == lines.npos)
            return;
        lines = lines.substr(0, last + 1);
        const std::string_view line = lines.substr(lines.find_last_of("\r\n") + 1);
        m_sectionNames.clear();
        m_section.clear();
        if (line.size() <= maxHeadingBytes) {
            const std::string plain = withoutEscapes(line);
            m_section = splitAnnouncedBy(plain, m_vocabulary);
        }
    }

    void readLine(const std::string &line)
    {
        Values values = valuesIn(line, m_vocabulary);
        if (!reportsResults(values, line)) {
            noteEpochHeading(values);
            return passOver(line);
        }
        if (auto pass = EvaluationPass::of(values, line, m_position)) {
            if (m_pass && !pass->follows(*m_pass))
                recordPass();
            m_pass = std::move(pass);
            m_section.clear();
            m_hasBegun = true;
            return;
        }
        if (m_pass)
            m_pass->endWith(values);
        recordResults(values, line);
        recordPass();
    }

    void recordPass()
    {
        if (!m_pass)
            return;
        const double at =
            m_counter.next(m_pass->averages(), &EvaluationPass::Average::name, m_pass->position());
        for (const auto &[name, value] : m_pass->averages())
            m_sink.add(name, {at, value});
        m_pass.reset();
    }

    void recordResults(Values &values, std::string_view line)
    {
        const bool isBar = containsAny(line, {"%|", "it/s", "s/it", "s/step", "ETA:"});
        if (isBar && repeatsLastBar(values))
            return;
        applySection(values, isBar);
        const auto step = stepOf(values, isBar);
        std::erase_if(values, [](const PrintedValue &value) {
            return value.isCounter() || value.name.ends_with("v_num");
        });
        const double at = step ? *step : m_counter.next(values, &PrintedValue::name, m_position);
        m_position = step.value_or(m_position);
        m_hasBegun = true;
        for (const PrintedValue &value : values)
            m_sink.add(value.name, {at, value.value});
        // Scores below "val loss: 0.5" are validation's too.
        if (m_section.empty() && !isBar && !values.empty()) {
            m_section = values.back().split;
            m_sectionNames = {"loss", "Loss"};
        }
    }

    /// Settings are printed like results, and some have a score's name: "iou=0.7", "precision: 16".
    [[nodiscard]] bool reportsResults(const Values &values, std::string_view line) const
    {
        const bool isCounted = std::ranges::any_of(values, &PrintedValue::isCounter);
        std::size_t results = 0;
        bool hasLoss = false;
        for (const PrintedValue &value : values) {
            const Vocabulary::Meaning &meaning = value.meaning;
            hasLoss = hasLoss || meaning.isLoss;
            if (meaning.isLoss || (meaning.isMeasure && (isCounted || meaning.hasSplit)))
                ++results;
            else if (meaning.isMeasure && !value.isWhole)
                results += m_hasBegun || !containsAny(lowered(value.name), {"iou", "precision", "score"});
            else if (meaning.hasSplit && !meaning.isBookkeeping && !value.isWhole)
                results += isCounted || m_hasBegun;
        }
        if (hasLoss && values.size() <= maxPlainValues)
            return true;
        // COCO's summary has "IoU=0.50" in it.
        return results > 0 && 6 * results >= values.size() && !containsAny(line, {"Namespace(", "maxDets"});
    }

    /// "Epoch 3/10" on a line of its own numbers the lines below it. A lone "epoch: 100" is a setting.
    void noteEpochHeading(const Values &values)
    {
        const auto epoch = std::ranges::find(values, 1, stepRankOf);
        if (epoch == values.end() || values.size() > 3)
            return;
        if (std::exchange(m_hasSeenEpoch, true) || epoch->value <= 1 || epoch->hasTotal) {
            m_position = epoch->value;
            m_hasBegun = true;
        }
    }

    /// A section ends where training goes on, which shows in a counter or in a name that comes again.
    void applySection(Values &values, bool isBar)
    {
        if (m_section.empty())
            return;
        const auto endsSection = [&](const PrintedValue &value) {
            return value.isCounter() || value.meaning.hasSplit ||
                   std::ranges::count(m_sectionNames, value.name) > 0;
        };
        if (isBar || m_sectionNames.size() > maxPlainValues || std::ranges::any_of(values, endsSection))
            return m_section.clear();
        for (PrintedValue &value : values) {
            m_sectionNames.push_back(value.name);
            // Training's curves keep their plain names, since a heading covers only the first of their lines.
            if (parseName(m_section + " x").split != Split::Training)
                value.putUnder(m_section);
        }
    }

    /// A progress bar is redrawn more often than its figures change.
    bool repeatsLastBar(const Values &values)
    {
        std::string figures;
        for (const PrintedValue &value : values)
            appendNumber(figures += value.name, value.value);
        return std::exchange(m_lastBar, figures) == figures;
    }

    std::optional<double> stepOf(const Values &values, bool isBar)
    {
        const PrintedValue &best = *std::ranges::max_element(values, {}, stepRankOf);
        const int rank = stepRankOf(best);
        const auto epoch = std::ranges::find(values, 1, stepRankOf);
        const auto batch =
            std::ranges::find_if(values, [](const PrintedValue &value) { return value.meaning.isBatch; });
        if (rank == 1 && isBar)
            m_position = best.value;
        if (rank <= 1 && batch == values.end())
            return rank == 1 && !isBar ? std::optional(best.value) : std::nullopt;

        // Many scripts count their steps from the start of each epoch.
        const double step = rank > 1 ? best.value : batch->value;
        if (epoch != values.end()) {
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
    std::optional<EvaluationPass> m_pass; ///< Whose summary may still come.
    double m_stepsBefore = 0;
    Vocabulary m_vocabulary;
    std::string m_section; ///< The split that a heading has announced.
    std::vector<std::string> m_sectionNames;
    double m_position = 0; ///< The latest step or epoch, for lines that have none.
    bool m_hasSeenEpoch = false;
    bool m_hasBegun = false;
};

} // namespace

std::unique_ptr<Reader> makeOutputReader(PointSink &sink)
{
    return std::make_unique<OutputReader>(sink);
}

} // namespace sortie::metrics
