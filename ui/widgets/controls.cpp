#include "widgets/controls.h"

#include "support/text.h"
#include "theme/icons.h"

#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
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

bool askToConfirm(QWidget *parent, const QString &question, const QString &explanation, const QString &action)
{
    QDialog dialog(parent);
    dialog.setObjectName("confirmDialog");
    dialog.setWindowTitle(question);
    dialog.setMinimumWidth(520);

    QLabel *details = makeParagraph(explanation, theme::Text::Body);
    details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton *cancel = makeButton(Tr::tr("Cancel"), "confirmCancel");
    QPushButton *accept = makePrimaryButton(action, "confirmAccept");
    cancel->setDefault(true);
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, &dialog, &QDialog::accept);

    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(accept);
    auto *layout = new QVBoxLayout(&dialog);
    layout->setContentsMargins(theme::space::page, theme::space::page, theme::space::page,
                               theme::space::large);
    layout->setSpacing(theme::space::medium);
    layout->addWidget(makeParagraph(question, theme::Text::Heading));
    layout->addWidget(details);
    layout->addLayout(buttons);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace sortie::ui
