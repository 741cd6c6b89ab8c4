#include "widgets/card.h"

#include "theme/painting.h"

#include <QBoxLayout>
#include <QPainter>

namespace sortie::ui {

Card::Card(int padding, QWidget *parent) : QWidget(parent), m_column(new QVBoxLayout(this))
{
    m_column->setContentsMargins(padding, padding, padding, padding);
    m_column->setSpacing(theme::space::small);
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
