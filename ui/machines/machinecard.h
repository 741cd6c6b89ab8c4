#pragma once

#include "jobs/context.h"
#include "support/background.h"
#include "widgets/card.h"

class QLabel;
class QPushButton;

namespace sortie::ui {

class Banner;
class StorageStrip;

/// This computer or one host: what it has, what it is doing, and what can be done with it.
class MachineCard : public Card {
    Q_OBJECT

public:
    /// `host` has only a name for this computer.
    MachineCard(std::shared_ptr<jobs::Context> context, const store::Host &host);

    [[nodiscard]] QString target() const { return m_host.name; }
    void setFacts(const std::optional<protocol::MachineFacts> &facts);
    void setRunningJobs(qsizetype count);
    /// When a job last began or ended here, and so changed what Sortie holds.
    void setLastChange(double time);
    /// Asks the machine what it has now.
    void check(jobs::Asking asking);

signals:
    void launchRequested();
    void consoleRequested();
    void editRequested();
    void removeRequested();

private:
    QLayout *makeButtons();
    void showFacts();

    std::shared_ptr<jobs::Context> m_context;
    store::Host m_host;
    std::optional<protocol::MachineFacts> m_facts;
    qsizetype m_runningJobs = 0;
    QLabel *m_place;
    QLabel *m_hardware;
    QLabel *m_activity;
    QPushButton *m_check;
    StorageStrip *m_storage;
    Banner *m_banner;
    Background m_checking;
};

} // namespace sortie::ui
