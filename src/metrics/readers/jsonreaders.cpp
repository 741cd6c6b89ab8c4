#include "base/phrase.h"
#include "metrics/merit.h"
#include "metrics/readers/linereader.h"
#include "metrics/readers/stepcounter.h"

#include <rapidjson/reader.h>

#include <cmath>

namespace sortie::metrics {
namespace {

using Row = std::vector<std::pair<std::string, double>>;
using RowSink = std::function<void(const Row &)>;

/// Turns JSON objects into rows of numbers; nested keys are joined with "/".
class RowParser : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RowParser> {
public:
    enum class Rows { Document, History };

    /// Rows are the document itself, or the members of its "log_history" or of a document that is an array.
    static bool parse(const std::string &json, Rows rows, const RowSink &sink)
    {
        // Python writes NaN and Infinity bare. Numbers come as text, since from_chars reads them exactly.
        constexpr unsigned flags = rapidjson::kParseNanAndInfFlag | rapidjson::kParseNumbersAsStringsFlag;
        RowParser parser(rows, sink);
        rapidjson::StringStream stream(json.c_str());
        return !rapidjson::Reader().Parse<flags>(stream, parser).IsError();
    }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): RapidJSON's handlers are not virtual.
    bool Key(const char *text, rapidjson::SizeType size, bool /*copy*/)
    {
        m_key.assign(text, std::min<std::size_t>(size, maxNameBytes));
        return true;
    }

    bool RawNumber(const char *text, rapidjson::SizeType size, bool /*copy*/)
    {
        const auto number = parseNumber({text, size});
        // A row keeps more than a run may have, so that the limit is noticed. Its step may come last.
        if (number && isIn(Place::Row) && m_row.size() < (stepRank(m_key) > 0 ? 3 : 2) * maxSeries)
            m_row.emplace_back(m_levels.back().prefix + m_key, *number);
        return true;
    }

    bool String(const char *text, rapidjson::SizeType size, bool copy)
    {
        const bool isNumber = isOneOf({text, size}, {"NaN", "nan", "Infinity", "-Infinity", "inf", "-inf"}) ||
                              stepRank(m_key) > 0 || (parseNumber({text, size}) && isLossOrScore(m_key));
        return !isNumber || RawNumber(text, size, copy);
    }

    bool StartObject()
    {
        if (isIn(Place::Row))
            return enter({Place::Row, (m_levels.back().prefix + m_key + "/").substr(0, maxNameBytes)});
        const bool startsRow = m_rows == Rows::Document ? m_levels.empty() : isIn(Place::History);
        return enter({startsRow ? Place::Row : Place::Other});
    }

    bool EndObject(rapidjson::SizeType /*members*/)
    {
        const bool wasInRow = isIn(Place::Row);
        m_levels.pop_back();
        if (wasInRow && !isIn(Place::Row)) {
            m_sink(m_row);
            m_row.clear();
        }
        return true;
    }

    bool StartArray()
    {
        const bool isHistory = m_levels.empty() || (m_levels.size() == 1 && m_key == "log_history");
        return enter({m_rows == Rows::History && isHistory ? Place::History : Place::Other});
    }

    bool EndArray(rapidjson::SizeType /*members*/)
    {
        m_levels.pop_back();
        return true;
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
    enum class Place { Other, History, Row };
    struct Level {
        Place place;
        std::string prefix;
    };

    RowParser(Rows rows, const RowSink &sink) : m_rows(rows), m_sink(sink) {}

    [[nodiscard]] bool isIn(Place place) const { return !m_levels.empty() && m_levels.back().place == place; }

    bool enter(Level level)
    {
        m_levels.push_back(std::move(level));
        return m_levels.size() <= 64; // The parser recurses.
    }

    Rows m_rows;
    const RowSink &m_sink;
    std::vector<Level> m_levels;
    std::string m_key;
    Row m_row;
};

/// Gives each row a step: its own, or else a count.
class RowWriter {
public:
    explicit RowWriter(PointSink &sink) : m_sink(sink) {}

    static Row::const_iterator stepOf(const Row &row)
    {
        const auto rank = [](const auto &cell) {
            return std::isfinite(cell.second) ? stepRank(cell.first) : 0;
        };
        const auto step = std::ranges::max_element(row, {}, rank);
        return step != row.end() && rank(*step) > 0 ? step : row.end();
    }

    void write(const Row &row)
    {
        const auto step = stepOf(row);
        const double at = step != row.end() ? step->second : m_counter.next(row, &Row::value_type::first);
        for (auto cell = row.begin(); cell != row.end(); ++cell) {
            if (cell != step)
                m_sink.add(cell->first, {at, cell->second});
        }
    }

private:
    PointSink &m_sink;
    StepCounter m_counter;
};

class JsonLinesReader : public LineReader {
public:
    JsonLinesReader(PointSink &sink, bool isCertain)
        : LineReader(sink), m_writer(sink), m_isCertain(isCertain)
    {
    }

private:
    void readLine(std::string_view line) override
    {
        std::optional<Row> row;
        const bool isJson = RowParser::parse(std::string(line), RowParser::Rows::Document,
                                             [&row](const Row &parsed) { row = parsed; });
        if (isJson && row && (m_isCertain || RowWriter::stepOf(*row) != row->end())) {
            m_isCertain = true;
            m_writer.write(*row);
        } else if (m_isCertain) {
            warnOfLine(phrase("is not a JSON object and was skipped"));
        } else if (lineNumber() > 20) {
            giveUp();
        }
    }

    RowWriter m_writer;
    bool m_isCertain;
};

class TrainerStateReader : public Reader {
public:
    explicit TrainerStateReader(PointSink &sink) : m_sink(sink) {}

    void feed(std::string_view bytes) override
    {
        if (m_gaveUp)
            return;
        if (m_json.size() + bytes.size() > 16 * maxRecordBytes) {
            m_sink.warn(phrase("it is larger than the limit of 256 MB and was skipped"));
            m_gaveUp = true;
            std::string().swap(m_json);
            return;
        }
        m_json += m_decoder.decode(bytes);
        const std::string_view json = trimmed(m_json);
        const bool mayBeWhole = json.ends_with('}') || json.ends_with(']');
        if (mayBeWhole && RowParser::parse(m_json, RowParser::Rows::History, [](const Row &) {}))
            writeRows();
    }

    void finish() override
    {
        if (trimmed(m_json).empty())
            return;
        m_sink.warn(phrase("it is cut off or damaged; the entries before that place were read"));
        writeRows();
    }

    [[nodiscard]] bool gaveUp() const override { return m_gaveUp; }

private:
    void writeRows()
    {
        RowWriter writer(m_sink);
        RowParser::parse(m_json, RowParser::Rows::History, [&writer](const Row &row) { writer.write(row); });
        std::string().swap(m_json);
    }

    PointSink &m_sink;
    TextDecoder m_decoder;
    std::string m_json;
    bool m_gaveUp = false;
};

} // namespace

std::unique_ptr<Reader> makeJsonLinesReader(PointSink &sink, bool isCertain)
{
    return std::make_unique<JsonLinesReader>(sink, isCertain);
}

std::unique_ptr<Reader> makeTrainerStateReader(PointSink &sink)
{
    return std::make_unique<TrainerStateReader>(sink);
}

} // namespace sortie::metrics
