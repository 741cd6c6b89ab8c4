#include "widgets/emptystate.h"

#include "theme/icons.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/iconlabel.h"

#include <QBoxLayout>
#include <QLabel>

namespace sortie::ui {

EmptyState::EmptyState(const QString &iconName, const QString &title, const QString &explanation,
                       QWidget *parent)
    : QWidget(parent), m_title(makeLabel(title, theme::Text::Heading)),
      m_explanation(makeParagraph(explanation)), m_buttons(new QHBoxLayout)
{
    m_title->setAlignment(Qt::AlignCenter);
    m_explanation->setAlignment(Qt::AlignCenter);
    m_explanation->setMaximumWidth(460);
    m_buttons->setAlignment(Qt::AlignCenter);

    // Stretches, not an alignment flag, centre the text: an aligned label would not grow in height as it
    // wraps.
    QLayout *centred = makeHBox({Stretch{}, {m_explanation, 100}, Stretch{}});
    auto *icon = new IconLabel(theme::icon(iconName, theme::Color::Muted), 40);
    addItems(new QVBoxLayout(this), {Stretch{4},
                                     {icon, 0, Qt::AlignCenter},
                                     m_title,
                                     centred,
                                     Gap{theme::space::small},
                                     m_buttons,
                                     Stretch{5}});
}

void EmptyState::setText(const QString &title, const QString &explanation)
{
    m_title->setText(title);
    m_explanation->setText(explanation);
}

void EmptyState::addButton(QWidget *button)
{
    m_buttons->addWidget(button);
}

} // namespace sortie::ui
