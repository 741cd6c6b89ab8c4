#include "metrics/readers/printedline.h"

#include "metrics/merit.h"
#include "metrics/names.h"

#include <charconv>
#include <cmath>
#include <utility>

namespace sortie::metrics {
namespace {

using Meaning = Vocabulary::Meaning;

constexpr std::string_view gapCharacters = " \t=:'\"[";
constexpr std::size_t maxWordBytes = 128;

struct WideGap {
    std::size_t length = 0;
    char plain = ' ';
};

/// The space or colon outside ASCII that the text ends with; of length 0 if there is none.
WideGap wideGapEnding(std::string_view text)
{
    if (text.empty() || (text.back() & 0x80) == 0)
        return {};
    for (const std::string_view space :
         {"\u00a0", "\u2002", "\u2003", "\u2007", "\u2008", "\u2009", "\u200a", "\u202f", "\u3000"}) {
        if (text.ends_with(space))
            return {space.size()};
    }
    constexpr std::string_view colon = "\uff1a";
    return text.ends_with(colon) ? WideGap{colon.size(), ':'} : WideGap();
}

bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool isNameCharacter(char c)
{
    return isLetter(c) || isDigit(c) || c == '/' || c == '@';
}

/// Also LightGBM's "valid_1".
bool namesSplit(std::string_view word)
{
    if (word.size() > 2 && isDigit(word.back()) && word[word.size() - 2] == '_')
        word.remove_suffix(2);
    return parseName(std::string(word) + " x").stem == "x";
}

struct Number {
    double value = 0;
    bool isWhole = false;
    bool isAssigned = false;
    std::string_view rest;
};

/// Reads the number that follows a name: "=0.1", ": 0.1", "': '0.1", " [3/10]" or " 0.1".
std::optional<Number> numberAt(std::string_view rest)
{
    const std::size_t gap = std::min(rest.find_first_not_of(gapCharacters), rest.size());
    std::string_view text = rest.substr(gap);
    for (const std::string_view wrapper : {"tensor(", "np.float32(", "np.float64("}) {
        if (text.starts_with(wrapper))
            text.remove_prefix(wrapper.size());
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (gap == 0 || error != std::errc())
        return std::nullopt;
    const std::string_view digits = text.substr(0, end - text.data());
    const std::string_view after = text.substr(digits.size());
    const bool isClockOrVersion =
        after.size() > 1 && (after[0] == ':' || after[0] == '.') && isDigit(after[1]);
    if (isClockOrVersion || after.starts_with("%|") || (!after.empty() && isLetter(after[0])))
        return std::nullopt;
    return Number{value, std::ranges::all_of(digits, isDigit),
                  rest.substr(0, gap).find_first_of("=:") != rest.npos, after};
}

/// The 10 of "3/10", given what follows the 3.
std::optional<double> totalAt(std::string_view rest)
{
    rest = trimmed(rest.substr(0, 24));
    return rest.starts_with('/') ? leadingNumber(rest.substr(1)) : std::nullopt;
}

/// The 0.6 of "0.5 (0.6)", given what follows the 0.5.
std::optional<double> averageAt(std::string_view rest)
{
    rest = trimmed(rest.substr(0, 24));
    const std::size_t close = rest.starts_with('(') ? rest.find(')') : rest.npos;
    return close == rest.npos ? std::nullopt : parseNumber(trimmed(rest.substr(1, close - 1)));
}

/// The 640 of "Epoch: 1 [640/60000]", given what follows the 1.
std::optional<double> progressAfterEpoch(std::string_view rest)
{
    const std::size_t bracket = rest.find_first_not_of("/0123456789] ");
    if (bracket == rest.npos || rest[bracket] != '[')
        return std::nullopt;
    const std::string_view inside = rest.substr(bracket + 1, 24);
    return contains(inside, "/") ? parseNumber(trimmed(inside.substr(0, inside.find('/')))) : std::nullopt;
}

class LineParser {
public:
    LineParser(std::string_view line, Vocabulary &vocabulary) : m_rest(line), m_vocabulary(vocabulary) {}

    std::vector<PrintedValue> parse()
    {
        // XGBoost and LightGBM start a line with its round.
        if (const std::size_t end = m_rest.find("]\t"); m_rest.starts_with('[') && end != m_rest.npos) {
            if (const auto round = parseNumber(m_rest.substr(1, end - 1)); round && std::isfinite(*round))
                m_values.push_back({"iteration", *round, m_vocabulary.meaningOf("iteration")});
        }
        for (std::string_view word; !(word = nextWord()).empty();) {
            // The ends of "train.py:9" and "training's".
            if ((word == "py" && m_gap == ".") || (word == "s" && m_gap == "'"))
                continue;
            const std::size_t count = m_values.size();
            const Meaning meaning = m_vocabulary.meaningOf(word);
            meaning.isSplit ? readSplit(word) : readName(word, meaning);
            m_previous = m_values.size() == count ? word : std::string_view();
        }
        if (m_isSplitLabel && m_splits == 1) {
            for (PrintedValue &value : m_values)
                value.putUnder(m_split);
        }
        tellNamesakesApart();
        return std::move(m_values);
    }

private:
    std::string_view nextWord()
    {
        const std::size_t begin = std::ranges::find_if(m_rest, isLetter) - m_rest.begin();
        m_gap = m_rest.substr(0, begin);
        m_rest.remove_prefix(begin);
        std::size_t end = 0;
        while (end < m_rest.size() && (isNameCharacter(m_rest[end]) || joinsName(end)))
            ++end;
        const std::string_view word = m_rest.substr(0, end);
        m_rest.remove_prefix(end);
        return word;
    }

    /// For the punctuation inside "mAP50-95", "mAP@0.5:0.95", "F1-score" and "top-1".
    bool joinsName(std::size_t at)
    {
        const std::string_view name = m_rest.substr(0, at);
        const std::string_view rest = m_rest.substr(at);
        if (rest.size() < 2 || at > maxWordBytes)
            return false;
        if (rest[0] == '-')
            return isNameCharacter(rest[1]) &&
                   (isOneOf(name, {"top", "Top"}) || m_vocabulary.meaningOf(name).isMeasure);
        return (rest[0] == '.' && isDigit(rest[1]) &&
                (name.ends_with('@') || name.ends_with("@0") || name.ends_with("_0") || name.ends_with(':') ||
                 name.ends_with(":0"))) ||
               (name.ends_with(".5") && (rest.starts_with(":0.95") || rest.starts_with(":.95")));
    }

    void readSplit(std::string_view word)
    {
        // Such as "train.py", "/test" or "my-test-run".
        if ((m_rest.size() > 1 && m_rest[0] == '.' && isLetter(m_rest[1])) || m_gap.ends_with('/') ||
            (m_gap == "-" && !m_previous.empty()))
            return;
        const auto number =
            numberAt(m_rest.substr(m_rest.starts_with(')') || m_rest.starts_with(']') ? 1 : 0));
        if (number && !number->isWhole && !m_subject.empty()) { // "Loss: train=0.5, val=0.6"
            add(m_subject, m_vocabulary.meaningOf(m_subject), *number).putUnder(word);
            return;
        }
        ++m_splits;
        m_split = word;
        m_isSplitLabel = m_gap.ends_with('(') || m_gap.ends_with('[') ||
                         isOneOf(m_previous, {"split", "phase", "mode", "stage"});
    }

    void readName(std::string_view word, const Meaning &meaning)
    {
        const auto number = numberAt(m_rest);
        const bool isCounter = meaning.stepRank > 0 || meaning.isBatch;
        const bool isValue =
            number &&
            (number->isAssigned ||
             (isCounter ? number->isWhole : !number->isWhole && (meaning.isMeasure || word == "lr")));
        if (!isValue) {
            m_subject = meaning.isMeasure ? word : m_subject;
            if (meaning.isRecap && !number)
                (m_hasMeasure ? m_skipsNext : m_skipsAll) = true;
            return;
        }
        if (std::exchange(m_skipsNext, false) || m_skipsAll) {
            m_rest = number->rest;
            return;
        }
        // "Train Epoch: 1" heads the run's plain curves.
        if (isCounter && m_previous == m_split && m_gap == " " && lowered(m_split) == "train")
            m_split = {};
        add(word, meaning, *number).putUnder(m_split);
        if (const auto progress = meaning.stepRank == 1 ? progressAfterEpoch(m_rest) : std::nullopt)
            m_values.push_back({"batch", *progress, {.isBatch = true}});
    }

    PrintedValue &add(std::string_view word, const Meaning &meaning, const Number &number)
    {
        m_rest = number.rest;
        const auto total = number.isWhole ? totalAt(m_rest) : std::nullopt;
        PrintedValue value{std::string(word), number.value,
                           meaning,           number.isWhole && !m_rest.starts_with('%'),
                           bool(total),       m_gap == " " && m_previous != m_split ? m_previous : ""};
        value.average = meaning.isMeasure ? averageAt(m_rest) : std::nullopt;
        if (!std::isfinite(number.value)) {
            value.meaning.stepRank = 0;
            value.meaning.isBatch = false;
        }
        if (meaning.isMeasure && !meaning.isLoss && total && *total > 0) { // "Accuracy: 9842/10000"
            value.value /= *total;
            value.isWhole = false;
        }
        if (meaning.isMeasure && !value.qualifier.empty() &&
            m_vocabulary.meaningOf(value.qualifier).isMeasure)
            value.name = std::string(std::exchange(value.qualifier, {})) + ' ' + value.name; // "F1 score"
        m_hasMeasure = m_hasMeasure || meaning.isMeasure;
        return m_values.emplace_back(std::move(value));
    }

    /// "D loss: 1 G loss: 2" are two curves.
    void tellNamesakesApart()
    {
        std::vector<PrintedValue *> namesakes;
        for (PrintedValue &value : m_values) {
            if (!value.qualifier.empty() && std::ranges::count(m_values, value.name, &PrintedValue::name) > 1)
                namesakes.push_back(&value);
        }
        for (PrintedValue *value : namesakes)
            value->name.insert(value->name.rfind(' ') + 1, std::string(value->qualifier) + ' ');
    }

    std::string_view m_rest;
    Vocabulary &m_vocabulary;
    std::vector<PrintedValue> m_values;
    std::string_view m_gap;      ///< Before the current word.
    std::string_view m_previous; ///< Empty if that word had a value.
    std::string_view m_subject;  ///< A loss or score that was named without a value.
    std::string_view m_split;
    int m_splits = 0;
    bool m_isSplitLabel = false; ///< As in "(val)" or "split=val", which may also follow the values.
    bool m_hasMeasure = false;
    bool m_skipsNext = false;
    bool m_skipsAll = false;
};

} // namespace

Meaning Vocabulary::meaningOf(std::string_view word)
{
    if (const auto found = m_meanings.find(word); found != m_meanings.end())
        return found->second;
    if (word.size() > maxWordBytes)
        return {};
    if (constexpr std::size_t mostWords = 20'000; m_meanings.size() == mostWords)
        m_meanings.clear();
    const std::string lower = lowered(word);
    // The datasets library calls its progress bar "Map", and Python its exceptions "ValueError".
    const bool isFalseFriend = word == "Map" || (word.ends_with("Error") && word != "Error" &&
                                                 !containsAny(word, {"Mean", "Squared", "Absolute"}));
    const Meaning meaning{.stepRank = stepRank(word),
                          .isBatch = lower == "batch",
                          .isLoss = isLoss(word),
                          .isMeasure = !isFalseFriend && isLossOrScore(word),
                          .isBookkeeping = isBookkeeping(word),
                          .isSplit = namesSplit(lower),
                          .hasSplit = parseName(word).stem != word,
                          .isRecap = isOneOf(lower, {"best", "lowest", "highest"})};
    return m_meanings.emplace(word, meaning).first->second;
}

void PrintedValue::putUnder(std::string_view label)
{
    if (label.empty() || meaning.hasSplit || meaning.isBookkeeping || isCounter())
        return;
    split = label;
    name = std::string(label) + ' ' + name;
    meaning.hasSplit = true;
}

std::string withPlainGaps(std::string line)
{
    if (std::ranges::none_of(line, [](char c) { return (c & 0x80) != 0; }))
        return line;
    std::string plain;
    for (const char c : line) {
        plain += c;
        if (const WideGap gap = wideGapEnding(plain); gap.length > 0)
            plain.replace(plain.size() - gap.length, gap.length, 1, gap.plain);
    }
    return plain;
}

std::vector<PrintedValue> valuesIn(std::string_view line, Vocabulary &vocabulary)
{
    return LineParser(line, vocabulary).parse();
}

std::string_view splitAnnouncedBy(std::string_view line, Vocabulary &vocabulary)
{
    std::string_view split;
    // "Validating..." and progress bars say what is being done, not whose figures come next.
    if (containsAny(line, {"...", "%"}))
        return split;
    for (auto begin = std::ranges::find_if(line, isLetter); begin != line.end();) {
        const std::string_view word(begin, std::find_if_not(begin, line.end(), isNameCharacter));
        if (split.empty() && vocabulary.meaningOf(word).isSplit)
            split = word;
        else if (!isOneOf(lowered(word), {"results", "result", "metrics", "set", "phase", "scores", "epoch"}))
            return {};
        begin = std::find_if(word.end(), line.end(), isLetter);
    }
    return split;
}

std::string_view nameBefore(std::string_view text, std::size_t point)
{
    const std::size_t least = point - std::min(point, maxWordBytes);
    std::size_t end = point;
    while (end > least && (isDigit(text[end - 1]) || text[end - 1] == '-'))
        --end;
    while (end > least) {
        if (gapCharacters.find(text[end - 1]) != gapCharacters.npos)
            --end;
        else if (const WideGap gap = wideGapEnding(text.substr(0, end)); gap.length > 0)
            end -= gap.length;
        else
            break;
    }
    std::size_t begin = end;
    while (begin > least && (isNameCharacter(text[begin - 1]) || text[begin - 1] == '-'))
        --begin;
    while (begin < end && !isLetter(text[begin]))
        ++begin;
    return text.substr(begin, end - begin);
}

} // namespace sortie::metrics
