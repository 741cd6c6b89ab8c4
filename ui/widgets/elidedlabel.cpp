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
    // One pixel of slack: the size hint rounds a fractional text width down.
    painter.drawText(contentsRect(), int(alignment()) | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideMiddle, contentsRect().width() + 1));
}

} // namespace sortie::ui
