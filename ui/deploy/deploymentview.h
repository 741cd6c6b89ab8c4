#pragma once

#include "workflows/deploy/deployments.h"
#include "workflows/tracking/tracker.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTabWidget;
class QToolButton;

namespace sortie::ui {

class Banner;
class LogView;
class RequestTester;
class TonedTree;

/// One deployment: its state, address and cost, a request tester, its log and the versions it has had.
class DeploymentView : public QWidget {
    Q_OBJECT

public:
    explicit DeploymentView(core::Tracker &tracker);

    /// Call it again whenever that changes.
    void showDeployment(const core::Deployment &deployment, const QString &address);

signals:
    void deployRequested(const QString &name);
    void removalRequested(const QString &name);
    void consoleRequested(const QString &id);
    void machinesRequested();

private:
    QWidget *makeSummary();
    QWidget *makeTabs();
    void showSummary(const QString &address);
    void showMessage();
    bool showNewestVersionsUpdate();
    void showHistory();
    void showLogOf(const QString &id);
    void chooseTab();
    void confirmStop();

    core::Tracker &m_tracker;
    core::Deployment m_deployment;
    QLabel *m_name;
    QLabel *m_facts;
    QLabel *m_address;
    QLabel *m_reach;
    QLabel *m_cost;
    QPushButton *m_deploy;
    QPushButton *m_stop;
    QPushButton *m_remove;
    QToolButton *m_console = nullptr;
    Banner *m_banner;
    QTabWidget *m_tabs;
    RequestTester *m_tester;
    QComboBox *m_logChoice;
    LogView *m_log;
    TonedTree *m_history;
    bool m_userChoseTab = false;
};

} // namespace sortie::ui
