#include "project/form/rows.h"

#include "project/form/field.h"
#include "support/text.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace sortie::ui {
namespace {

void chainTabs(QLayout *layout, QWidget *&previous)
{
    for (int i = 0; layout && i < layout->count(); ++i) {
        QWidget *widget = layout->itemAt(i)->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus) != 0)
            QWidget::setTabOrder(std::exchange(previous, widget), widget);
        else
            chainTabs(widget ? widget->layout() : layout->itemAt(i)->layout(), previous);
    }
}

} // namespace

Rows::Rows(const QString &addText, QWidget *owner)
    : m_column(setVBox(this, {}, theme::space::tiny)), m_add(makeButton(addText, {}, "plus")),
      m_tooLong(makeParagraph(Tr::tr("This list is too long for the form. Edit it in the YAML.")))
{
    m_add->setFlat(true);
    addItems(m_column, {{m_add, 0, Qt::AlignLeft}, m_tooLong});
    m_tooLong->hide();
    setVBox(owner, {this}, theme::space::tiny);
}

void Rows::insert(qsizetype index, QWidget *row)
{
    m_column->insertWidget(int(index), row);
    row->show();
    orderTabsByLayout(this);
}

void Rows::remove(QWidget *row)
{
    m_column->removeWidget(row);
    for (QWidget *child : row->findChildren<QWidget *>())
        child->setObjectName({});
    row->hide();
    row->deleteLater();
}

qsizetype Rows::fit(qsizetype count)
{
    m_tooLong->setVisible(count > mostFormRows);
    m_add->setVisible(count <= mostFormRows);
    return count > mostFormRows ? 0 : count;
}

void orderTabsByLayout(QWidget *inside)
{
    for (QWidget *above = inside; above; above = above->parentWidget()) {
        if (const auto *area = qobject_cast<QScrollArea *>(above))
            return chainTabs(area->widget()->layout(), above);
    }
}

} // namespace sortie::ui
