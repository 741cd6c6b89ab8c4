#include "offers/pricerows.h"

#include "offers/csv.h"
#include "offers/gpus.h"
#include "support/text.h"

#include <array>

namespace sortie::offers {

namespace {

enum Column {
    InstanceType,
    Price,
    Region,
    GpuName,
    GpuCount,
    Vcpus,
    Memory,
    GpuInfo,
    Spot,
    Zone,
    ColumnCount
};
constexpr std::array<std::string_view, ColumnCount> columnNames{
    "InstanceType", "Price",     "Region",  "AcceleratorName", "AcceleratorCount",
    "vCPUs",        "MemoryGiB", "GpuInfo", "SpotPrice",       "AvailabilityZone"};
constexpr std::array requiredColumns{InstanceType, Price, Region};

constexpr std::size_t absent = std::string_view::npos;
/// No machine has a figure this large; one that claims to would wreck every scale that it is drawn on.
constexpr double largestFigure = 1e7;
constexpr double smallestFigure = 1e-6;

using Cells = std::vector<std::string_view>;

struct Layout {
    char separator = ',';
    std::size_t width = 0;
    std::array<std::size_t, ColumnCount> places{};
};

Layout layoutOf(std::string_view header, char separator)
{
    Cells cells;
    csv::split(header, separator, cells);
    Layout layout{separator, cells.size()};
    layout.places.fill(absent);
    for (std::size_t place = cells.size(); place-- > 0;) {
        const QString key = gpuKey(toQt(cells[place].substr(0, 40)));
        for (std::size_t column = 0; column < ColumnCount; ++column) {
            if (key.compare(toQt(columnNames[column]), Qt::CaseInsensitive) == 0)
                layout.places[column] = place;
        }
    }
    return layout;
}

/// Passes over the title lines that a spreadsheet may have put above the header.
Result<Layout> findHeader(csv::Lines &lines)
{
    constexpr int lastHeaderLine = 20;
    constexpr std::size_t longestHeader = 4096;
    QString missing;
    for (auto line = lines.next(); line && lines.number() <= lastHeaderLine; line = lines.next()) {
        for (const char separator : {',', ';', '\t', '|'}) {
            const Layout layout = layoutOf(line->substr(0, longestHeader), separator);
            QStringList lacking;
            for (const Column column : requiredColumns) {
                if (layout.places[column] == absent)
                    lacking.append(toQt(columnNames[column]));
            }
            if (lacking.isEmpty())
                return layout;
            if (lacking.size() == 1)
                missing = lacking.first();
        }
    }
    return makeError(ErrorCode::BadInput,
                     missing.isEmpty()
                         ? Tr::tr("It is not a price list: no header names InstanceType, Price and Region.")
                         : Tr::tr("Its header has no %1 column.").arg(missing));
}

class RowReader {
public:
    RowReader(const Layout &layout, bool sellsGpusApart) : m_layout(layout), m_sellsGpusApart(sellsGpusApart)
    {
    }

    /// Fills `row`, and returns what is wrong with it, if anything.
    QString read(const Cells &cells, bool mayBeCutOff, PriceRow &row)
    {
        m_cells = &cells;
        m_damage.clear();
        if (!fitsHeader(mayBeCutOff))
            return Tr::tr("%1 fields where the header has %2").arg(cells.size()).arg(m_layout.width);
        row = {.instanceType = text(InstanceType),
               .gpu = text(GpuName),
               .gpuInfo = text(GpuInfo),
               .region = cell(Region),
               .zone = text(Zone),
               .gpuCount = number(GpuCount).value_or(0),
               .vcpus = number(Vcpus).value_or(0),
               .memoryGb = number(Memory).value_or(0),
               .onDemand = number(Price),
               .spot = number(Spot)};
        if (!m_damage.isEmpty())
            return m_damage;
        if (row.instanceType.empty() && (row.gpu.empty() || !m_sellsGpusApart))
            return Tr::tr("no instance type");
        if (row.region.empty() || isDigits(row.region))
            return Tr::tr("no region");
        if (!row.gpu.empty() && row.gpuCount == 0)
            return Tr::tr("a GPU without a count");
        if (row.gpu.empty())
            row.gpuCount = 0; // Azure counts its FPGAs there.
        return {};
    }

    [[nodiscard]] bool repeatsHeader(const Cells &cells) const
    {
        const std::size_t place = m_layout.places[InstanceType];
        return place < cells.size() && cells[place] == columnNames[InstanceType];
    }

private:
    static bool isDigits(std::string_view text) { return text.find_first_not_of("0123456789.") == absent; }

    /// A field too many or too few may have moved a price into another column, so only the harmless cases
    /// pass: empty fields at the end, and Azure's unquoted "V1,V2" in a last column that is not read.
    [[nodiscard]] bool fitsHeader(bool mayBeCutOff) const
    {
        const Cells &cells = *m_cells;
        if (cells.size() < m_layout.width) {
            return !mayBeCutOff && std::ranges::all_of(requiredColumns, [&](Column column) {
                return m_layout.places[column] < cells.size();
            });
        }
        return std::all_of(
            cells.begin() + std::ptrdiff_t(m_layout.width), cells.end(), [&](std::string_view extra) {
                const bool isGeneration = extra.size() == 2 && extra.front() == 'V';
                return extra.empty() || (isGeneration && cells[m_layout.width - 1].starts_with('V'));
            });
    }

    [[nodiscard]] std::string_view cell(Column column) const
    {
        const std::size_t place = m_layout.places[column];
        return place < m_cells->size() ? (*m_cells)[place] : std::string_view();
    }

    [[nodiscard]] std::string_view text(Column column) const
    {
        const std::string_view value = cell(column);
        return csv::isBlank(value) ? std::string_view() : value;
    }

    /// Absent for 0 too, which is how the lists say "unknown".
    std::optional<double> number(Column column)
    {
        const std::string_view written = text(column);
        if (written.empty())
            return std::nullopt;
        const std::optional<double> value = csv::toNumber(written, m_layout.separator == ';');
        if (value && *value >= smallestFigure && *value <= largestFigure)
            return value;
        if (value != 0.0 && m_damage.isEmpty())
            m_damage = Tr::tr("%1 is \"%2\"").arg(toQt(columnNames[column]), toQt(written.substr(0, 30)));
        return std::nullopt;
    }

    Layout m_layout;
    bool m_sellsGpusApart;
    const Cells *m_cells = nullptr;
    QString m_damage;
};

} // namespace

Result<RowCounts> readPriceRows(std::string_view text, bool sellsGpusApart,
                                const std::function<void(const PriceRow &)> &take)
{
    constexpr std::size_t longestLine = 65536;
    csv::Lines lines(text);
    SORTIE_LET(layout, findHeader(lines));
    RowReader reader(layout, sellsGpusApart);
    RowCounts counts;
    Cells cells;
    PriceRow row;
    while (const auto line = lines.next()) {
        QString damage;
        if (line->size() > longestLine)
            damage = Tr::tr("longer than 64 KB");
        else if (!csv::split(*line, layout.separator, cells))
            damage = Tr::tr("a quote is not closed");
        else if (std::ranges::all_of(cells, &std::string_view::empty) || reader.repeatsHeader(cells))
            continue;
        else
            damage = reader.read(cells, lines.isUnterminated(), row);

        ++counts.total;
        if (!damage.isEmpty()) {
            if (counts.damaged++ == 0)
                counts.firstDamage = Tr::tr("line %1: %2").arg(lines.number()).arg(damage);
        } else if (!row.onDemand && !row.spot) {
            ++counts.unpriced;
        } else {
            take(row);
        }
    }
    return counts;
}

} // namespace sortie::offers
