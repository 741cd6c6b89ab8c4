#pragma once

#include "app/renting/consent.h"
#include "widgets/card.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace sortie::ui {

/// What renting costs, and the questions that must be answered first.
class BillView : public Card {
    Q_OBJECT

public:
    BillView();

    /// Answers that were given for another bill do not carry over.
    void showBill(const app::Bill &bill);
    /// Absent while a question is open.
    [[nodiscard]] std::optional<app::Consent> consent() const;

signals:
    void changed();

private:
    void listGraceChoices();

    app::Bill m_bill;
    QLabel *m_price;
    QLabel *m_most;
    QLabel *m_terms;
    QLabel *m_graceQuestion;
    QComboBox *m_grace;
    QCheckBox *m_key;
    QCheckBox *m_noLimit;
};

} // namespace sortie::ui
