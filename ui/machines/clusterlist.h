#pragma once

#include "targets/kubernetes/clusters.h"
#include "workflows/tracking/tracker.h"

#include <QWidget>

class QVBoxLayout;

namespace sortie::ui {

class Banner;
class ClusterCard;

/// The kubeconfig's contexts, and the namespaces that were used. It takes no room while there are none.
class ClusterList : public QWidget {
    Q_OBJECT

public:
    explicit ClusterList(core::Tracker &tracker);

    /// Reads the kubeconfig again, and checks the clusters that the user works with.
    void reload();

signals:
    void changed();
    void launchRequested(const QString &target);
    void consoleRequested(const QString &target);

private:
    void showClusters(const Result<QList<core::Cluster>> &clusters);
    ClusterCard *cardFor(const kubernetes::Target &target);
    void countJobs();

    core::Tracker &m_tracker;
    QVBoxLayout *m_column;
    Banner *m_banner;
    QMap<QString, ClusterCard *> m_cards;
    Background m_finding;
};

} // namespace sortie::ui
