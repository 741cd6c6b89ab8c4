#pragma once

#include "targets/cloud/boot.h"
#include "widgets/card.h"
#include "workflows/tracking/tracker.h"

class QLabel;
class QPushButton;
class QToolButton;

namespace sortie::ui {

class Banner;
class StorageStrip;

/// One rented machine or kept disk: its state, jobs, time and spend, and what can be done with it.
class RentedCard : public Card {
    Q_OBJECT

public:
    RentedCard(const core::Tracker &tracker, const QString &name);

    void showMachine(const rental::Machine &machine);

signals:
    void consoleRequested();
    void launchRequested();

private:
    using Operation = Result<rental::Machine> (*)(jobs::Context &, const QString &, const core::Booting &);

    QLayout *makeButtons();
    void showButtons();
    [[nodiscard]] QString describeJobs() const;
    void release(rental::DesiredState desiredState);
    void confirmRelease(rental::DesiredState desiredState, const QString &warning);
    void runPaid(Operation operation, const QString &explanation, const QString &action);

    const core::Tracker &m_tracker;
    rental::Machine m_machine;
    QString m_phase;
    QLabel *m_place;
    QLabel *m_state;
    QLabel *m_jobs;
    QLabel *m_price;
    QLabel *m_spend;
    QPushButton *m_console;
    QPushButton *m_launch;
    QPushButton *m_fetch;
    QPushButton *m_start;
    QPushButton *m_stop;
    QPushButton *m_terminate;
    QToolButton *m_more;
    QWidget *m_buttons;
    StorageStrip *m_storage;
    Banner *m_problem;
    Banner *m_failure;
    Background m_working;
    Background m_asking;
};

} // namespace sortie::ui
