#include "widgets/iconlabel.h"

#include <QPainter>

namespace sortie::ui {

IconLabel::IconLabel(QIcon icon, int size, QWidget *parent) : QWidget(parent), m_icon(std::move(icon))
{
    setFixedSize(size, size);
}

void IconLabel::setIcon(const QIcon &icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace sortie::ui
