#include "widgets/controls.h"

#include "support/text.h"
#include "theme/icons.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QTreeView>

namespace sortie::ui {

QLabel *makeLabel(const QString &text, theme::Text role)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    theme::setTextRole(label, role);
    return label;
}

QLabel *makeParagraph(const QString &text, theme::Text role)
{
    QLabel *label = makeLabel(text, role);
    label->setWordWrap(true);
    return label;
}

QPushButton *makeButton(const QString &text, const QString &objectName, const QString &iconName)
{
    auto *button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    if (!iconName.isEmpty())
        button->setIcon(theme::icon(iconName));
    return button;
}

QPushButton *makePrimaryButton(const QString &text, const QString &objectName, const QString &iconName)
{
    QPushButton *button = makeButton(text, objectName);
    theme::makePrimary(button);
    if (!iconName.isEmpty())
        button->setIcon(theme::icon(iconName, theme::Color::OnAccent));
    return button;
}

QToolButton *makeIconButton(const QString &iconName, const QString &description, const QString &objectName)
{
    auto *button = new QToolButton;
    button->setObjectName(objectName);
    button->setIcon(theme::icon(iconName, theme::Color::Muted));
    button->setAutoRaise(true);
    button->setToolTip(description);
    button->setAccessibleName(description);
    return button;
}

void popUpOnClick(QAbstractButton *button, QMenu *menu)
{
    QObject::connect(button, &QAbstractButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
}

void styleAsTable(QTreeView *view)
{
    view->setFrameShape(QFrame::NoFrame);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->header()->setHighlightSections(false);
    view->header()->setSectionsMovable(false);
}

QString plainToolTip(const QString &text)
{
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace sortie::ui
