#include "machines/cardgrid.h"

#include "theme/icons.h"
#include "widgets/iconlabel.h"

#include <QGridLayout>
#include <QLabel>

namespace sortie::ui {

QLayout *makeCardGrid(const QString &iconName, const QList<QLabel *> &labels, const QList<int> &stretches,
                      QLayout *buttons)
{
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(theme::space::large);
    grid->setVerticalSpacing(2);
    grid->addWidget(new IconLabel(theme::icon(iconName, theme::Color::Accent), 28), 0, 0, 2, 1);
    for (int place = 0; place < labels.size(); ++place) {
        // So that the cards' columns line up.
        labels[place]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(labels[place], place % 2, 1 + place / 2);
        grid->setColumnStretch(1 + place / 2, stretches[place / 2]);
    }
    if (buttons)
        grid->addLayout(buttons, 0, grid->columnCount(), 2, 1);
    return grid;
}

} // namespace sortie::ui
