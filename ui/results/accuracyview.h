#pragma once

#include "results/accuracyreport.h"
#include "results/modelsession.h"

#include <QStackedWidget>

namespace sortie::ui {

class ActivityBar;
class EmptyState;

/// Scores the open models on the labelled images, when it is shown and its figures are out of date.
class AccuracyView : public QStackedWidget {
    Q_OBJECT

public:
    explicit AccuracyView(ModelSession *session);

signals:
    void confidenceChosen(double confidence);
    void warned(const QStringList &warnings);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void invalidate();
    void measure();
    void stop();
    void showState(const QString &title, const QString &explanation, bool canMeasure);
    void finish(const Result<QList<ModelEvaluation>> &evaluations);

    ModelSession *m_session;
    EmptyState *m_state;
    ActivityBar *m_progress;
    QPushButton *m_measure;
    AccuracyReport *m_report;
    Background m_work;
    bool m_isOutOfDate = true;
};

} // namespace sortie::ui
