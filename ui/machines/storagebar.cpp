#include "machines/storagebar.h"

#include "theme/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <array>
#include <cmath>

namespace sortie::ui {

using protocol::Holding;
using protocol::HoldingKind;

QColor colorOf(HoldingKind kind)
{
    // Neighbours in the bar differ in hue, and Sortie's own files are grey.
    static constexpr std::array series{5, 8, 0, 6, 2, 3, 1, 4, 3, 7, 9};
    const QColor color = theme::seriesColor(series.at(std::size_t(kind)));
    return kind == HoldingKind::Images ? color.darker(160) : color;
}

StorageBar::StorageBar(int height)
{
    setFixedHeight(height);
}

void StorageBar::setParts(const core::HoldingList &parts)
{
    m_kinds = core::byKind(parts);
    update();
}

void StorageBar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    const double radius = std::min(height() / 2.0, theme::cornerRadius);
    outline.addRoundedRect(rect(), radius, radius);
    const auto total = double(core::totalOf(m_kinds).bytes);
    if (total == 0)
        return painter.fillPath(outline, theme::color(theme::Color::Border));

    // Even the smallest kind gets a sliver, so that the bar has each colour of its legend.
    const double gap = height() > theme::space::small ? 2 : 1;
    const double sliver = gap;
    const double shared = width() + gap - (gap + sliver) * double(m_kinds.size());
    double left = 0;
    for (const Holding &kind : m_kinds) {
        const double length = sliver + shared * double(kind.bytes) / total;
        QPainterPath piece;
        piece.addRect(std::round(left), -1, std::round(left + length) - std::round(left), height() + 2);
        painter.fillPath(m_kinds.size() == 1 ? outline : outline.intersected(piece), colorOf(kind.kind));
        left += length + gap;
    }
}

} // namespace sortie::ui
