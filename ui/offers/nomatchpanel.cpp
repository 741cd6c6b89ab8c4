#include "offers/nomatchpanel.h"

#include "widgets/boxes.h"
#include "widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace sortie::ui {

NoMatchPanel::NoMatchPanel(QWidget *parent)
    : QWidget(parent), m_explanation(makeLabel({}, theme::Text::Muted)), m_choices(new QGridLayout)
{
    setObjectName("noMatchPanel");
    m_choices->setAlignment(Qt::AlignCenter);
    m_choices->setHorizontalSpacing(theme::space::medium);
    QLabel *title = makeLabel(tr("No offers match"), theme::Text::Heading);
    addItems(new QVBoxLayout(this), {Stretch{},
                                     {title, 0, Qt::AlignCenter},
                                     {m_explanation, 0, Qt::AlignCenter},
                                     Gap{theme::space::small},
                                     m_choices,
                                     Stretch{}});
}

void NoMatchPanel::setRelaxations(const QList<offers::Relaxation> &relaxations)
{
    constexpr int mostChoices = 4;
    constexpr int widestButton = 480;
    while (const QLayoutItem *item = m_choices->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    m_explanation->setText(relaxations.isEmpty()
                               ? tr("The price list has nothing to offer.")
                               : tr("Asking for less would find some. The spec stays as it is."));
    for (int row = 0; row < std::min<qsizetype>(relaxations.size(), mostChoices); ++row) {
        const offers::Relaxation &relaxation = relaxations.at(row);
        QString action = fontMetrics().elidedText(relaxation.action, Qt::ElideRight, widestButton);
        QPushButton *button = makeButton(action.replace('&', "&&"), QString("relax%1").arg(row));
        connect(button, &QPushButton::clicked, this,
                [this, lifted = relaxation.lifted] { emit liftRequested(lifted); });
        m_choices->addWidget(button, row, 0);
        m_choices->addWidget(makeLabel(relaxation.outcome), row, 1);
    }
}

} // namespace sortie::ui
