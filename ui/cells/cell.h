#pragma once

#include <QString>

#include <cstdint>
#include <vector>

/// Text on a grid of equal cells, which the log and the terminal share.
namespace sortie::ui {

/// The default colour, an entry of the 256-colour palette, or red, green and blue.
struct CellColor {
    enum Kind : std::uint8_t { Default, Indexed, Direct };
    Kind kind = Default;
    std::uint8_t red = 0; ///< Or the index.
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const CellColor &) const = default;
};

struct CellStyle {
    enum Flag : std::uint8_t { Bold = 1, Faint = 2, Italic = 4, Underline = 8, Reverse = 16, Strike = 32 };
    CellColor foreground;
    CellColor background;
    std::uint32_t flags = 0;

    bool operator==(const CellStyle &) const = default;
};

struct Cell {
    /// The character of the cell that holds the right half of a wide one.
    static constexpr char32_t rightHalf = 0xffffffff;

    char32_t character = ' ';
    char32_t mark = 0; ///< An accent or the like that combines with it.
    CellStyle style;
};

using CellLine = std::vector<Cell>;

/// Of the cells [from, to), without blanks at the end of the line.
QString textOf(const CellLine &line, std::size_t from = 0, std::size_t to = SIZE_MAX);

struct CellPosition {
    qint64 line = 0;
    int column = 0;

    auto operator<=>(const CellPosition &) const = default;
};

struct CellRange {
    CellPosition begin;
    CellPosition end;

    [[nodiscard]] bool isEmpty() const { return begin >= end; }
    /// The columns [first, second) that it covers in a line.
    [[nodiscard]] std::pair<int, int> columnsIn(qint64 line) const;
    /// What it covers of a line, with the line end if it goes on.
    [[nodiscard]] QString textIn(qint64 line, const CellLine &cells) const;
};

} // namespace sortie::ui
