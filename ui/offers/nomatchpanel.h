#pragma once

#include "offers/relax.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace sortie::ui {

/// Says that nothing matches, and offers each way to relax the filter with what it would give.
class NoMatchPanel : public QWidget {
    Q_OBJECT

public:
    explicit NoMatchPanel(QWidget *parent = nullptr);

    void setRelaxations(const QList<offers::Relaxation> &relaxations);

signals:
    void liftRequested(const QList<sortie::offers::Constraint> &constraints);

private:
    QLabel *m_explanation;
    QGridLayout *m_choices;
};

} // namespace sortie::ui
