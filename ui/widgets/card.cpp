#include "widgets/card.h"

#include "theme/painting.h"
#include "widgets/boxes.h"

#include <QPainter>

namespace sortie::ui {

Card::Card(int padding, QWidget *parent)
    : QWidget(parent), m_column(setVBox(this, {}, theme::space::small, {padding, padding, padding, padding}))
{
}

Card *Card::around(QWidget *content)
{
    auto *card = new Card(theme::space::tiny);
    card->column()->addWidget(content);
    return card;
}

void Card::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    theme::drawBox(&painter, rect(), theme::color(theme::Color::Surface), theme::color(theme::Color::Border),
                   theme::cornerRadius + 2);
}

} // namespace sortie::ui
