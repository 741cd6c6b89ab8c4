#include "cells/cellpainter.h"

#include "theme/theme.h"

#include <QPainter>

#include <array>
#include <cmath>

namespace sortie::ui {

namespace {

QColor paletteColor(int index)
{
    // Each is readable on the theme's surface, which the usual pure yellow and blue are not.
    static constexpr std::array<QRgb, 16> light{0x1b1f27, 0xc92a3a, 0x1a7f45, 0x946200, 0x3b5bdb, 0x9c36b5,
                                                0x0b7f91, 0xaab1bd, 0x6f7887, 0xe03e4e, 0x249456, 0xad7a00,
                                                0x4c6ef5, 0xb44ccc, 0x1098ad, 0xf1f3f6};
    static constexpr std::array<QRgb, 16> dark{0x14161b, 0xff7a85, 0x4cc783, 0xf0b04a, 0x7c96ff, 0xd68cf0,
                                               0x4cc6d8, 0xd0d4db, 0x7d8696, 0xff9ba3, 0x76dba3, 0xf7cb7e,
                                               0xa0b3ff, 0xe4aef6, 0x80dae7, 0xffffff};
    if (index < 16)
        return {(theme::isDark() ? dark : light).at(index)};
    if (index >= 232)
        return QColor::fromHsv(0, 0, 8 + 10 * (index - 232));
    const auto level = [index](int unit) {
        const int step = (index - 16) / unit % 6;
        return step == 0 ? 0 : 55 + 40 * step;
    };
    return {level(36), level(6), level(1)};
}

QColor resolve(CellColor color, theme::Color fallback)
{
    if (color.kind == CellColor::Default)
        return theme::color(fallback);
    return color.kind == CellColor::Indexed ? paletteColor(color.red)
                                            : QColor(color.red, color.green, color.blue);
}

QColor backgroundOf(const CellStyle &style)
{
    return style.flags & CellStyle::Reverse ? resolve(style.foreground, theme::Color::Text)
                                            : resolve(style.background, theme::Color::Surface);
}

QColor foregroundOf(const CellStyle &style)
{
    QColor color = style.flags & CellStyle::Reverse ? resolve(style.background, theme::Color::Surface)
                                                    : resolve(style.foreground, theme::Color::Text);
    // Programs pick their colours for a black or a white screen, and cannot know which this is.
    const int behind = qGray(backgroundOf(style).rgb());
    if (std::abs(qGray(color.rgb()) - behind) < 76 && style.foreground != style.background)
        color = QColor::fromHsl(color.hslHue(), color.hslSaturation(),
                                behind < 64    ? 190
                                : behind < 128 ? 250
                                               : 70);
    if (style.flags & CellStyle::Faint)
        color.setAlphaF(0.62F);
    return color;
}

bool isPlain(const Cell &cell)
{
    return cell.character < 0x7f && cell.mark == 0;
}

/// Fonts leave seams between the blocks and rules that progress bars are made of.
QRectF solidShapeOf(char32_t character, const QRectF &cell)
{
    if (character >= U'█' && character <= U'▏')
        return {cell.topLeft(), QSizeF(cell.width() * (U'▏' + 1 - character) / 8, cell.height())};
    if (character != U'─' && character != U'━' && character != U'╸')
        return {};
    const double thickness = character == U'─' ? 1 : 3;
    return {cell.left(), std::floor(cell.center().y()) - (thickness - 1) / 2,
            cell.width() / (character == U'╸' ? 2 : 1), thickness};
}

} // namespace

CellPainter::CellPainter(int leading) : m_font(theme::font(theme::Text::Code))
{
    m_font.setKerning(false);
    m_font.setStyleStrategy(QFont::PreferNoShaping);
    const QFontMetricsF metrics(m_font);
    m_cell = {metrics.horizontalAdvance(QString(100, 'M')) / 100, std::ceil(metrics.height()) + leading};
    m_baseline = std::round(metrics.ascent() + leading / 2.0);
}

QRectF CellPainter::rectOf(QPointF origin, int from, int to) const
{
    const auto edge = [&](int column) { return std::round(origin.x() + column * m_cell.width()); };
    return {edge(from), origin.y(), edge(to) - edge(from), m_cell.height()};
}

void CellPainter::paintBackgrounds(QPainter &painter, const CellLine &line, QPointF origin, int from,
                                   int to) const
{
    for (int column = from; column < std::min(to, int(line.size())); ++column) {
        const CellStyle &style = line[column].style;
        if (style.background.kind != CellColor::Default || style.flags & CellStyle::Reverse)
            painter.fillRect(rectOf(origin, column, column + 1), backgroundOf(style));
    }
}

void CellPainter::setStyle(QPainter &painter, const CellStyle &style) const
{
    QFont font = m_font;
    if (style.flags != 0) {
        font.setBold(style.flags & CellStyle::Bold);
        font.setItalic(style.flags & CellStyle::Italic);
        font.setUnderline(style.flags & CellStyle::Underline);
        font.setStrikeOut(style.flags & CellStyle::Strike);
    }
    painter.setFont(font);
    painter.setPen(foregroundOf(style));
}

void CellPainter::paintText(QPainter &painter, const CellLine &line, QPointF origin, int from, int to) const
{
    to = std::min(to, int(line.size()));
    for (int column = from, end = 0; column < to; column = end) {
        const Cell &cell = line[column];
        if (column == from || cell.style != line[column - 1].style)
            setStyle(painter, cell.style);
        // Other characters may come from a font of another width, so each is put in its own cell.
        end = column + 1;
        while (isPlain(cell) && end < to && isPlain(line[end]) && line[end].style == cell.style)
            ++end;
        if (const QRectF shape = solidShapeOf(cell.character, rectOf(origin, column, end)); !shape.isEmpty())
            painter.fillRect(shape, painter.pen().color());
        else
            painter.drawText(origin + QPointF(column * m_cell.width(), m_baseline),
                             textOf(line, column, end));
    }
}

} // namespace sortie::ui
