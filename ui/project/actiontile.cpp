#include "project/actiontile.h"

#include "theme/icons.h"
#include "theme/painting.h"

#include <QKeyEvent>
#include <QPainter>

namespace sortie::ui {

using theme::Color;

ActionTile::ActionTile(const QString &iconName, const QString &title, const QString &detail,
                       const QString &objectName)
    : m_title(title), m_detail(detail)
{
    setObjectName(objectName);
    setAccessibleName(title);
    setAccessibleDescription(detail);
    setIcon(theme::icon(iconName, Color::Accent));
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QSize ActionTile::sizeHint() const
{
    return {240, 2 * fontMetrics().height() + theme::space::page};
}

void ActionTile::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (underMouse() || hasFocus())
        theme::drawBox(&painter, rect(), theme::tint(Color::Accent, isDown() ? 0.14 : 0.07),
                       hasFocus() ? theme::color(Color::Accent) : Qt::transparent);
    const QRect inside =
        rect().adjusted(theme::space::small, theme::space::small, -theme::space::small, -theme::space::small);
    const QRect badge(inside.topLeft(), QSize(inside.height(), inside.height()));
    theme::drawBox(&painter, badge, theme::tint(Color::Accent), Qt::transparent, theme::cornerRadius + 2);
    icon().paint(&painter, badge.adjusted(10, 10, -10, -10));

    const QRect words = inside.adjusted(badge.width() + theme::space::medium, 2, 0, -2);
    const auto drawLine = [&](const QString &text, theme::Text role, Color color, Qt::Alignment alignment) {
        theme::setTextStyle(&painter, role, color);
        painter.drawText(words, int(alignment),
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, words.width()));
    };
    drawLine(m_title, theme::Text::Strong, Color::Text, Qt::AlignTop);
    drawLine(m_detail, theme::Text::Caption, Color::Muted, Qt::AlignBottom);
}

void ActionTile::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

} // namespace sortie::ui
