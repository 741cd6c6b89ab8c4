#include "base/phrase.h"
#include "metrics/merit.h"
#include "metrics/readers/linereader.h"
#include "metrics/text.h"

#include <cmath>

namespace sortie::metrics {
namespace {

constexpr std::size_t maxLinesAboveHeader = 20;

/// Cells come without their padding and their outer quotes.
void splitCells(std::string_view line, char delimiter, std::vector<std::string_view> &cells)
{
    cells.clear();
    bool inQuotes = false;
    std::size_t begin = 0;
    for (std::size_t at = 0; at <= line.size() && cells.size() <= 2 * maxSeries; ++at) {
        if (at < line.size() && line[at] == '"')
            inQuotes = !inQuotes;
        if (at < line.size() && (inQuotes || line[at] != delimiter))
            continue;
        std::string_view cell = trimmed(line.substr(begin, at - begin));
        if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
            cell = trimmed(cell.substr(1, cell.size() - 2));
        cells.push_back(cell);
        begin = at + 1;
    }
}

std::string unescaped(std::string_view cell)
{
    std::string name;
    for (std::size_t at = 0; at < cell.size(); at += cell.substr(at).starts_with("\"\"") ? 2 : 1)
        name += cell[at];
    return name;
}

class CsvReader : public LineReader {
public:
    CsvReader(PointSink &sink, bool isCertain) : LineReader(sink), m_isCertain(isCertain) {}

private:
    struct Column {
        std::string name;
        bool isMeasure = false;
        bool hasNumbers = false;
    };

    void readLine(std::string_view line) override
    {
        if (trimmed(line).starts_with('#'))
            return;
        // Until a row has been read, what seemed the header may have been a title above it.
        if (m_rows == 0 && readHeader(line))
            return;
        if (m_columns.empty()) {
            if (lineNumber() > maxLinesAboveHeader)
                giveUp();
            return;
        }
        splitCells(line, m_delimiter, m_cells);
        if (std::ranges::all_of(m_cells, &std::string_view::empty))
            return;
        while (m_cells.size() > m_columns.size() && m_cells.back().empty())
            m_cells.pop_back();
        const auto step = stepOfRow();
        if (step && m_cells.size() >= m_namedColumns && m_cells.size() <= m_columns.size())
            readRow(*step);
        else if (step)
            warnOfLine(phrase("has %1 cells where the header has %2, and was skipped", m_cells.size(),
                              m_columns.size()));
        else if (!readHeader(line)) // A resumed run may write the header again.
            warnOfLine(phrase("has no number under \"%1\" and was skipped", m_columns[*m_stepColumn].name));
    }

    bool readHeader(std::string_view line)
    {
        std::vector<std::string_view> names;
        char delimiter = ',';
        for (const char candidate : {',', ';', '\t', '|'}) {
            splitCells(line, candidate, m_cells);
            if (m_cells.size() > names.size()) {
                names = m_cells;
                delimiter = candidate;
            }
        }
        const auto step = std::ranges::max_element(names, {}, stepRank);
        const bool hasStep = stepRank(*step) > 0;
        const bool hasMetric = (hasStep || m_isCertain) && std::ranges::any_of(names, isLossOrScore);
        const bool hasNumber = std::ranges::any_of(names, [](auto name) { return bool(parseNumber(name)); });
        const bool isPlausible =
            m_isCertain ? hasStep || (hasMetric && !hasNumber && !m_stepColumn) : hasStep && hasMetric;
        if (!isPlausible)
            return false;

        m_delimiter = delimiter;
        m_stepColumn = hasStep ? std::optional<std::size_t>(step - names.begin()) : std::nullopt;
        m_columns.clear();
        TextMap<int> uses;
        for (const std::string_view cell : names) {
            std::string name = unescaped(cell);
            if (const int use = ++uses[name]; use > 1 && !name.empty())
                name += " (" + std::to_string(use) + ")";
            if (!name.empty())
                m_namedColumns = m_columns.size() + 1;
            m_columns.push_back({name, isLossOrScore(name)});
        }
        return true;
    }

    [[nodiscard]] std::optional<double> stepOfRow() const
    {
        if (!m_stepColumn)
            return double(m_rows);
        const auto step = *m_stepColumn < m_cells.size() ? numberIn(m_cells[*m_stepColumn]) : std::nullopt;
        return step && std::isfinite(*step) ? step : std::nullopt;
    }

    [[nodiscard]] std::optional<double> numberIn(std::string_view cell) const
    {
        if (const auto number = parseNumber(cell))
            return number;
        // What a script gets when it writes a tensor without calling item().
        if (cell.starts_with("tensor("))
            return parseNumber(cell.substr(7, cell.find_first_of(",)") - 7));
        if (m_delimiter == ',')
            return std::nullopt;
        std::string withPoint(cell);
        std::ranges::replace(withPoint, ',', '.');
        return parseNumber(withPoint);
    }

    void readRow(double step)
    {
        ++m_rows;
        for (std::size_t i = 0; i < m_cells.size(); ++i) {
            Column &column = m_columns[i];
            const std::string_view cell = m_cells[i];
            if (i == m_stepColumn || column.name.empty() || isOneOf(cell, {"", "NA", "N/A", "None", "null"}))
                continue;
            if (const auto value = numberIn(cell)) {
                column.hasNumbers = true;
                sink().add(column.name, {step, *value});
            } else if (column.hasNumbers || column.isMeasure) {
                warnOfLine(phrase("has \"%1\" under \"%2\", which is not a plain number and was skipped",
                                  cell.substr(0, 40), column.name));
            }
        }
    }

    bool m_isCertain;
    char m_delimiter = ',';
    std::vector<Column> m_columns;
    std::size_t m_namedColumns = 0; ///< Leaves out empty ones at the end.
    std::optional<std::size_t> m_stepColumn;
    std::vector<std::string_view> m_cells;
    std::size_t m_rows = 0;
};

} // namespace

std::unique_ptr<Reader> makeCsvReader(PointSink &sink, bool isCertain)
{
    return std::make_unique<CsvReader>(sink, isCertain);
}

} // namespace sortie::metrics
