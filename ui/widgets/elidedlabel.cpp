#include "widgets/elidedlabel.h"

#include <QPainter>

namespace sortie::ui {

ElidedLabel::ElidedLabel(theme::Text role, QWidget *parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    theme::setTextRole(this, role);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    // Both ends of a path tell something; of a sentence, the start does.
    const Qt::TextElideMode mode =
        text().contains(" · ") || !text().contains('/') ? Qt::ElideRight : Qt::ElideMiddle;
    // One pixel of slack: the size hint rounds a fractional text width down.
    painter.drawText(contentsRect(), int(alignment()) | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), mode, contentsRect().width() + 1));
}

} // namespace sortie::ui
