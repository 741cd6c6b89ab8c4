#pragma once

#include "workflows/sweeps/ranking.h"
#include "workflows/tracking/tracker.h"

#include <QTreeView>

namespace sortie::ui {

/// A sweep's trials, best first, with the colours of their curves. Trials are given by their index in the
/// sweep.
class RankingTable : public QTreeView {
    Q_OBJECT

public:
    explicit RankingTable(QWidget *parent = nullptr);

    /// The selection stays with its trials as they change places.
    void showRanking(const core::Sweep &sweep, const core::Ranking &ranking, const core::Tracker &tracker);
    /// In the order of the curves' colours.
    void setDrawnTrials(const QList<int> &trials);
    [[nodiscard]] QList<int> selectedTrials() const;

signals:
    void selectedTrialsChanged();
    void trialActivated(int trial);

private:
    class Model;

    void fitColumns();

    Model *m_model;
    bool m_isUpdating = false;
};

} // namespace sortie::ui
