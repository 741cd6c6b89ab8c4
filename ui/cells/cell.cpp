#include "cells/cell.h"

#include <climits>

namespace sortie::ui {

QString textOf(const CellLine &line, std::size_t from, std::size_t to)
{
    std::size_t end = line.size();
    while (end > 0 && line[end - 1].character == ' ')
        --end;
    QString text;
    for (std::size_t column = from; column < std::min(to, end); ++column) {
        const Cell &cell = line[column];
        if (cell.character != Cell::rightHalf)
            text += QStringView(QChar::fromUcs4(cell.character));
        if (cell.mark != 0)
            text += QStringView(QChar::fromUcs4(cell.mark));
    }
    return text;
}

std::pair<int, int> CellRange::columnsIn(qint64 line) const
{
    if (line < begin.line || line > end.line)
        return {0, 0};
    return {line == begin.line ? begin.column : 0, line == end.line ? end.column : INT_MAX};
}

QString CellRange::textIn(qint64 line, const CellLine &cells) const
{
    const auto [from, to] = columnsIn(line);
    return textOf(cells, from, to) + (line < end.line ? "\n" : "");
}

} // namespace sortie::ui
