#pragma once

#include "workflows/tracking/tracker.h"

#include <QWidget>

class QVBoxLayout;

namespace sortie::ui {

class Banner;
class RentedCard;

/// The rented machines, above the user's own. It takes no room while there are none.
class RentedList : public QWidget {
    Q_OBJECT

public:
    explicit RentedList(const core::Tracker &tracker);

    /// Asks the providers, which also finds machines that were lost track of. A failure is shown in `errors`.
    void takeInventory(Banner *errors);

signals:
    /// It came into sight, or left.
    void presenceChanged();
    void consoleRequested(const QString &name);
    void launchRequested(const QString &name);

private:
    void showMachines();
    RentedCard *cardFor(const QString &name);

    const core::Tracker &m_tracker;
    QVBoxLayout *m_cardColumn;
    QMap<QString, RentedCard *> m_cards;
    Background m_scanning;
};

} // namespace sortie::ui
