#pragma once

#include "deploy/tunnels.h"
#include "widgets/page.h"
#include "workflows/tracking/tracker.h"

class QStackedWidget;

namespace sortie::ui {

class DeploymentView;
class TonedTree;

class DeploymentsPage : public Page {
    Q_OBJECT

public:
    explicit DeploymentsPage(core::Tracker &tracker);

    void showDeployment(const QString &name);

signals:
    void consoleRequested(const QString &id);
    void machinesRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeEmptyState();
    void refresh();
    void showList();
    void showSelected();
    /// With an empty name, it is a new deployment.
    void deploy(const QString &name);
    void confirmRemoval(const QString &name);
    void remove(const QString &name, bool evenIfUnreachable);

    core::Tracker &m_tracker;
    Tunnels m_tunnels;
    QList<core::Deployment> m_deployments;
    QString m_selected;
    QStackedWidget *m_body;
    TonedTree *m_list;
    DeploymentView *m_view;
    QTimer m_refresh;
    Background m_removing;
};

} // namespace sortie::ui
