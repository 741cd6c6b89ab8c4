#pragma once

#include <optional>
#include <string_view>
#include <vector>

/// As much of CSV as price lists use: a record is one line, so a stray quote damages one row and no more.
namespace sortie::offers::csv {

class Lines {
public:
    explicit Lines(std::string_view text) : m_rest(text) {}

    /// Without its line end; absent after the last.
    std::optional<std::string_view> next();
    /// Of the line that next() gave, from 1.
    [[nodiscard]] int number() const { return m_number; }
    /// Whether that line ran into the end of the file, as the last line of a cut-off download does.
    [[nodiscard]] bool isUnterminated() const { return m_unterminated; }

private:
    std::string_view m_rest;
    int m_number = 0;
    bool m_unterminated = false;
};

/// Fills `cells` with trimmed views into the line, in which a doubled quote stays doubled. False where a
/// quote is left open.
bool split(std::string_view line, char separator, std::vector<std::string_view> &cells);

/// Whether the cell is empty, or one of the ways in which tools write "no value".
bool isBlank(std::string_view cell);

/// A finite number, with or without a dollar sign. `decimalComma` is for files that have no other use for
/// commas.
std::optional<double> toNumber(std::string_view cell, bool decimalComma);

} // namespace sortie::offers::csv
