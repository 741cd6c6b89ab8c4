#include "launch/costestimateview.h"

#include "offers/wording.h"
#include "widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

namespace sortie::ui {

using offers::formatPrice;

BillView::BillView()
    : Card(theme::space::medium), m_price(makeLabel({}, theme::Text::Title)),
      m_most(makeLabel({}, theme::Text::Title)), m_terms(makeParagraph()),
      m_graceQuestion(makeParagraph({}, theme::Text::Body)), m_grace(new QComboBox), m_key(new QCheckBox),
      m_noLimit(new QCheckBox(tr("Bill me until I stop the machine myself")))
{
    setObjectName("bill");
    m_grace->setObjectName("billGrace");
    m_grace->setAccessibleName(tr("If the outputs have not been fetched"));
    m_key->setObjectName("billKey");
    m_noLimit->setObjectName("billNoLimit");
    auto *figures = new QGridLayout;
    figures->setVerticalSpacing(0);
    figures->addWidget(makeLabel(tr("Per hour"), theme::Text::Caption), 0, 0);
    figures->addWidget(makeLabel(tr("The most it can cost"), theme::Text::Caption), 0, 1);
    figures->addWidget(m_price, 1, 0);
    figures->addWidget(m_most, 1, 1);
    column()->setSpacing(theme::space::small);
    column()->addLayout(figures);
    for (QWidget *widget :
         std::initializer_list<QWidget *>{m_terms, m_graceQuestion, m_grace, m_key, m_noLimit})
        column()->addWidget(widget);
    connect(m_grace, &QComboBox::currentIndexChanged, this, &BillView::changed);
    connect(m_key, &QCheckBox::toggled, this, &BillView::changed);
    connect(m_noLimit, &QCheckBox::toggled, this, &BillView::changed);
}

void BillView::showBill(const app::Bill &bill)
{
    m_bill = bill;
    m_price->setText(formatPrice(bill.hourlyPrice * bill.machines));
    m_most->setText(bill.mostCost ? formatPrice(bill.mostCost) : tr("No cap"));
    m_terms->setText(bill.terms.join(' '));
    m_graceQuestion->setText(tr(
        "No disk is kept here. Unless io.outputs names a bucket, outputs that are not fetched in time are lost:"));
    m_graceQuestion->setVisible(bill.needsGraceChoice);
    listGraceChoices();
    m_key->setText(tr("Put my %1 key on it, so that it can end its own bill").arg(bill.provider));
    m_key->setToolTip(tr("The key can do anything in that account. Root alone can read it there."));
    m_key->setChecked(false);
    m_key->setVisible(bill.needsKeyOnMachine);
    m_noLimit->setChecked(false);
    m_noLimit->setVisible(bill.hasNoLimit);
}

void BillView::listGraceChoices()
{
    m_grace->clear();
    m_grace->setPlaceholderText(tr("Choose how long it waits for you"));
    for (const int hours : {2, 12, 48})
        m_grace->addItem(
            tr("Wait up to %1 hours, for at most %2 more")
                .arg(QString::number(hours), formatPrice(hours * m_bill.highestPrice * m_bill.machines)),
            hours);
    m_grace->addItem(tr("Do not wait: I accept the loss"), 0);
    m_grace->setCurrentIndex(-1);
    m_grace->setVisible(m_bill.needsGraceChoice);
}

std::optional<app::Consent> BillView::consent() const
{
    if ((m_bill.needsKeyOnMachine && !m_key->isChecked()) || (m_bill.hasNoLimit && !m_noLimit->isChecked()) ||
        (m_bill.needsGraceChoice && m_grace->currentIndex() < 0))
        return std::nullopt;
    return app::Consent{m_bill.highestPrice, m_key->isChecked(), m_noLimit->isChecked(),
                        m_bill.needsGraceChoice ? std::optional(m_grace->currentData().toDouble())
                                                : std::nullopt};
}

} // namespace sortie::ui
