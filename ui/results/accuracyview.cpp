#include "results/accuracyview.h"

#include "models/batch.h"
#include "models/tasks/task.h"
#include "models/truthmapper.h"
#include "results/activitybar.h"
#include "support/localised.h"
#include "widgets/controls.h"
#include "widgets/emptystate.h"

#include <QPushButton>

namespace sortie::ui {

AccuracyView::AccuracyView(ModelSession *session)
    : m_session(session), m_state(new EmptyState("accuracy", {}, {})),
      m_progress(new ActivityBar("accuracyProgress")),
      m_measure(makePrimaryButton(tr("Measure Accuracy"), "measureAccuracy")), m_report(new AccuracyReport)
{
    m_state->setObjectName("accuracyState");
    m_state->addButton(m_progress);
    m_state->addButton(m_measure);
    addWidget(m_state);
    addWidget(m_report);
    connect(m_measure, &QPushButton::clicked, this, &AccuracyView::measure);
    connect(m_progress, &ActivityBar::clicked, this, [this] {
        stop();
        showState(tr("Accuracy was not measured"), tr("The measurement was cancelled."), true);
    });
    connect(m_report, &AccuracyReport::confidenceChosen, this, &AccuracyView::confidenceChosen);
    connect(session, &ModelSession::modelsChanged, this, &AccuracyView::invalidate);
    connect(session, &ModelSession::imagesChanged, this, &AccuracyView::invalidate);
}

void AccuracyView::showEvent(QShowEvent * /*event*/)
{
    if (m_isOutOfDate)
        measure();
}

void AccuracyView::invalidate()
{
    stop();
    m_isOutOfDate = true;
    if (isVisible())
        measure();
}

void AccuracyView::stop()
{
    if (!m_work.isRunning())
        return;
    m_work.cancel();
    m_session->hold(false);
}

void AccuracyView::showState(const QString &title, const QString &explanation, bool canMeasure)
{
    m_state->setText(title, explanation);
    m_measure->setVisible(canMeasure);
    m_progress->hide();
    setCurrentWidget(m_state);
}

void AccuracyView::measure()
{
    m_isOutOfDate = false;
    QList<OpenModel> open;
    for (int lane = 0; lane < laneCount && m_session->model(lane); ++lane)
        open.append(*m_session->model(lane));
    if (open.isEmpty())
        return showState(tr("No model is open"),
                         tr("Drop a checkpoint here to measure its precision, recall and mAP."), false);
    const models::Images images = m_session->images();
    const models::TruthMapper mapper(open[0].info);
    if (std::ranges::none_of(images, [&](const models::Image &image) { return mapper.hasTruth(image); })) {
        return showState(tr("Accuracy needs labelled images"), models::taskOf(open[0].info.task).labelsHint(),
                         false);
    }

    const qsizetype total = images.size() * open.size();
    const auto report = [this, total](qsizetype done) {
        m_progress->showProgress(tr("Scored"), done, total);
    };
    showState(tr("Measuring accuracy"),
              tr("The labelled images are run at the settings of the trainer's own validation."), false);
    report(0);
    const auto work = [open, images, report](std::stop_token stop,
                                             const Background::Post &post) -> Result<QList<ModelEvaluation>> {
        QList<ModelEvaluation> evaluations;
        for (const OpenModel &model : open) {
            const qsizetype before = evaluations.size() * images.size();
            const auto progress = [&](qsizetype done) { post([=] { report(before + done); }); };
            SORTIE_LET(evaluation, models::evaluateImages({model.request, {}, {}, progress, stop}, images));
            evaluations.append({model.name(), std::move(evaluation)});
        }
        return evaluations;
    };
    m_session->hold(true);
    m_work.runReporting(work,
                        [this](const Result<QList<ModelEvaluation>> &evaluations) { finish(evaluations); });
}

void AccuracyView::finish(const Result<QList<ModelEvaluation>> &evaluations)
{
    m_session->hold(false);
    if (!evaluations)
        return showState(tr("Accuracy could not be measured"), localised(evaluations.error()), true);
    m_report->setEvaluations(*evaluations);
    setCurrentWidget(m_report);
    QStringList warnings;
    for (const ModelEvaluation &each : *evaluations)
        warnings.append(each.evaluation.warnings);
    warnings.removeDuplicates();
    emit warned(warnings);
}

} // namespace sortie::ui
