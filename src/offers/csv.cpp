#include "offers/csv.h"

#include <QRegularExpression>

#include <array>
#include <charconv>
#include <cmath>

namespace sortie::offers::csv {

namespace {

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isSpace(text.front()) ? 1 : 2);
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isSpace(text.back()) ? 1 : 2);
    return text;
}

/// The place of the quote that closes the cell whose text starts at `from`.
std::size_t closingQuote(std::string_view line, std::size_t from)
{
    std::size_t quote = line.find('"', from);
    while (quote != std::string_view::npos && quote + 1 < line.size() && line[quote + 1] == '"')
        quote = line.find('"', quote + 2);
    return quote;
}

std::optional<double> plainNumber(std::string_view text)
{
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

} // namespace

std::optional<std::string_view> Lines::next()
{
    if (m_rest.empty())
        return std::nullopt;
    const std::size_t end = m_rest.find('\n');
    const std::string_view line = m_rest.substr(0, end);
    m_unterminated = end == std::string_view::npos;
    m_rest.remove_prefix(m_unterminated ? m_rest.size() : end + 1);
    ++m_number;
    return line;
}

bool split(std::string_view line, char separator, std::vector<std::string_view> &cells)
{
    cells.clear();
    for (std::size_t at = 0; at <= line.size(); ++at) {
        while (at < line.size() && line[at] == ' ')
            ++at;
        std::size_t begin = at;
        std::size_t end = std::string_view::npos;
        if (at < line.size() && line[at] == '"') {
            at = end = closingQuote(line, ++begin);
            if (end == std::string_view::npos)
                return false;
        }
        while (at < line.size() && line[at] != separator)
            ++at;
        cells.push_back(trimmed(line.substr(begin, std::min(end, at) - begin)));
    }
    return true;
}

bool isBlank(std::string_view cell)
{
    static constexpr std::array<std::string_view, 10> words{"-",   "NA",  "N/A",  "n/a",  "#N/A",
                                                            "nan", "NaN", "null", "NULL", "None"};
    return cell.empty() || (cell.size() <= 4 && std::ranges::find(words, cell) != words.end());
}

std::optional<double> toNumber(std::string_view cell, bool decimalComma)
{
    if (const auto value = plainNumber(cell))
        return value;
    if (cell.starts_with('$') || cell.starts_with('+'))
        cell = trimmed(cell.substr(1));
    // Groups of thousands count only before a decimal mark, which shows what they are: 1,152.0 or 1 152,0.
    static const QRegularExpression grouped(R"(^\d{1,3}([., \x{a0}\x{202f}'])\d{3}(?!\1)[.,]\d+$)");
    static const QRegularExpression ambiguous(R"(^[1-9]\d{0,2},\d{3}$)");
    QString text = QString::fromUtf8(cell.data(), qsizetype(cell.size()));
    if (const auto match = grouped.match(text); match.hasMatch())
        text.remove(match.captured(1));
    if (!decimalComma && ambiguous.match(text).hasMatch())
        return std::nullopt;
    return plainNumber(text.replace(',', '.').toStdString());
}

} // namespace sortie::offers::csv
