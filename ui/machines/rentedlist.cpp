#include "machines/rentedlist.h"

#include "machines/rentedcard.h"
#include "targets/cloud/rentedmachines.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "workflows/tracking/storework.h"

#include <QBoxLayout>
#include <QLabel>

namespace sortie::ui {

/// Terminated ones are only a reminder, and must not push the user's own machines out of sight.
static constexpr int mostTerminated = 3;

RentedList::RentedList(const core::Tracker &tracker) : m_tracker(tracker), m_cardColumn(new QVBoxLayout)
{
    setObjectName("rentedMachines");
    setVBox(this, {makeLabel(tr("Rented"), theme::Text::Strong), m_cardColumn, Gap{theme::space::small},
                   makeLabel(tr("Your own"), theme::Text::Strong)});
    connect(&tracker, &core::Tracker::rentedMachinesChanged, this, &RentedList::showMachines);
    hide();
    QTimer::singleShot(0, this, &RentedList::showMachines); // Once it has its place in the page.
}

void RentedList::takeInventory(Banner *errors)
{
    if (m_scanning.isRunning())
        return;
    m_scanning.run(core::withStore(m_tracker.context(), core::scanMachines),
                   [errors](const QStringList &problems) {
                       if (!problems.isEmpty())
                           errors->showMessage(Banner::Severity::Warning, problems.join('\n'));
                   });
}

RentedCard *RentedList::cardFor(const QString &name)
{
    RentedCard *&card = m_cards[name];
    if (!card) {
        card = new RentedCard(m_tracker, name);
        connect(card, &RentedCard::consoleRequested, this, [this, name] { emit consoleRequested(name); });
        connect(card, &RentedCard::launchRequested, this, [this, name] { emit launchRequested(name); });
    }
    return card;
}

void RentedList::showMachines()
{
    QSet<const RentedCard *> shown;
    int terminated = 0;
    for (const rental::Machine &machine : m_tracker.rentedMachines()) {
        if (machine.isTerminated() && ++terminated > mostTerminated)
            break;
        RentedCard *card = cardFor(machine.name());
        if (const int place = int(shown.size()); m_cardColumn->indexOf(card) != place) {
            m_cardColumn->removeWidget(card);
            m_cardColumn->insertWidget(place, card);
        }
        card->showMachine(machine);
        shown.insert(card);
    }
    // Hidden rather than deleted: one may have a question open.
    for (RentedCard *card : std::as_const(m_cards))
        card->setVisible(shown.contains(card));
    if (isHidden() == shown.isEmpty())
        return;
    setVisible(!shown.isEmpty());
    emit presenceChanged();
}

} // namespace sortie::ui
