#pragma once

#include "workflows/sweeps/ranking.h"
#include "workflows/tracking/tracker.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace sortie::ui {

class Banner;
class CurvesView;
class ElidedLabel;
class RankingTable;

/// One sweep: its state, the ranking of its trials, and the curves of the best or of those selected.
class SweepView : public QWidget {
    Q_OBJECT

public:
    explicit SweepView(core::Tracker &tracker, QWidget *parent = nullptr);

    /// Cheap to repeat. An empty id lets go of the curves.
    void showSweep(const QString &id);

signals:
    void jobRequested(const QString &id);
    void resultsRequested(const QString &id);

private:
    struct Report {
        core::Sweep sweep;
        core::Ranking ranking;
        QString bestJob; ///< Of the trials that have ended.
        bool bestHasWeights = false;
    };

    QLayout *makeHeader();
    QLayout *makeCriterionRow();
    void rank();
    void showReport(Report report);
    void showSummary();
    void showCriterion();
    void showCurves();
    void chooseCriterion(const core::Criterion &criterion);
    void confirmCancel();
    void confirmRemoval();
    void remove(const QString &id, bool evenIfUnreachable);

    core::Tracker &m_tracker;
    QString m_id;
    Report m_report;
    std::optional<core::Criterion> m_chosen; ///< Ahead of the store.
    std::shared_ptr<core::Ranker> m_ranker;
    QList<int> m_drawn; ///< Trials, in the order of their colours.
    bool m_isStale = false;
    ElidedLabel *m_name;
    ElidedLabel *m_facts;
    ElidedLabel *m_curvesNote;
    QPushButton *m_cancel;
    QPushButton *m_best;
    QAction *m_remove = nullptr;
    QComboBox *m_metric;
    QComboBox *m_goal;
    Banner *m_message;
    Banner *m_errors;
    RankingTable *m_table;
    CurvesView *m_curves;
    Background m_ranking;
    Background m_saving;
    std::map<QString, Background> m_acting; ///< Cancelling or deleting, by sweep.
};

} // namespace sortie::ui
