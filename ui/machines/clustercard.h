#pragma once

#include "targets/kubernetes/clusters.h"
#include "widgets/card.h"
#include "workflows/tracking/tracker.h"

class QLabel;
class QPushButton;

namespace sortie::ui {

class Banner;

/// One Kubernetes namespace: the cluster's nodes, what Sortie keeps there, and what can be done with it.
class ClusterCard : public Card {
    Q_OBJECT

public:
    ClusterCard(const core::Tracker &tracker, kubernetes::Target target);

    void setJobs(int running, int waiting);
    /// Asks the cluster, which may start the user's sign-in.
    void check();

signals:
    /// A namespace was added or forgotten.
    void listChanged();
    void launchRequested();
    void consoleRequested();

private:
    QLayout *makeButtons();
    QWidget *makeMoreButton();
    void showFacts();
    [[nodiscard]] QString storageText() const;
    void edit(bool isAnotherNamespace);
    void askAboutCleaning();
    void confirmCleaning(const QString &loss);
    void confirmForgetting();

    const core::Tracker &m_tracker;
    kubernetes::Target m_target;
    std::optional<core::ClusterState> m_state;
    int m_running = 0;
    int m_waiting = 0;
    QLabel *m_storage;
    QLabel *m_hardware;
    QLabel *m_activity;
    QPushButton *m_check;
    QPushButton *m_console;
    QWidget *m_holdings;
    Banner *m_banner;
    Background m_checking;
    Background m_cleaning;
    Background m_asking;
};

} // namespace sortie::ui
