#include "widgets/taborder.h"

#include <QLayout>
#include <QScrollArea>
#include <QTabWidget>

namespace sortie::ui {
namespace {

void chain(QWidget *widget, QWidget *&previous);

void chain(const QLayout *layout, QWidget *&previous)
{
    for (int i = 0; layout && i < layout->count(); ++i) {
        if (QWidget *widget = layout->itemAt(i)->widget())
            chain(widget, previous);
        else
            chain(layout->itemAt(i)->layout(), previous);
    }
}

void chain(QWidget *widget, QWidget *&previous)
{
    if (!widget || widget->isWindow())
        return;
    const bool isControl = (widget->focusPolicy() & Qt::TabFocus) != 0 && !qobject_cast<QTabWidget *>(widget);
    if (isControl && previous)
        QWidget::setTabOrder(previous, widget);
    if (isControl)
        previous = widget;
    if (const auto *area = qobject_cast<QScrollArea *>(widget)) {
        chain(area->widget(), previous);
    } else if (widget->layout()) {
        chain(widget->layout(), previous);
    } else if (!isControl) {
        for (QWidget *child : widget->findChildren<QWidget *>(Qt::FindDirectChildrenOnly))
            chain(child, previous);
    }
}

} // namespace

void chainTabsByLayout(QWidget *top)
{
    QWidget *previous = nullptr;
    chain(top->layout(), previous);
}

} // namespace sortie::ui
