#include "widgets/boxes.h"

#include <QWidget>

namespace sortie::ui {

void BoxItem::addTo(QBoxLayout *box) const
{
    if (m_widget)
        box->addWidget(m_widget, m_size, m_alignment);
    else if (m_layout)
        box->addLayout(m_layout, m_size);
    else if (m_isGap)
        box->addSpacing(m_size);
    else
        box->addStretch(m_size);
}

void addItems(QBoxLayout *box, BoxItems items)
{
    for (const BoxItem &item : items)
        item.addTo(box);
}

template <typename Box>
static Box *makeBox(QWidget *widget, BoxItems items, int spacing, QMargins margins)
{
    auto *box = new Box(widget);
    box->setContentsMargins(margins);
    box->setSpacing(spacing);
    addItems(box, items);
    return box;
}

QHBoxLayout *makeHBox(BoxItems items, int spacing)
{
    return makeBox<QHBoxLayout>(nullptr, items, spacing, {});
}

QVBoxLayout *makeVBox(BoxItems items, int spacing)
{
    return makeBox<QVBoxLayout>(nullptr, items, spacing, {});
}

QHBoxLayout *setHBox(QWidget *widget, BoxItems items, int spacing, QMargins margins)
{
    return makeBox<QHBoxLayout>(widget, items, spacing, margins);
}

QVBoxLayout *setVBox(QWidget *widget, BoxItems items, int spacing, QMargins margins)
{
    return makeBox<QVBoxLayout>(widget, items, spacing, margins);
}

QWidget *makeWidget(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

} // namespace sortie::ui
