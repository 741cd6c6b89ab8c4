#include "widgets/controls.h"

#include "theme/icons.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>
#include <QTreeView>

#include <memory>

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

void setNote(QLabel *note, const QString &text, bool isFault)
{
    note->setText(text);
    QPalette colors;
    if (isFault)
        colors.setColor(note->foregroundRole(), theme::color(theme::Color::Error));
    note->setPalette(colors);
}

void setNames(QWidget *control, const QString &objectName, const QString &accessibleName)
{
    control->setObjectName(objectName);
    control->setAccessibleName(accessibleName);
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
    setNames(button, objectName, description);
    button->setIcon(theme::icon(iconName, theme::Color::Muted));
    button->setAutoRaise(true);
    button->setToolTip(description);
    return button;
}

QPlainTextEdit *makeCodeEditor(const QString &objectName, const QString &accessibleName)
{
    auto *editor = new QPlainTextEdit;
    setNames(editor, objectName, accessibleName);
    editor->setFont(theme::font(theme::Text::Code));
    editor->setFrameShape(QFrame::NoFrame);
    return editor;
}

QFormLayout *setFormLayout(QWidget *widget)
{
    auto *form = new QFormLayout(widget);
    form->setContentsMargins({});
    form->setHorizontalSpacing(theme::space::medium);
    form->setVerticalSpacing(theme::space::small);
    form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    return form;
}

void discardWidgets(QLayout *layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget *widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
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
