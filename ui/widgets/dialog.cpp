#include "widgets/dialog.h"

#include "support/text.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/taborder.h"

#include <QEvent>
#include <QLabel>
#include <QPushButton>

namespace sortie::ui {

Dialog::Dialog(const QString &title, const QString &action, QWidget *parent)
    : QDialog(parent), m_column(makeVBox({}, theme::space::medium)),
      m_banner(makePinnedBanner("dialogBanner")), m_cancel(makeButton(Tr::tr("Cancel"), "dialogCancel")),
      m_action(makePrimaryButton(action, "dialogAccept"))
{
    setWindowTitle(title);
    setMinimumWidth(540);
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_action, &QPushButton::clicked, this, &QDialog::accept);

    QLayout *buttons = makeHBox({Stretch{}, m_cancel, m_action}, theme::space::small);
    setVBox(this, {makeParagraph(title, theme::Text::Heading), {m_column, 1}, m_banner, buttons},
            theme::space::medium,
            {theme::space::page, theme::space::large, theme::space::page, theme::space::large});
    m_action->setDefault(true);
}

void Dialog::showModally()
{
    setAttribute(Qt::WA_DeleteOnClose);
    if (!testAttribute(Qt::WA_Resized))
        resize(minimumWidth(), layout()->totalHeightForWidth(minimumWidth()));
    setModal(true);
    show();
}

bool Dialog::focusNextPrevChild(bool next)
{
    chainTabsByLayout(this); // Each time, since fields come and go.
    return QDialog::focusNextPrevChild(next);
}

bool Dialog::event(QEvent *event)
{
    const bool handled = QDialog::event(event);
    // Qt does not grow a window for text that wraps, and would clip a long message.
    if (event->type() == QEvent::LayoutRequest && layout()->totalMinimumHeightForWidth(width()) > height())
        resize(width(), layout()->totalMinimumHeightForWidth(width()));
    return handled;
}

bool askToConfirm(QWidget *parent, const QString &question, const QString &explanation, const QString &action,
                  const QString &refusal)
{
    Dialog dialog(question, action, parent);
    dialog.setObjectName("confirmDialog");
    dialog.actionButton()->setObjectName("confirmAccept");
    dialog.cancelButton()->setObjectName("confirmCancel");
    dialog.actionButton()->setDefault(false);
    if (!refusal.isEmpty())
        dialog.cancelButton()->setText(refusal);
    QLabel *details = makeParagraph(explanation, theme::Text::Body);
    details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    dialog.column()->addWidget(details);
    dialog.resize(dialog.minimumWidth(), dialog.layout()->totalHeightForWidth(dialog.minimumWidth()));
    return dialog.exec() == QDialog::Accepted;
}

} // namespace sortie::ui
