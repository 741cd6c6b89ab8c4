#include "results/activitybar.h"

#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace sortie::ui {

ActivityBar::ActivityBar(const QString &objectName)
    : m_text(new ElidedLabel(theme::Text::Muted)), m_bar(new QProgressBar),
      m_button(makeButton({}, objectName + "Button"))
{
    setObjectName(objectName);
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(80, 6);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    setHBox(this, {m_text, m_bar, m_button}, theme::space::small);
    connect(m_button, &QPushButton::clicked, this, &ActivityBar::clicked);
    hide();
}

void ActivityBar::showProgress(const QString &text, qsizetype done, qsizetype total,
                               const QString &buttonText)
{
    m_text->setText(total > 0 ? tr("%1 %L2 of %L3").arg(text).arg(done).arg(total) : text);
    m_bar->setAccessibleName(text);
    m_bar->setRange(0, int(total));
    m_bar->setValue(int(done));
    m_button->setText(buttonText);
    show();
}

} // namespace sortie::ui
