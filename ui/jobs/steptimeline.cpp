#include "jobs/steptimeline.h"

#include "jobs/jobwording.h"
#include "support/localised.h"
#include "support/text.h"
#include "theme/icons.h"
#include "theme/painting.h"

#include <QPainter>

namespace sortie::ui {

using protocol::JobState;
using theme::Color;

static constexpr int markSize = 18;

StepTimeline::StepTimeline(QWidget *parent) : QWidget(parent)
{
    setAccessibleName(tr("Steps"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QSize StepTimeline::sizeHint() const
{
    return {400, 2 * fontMetrics().height() + 2};
}

void StepTimeline::showJob(const core::TrackedJob &job)
{
    using State = Stage::State;
    const protocol::JobStatus &status = job.status;
    const State stopped = status.state == JobState::Cancelled ? State::Stopped : State::Failed;
    const bool isQueued = status.startedAt == 0 && status.state == JobState::Queued;
    const bool uploaded = status.startedAt > 0 || isQueued;
    m_stages = {{tr("Upload"), uploaded ? tr("done") : activityOf(job),
                 uploaded           ? State::Done
                 : job.isFinished() ? stopped
                                    : State::Active}};
    if (isQueued)
        m_stages.append({tr("Queue"), localDuration(unixTime() - job.createdAt), State::Active});
    for (const protocol::StepStatus &step : status.steps) {
        Stage stage{stepName(step.name)};
        if (step.skipped) {
            stage = {stage.name, tr("reused"), State::Done};
        } else if (step.endedAt > 0) {
            stage = {stage.name, localDuration(step.endedAt - step.startedAt),
                     step.exitCode == 0 ? State::Done : stopped};
        } else if (step.startedAt > 0) {
            stage = {stage.name, localDuration(unixTime() - step.startedAt), State::Active};
        }
        m_stages.append(stage);
    }
    const bool fetching = job.transfer == core::TrackedJob::Transfer::Download;
    if (!job.isFinished() || status.outputCount > 0)
        m_stages.append({tr("Download"), job.isFinished() ? localBytes(status.outputBytes) : QString(),
                         fetching         ? State::Active
                         : job.hasOutputs ? State::Done
                                          : State::Waiting});

    QStringList spoken;
    for (const Stage &stage : std::as_const(m_stages))
        spoken.append(stage.name + ' ' + stage.note);
    setAccessibleDescription(spoken.join(", "));
    update();
}

void StepTimeline::drawMark(QPainter &painter, const QRectF &circle, Stage::State state)
{
    const double radius = circle.width() / 2;
    if (state == Stage::State::Waiting)
        return theme::drawBox(&painter, circle, Qt::transparent, theme::tint(Color::Muted, 0.6), radius);
    if (state == Stage::State::Active) {
        theme::drawBox(&painter, circle, theme::tint(Color::Accent, 0.25), Qt::transparent, radius);
        return theme::drawBox(&painter, circle.adjusted(4, 4, -4, -4), theme::color(Color::Accent),
                              Qt::transparent, radius - 4);
    }
    const bool done = state == Stage::State::Done;
    theme::drawBox(&painter, circle,
                   theme::color(done                            ? Color::Success
                                : state == Stage::State::Failed ? Color::Error
                                                                : Color::Muted),
                   Qt::transparent, radius);
    theme::icon(done ? "check" : "close", Color::Surface)
        .paint(&painter, circle.toRect().adjusted(3, 3, -3, -3));
}

void StepTimeline::paintEvent(QPaintEvent * /*event*/)
{
    constexpr int widest = 170;
    QPainter painter(this);
    const int line = fontMetrics().height();
    const int width = std::min(widest, this->width() / int(std::max<qsizetype>(1, m_stages.size())));
    for (qsizetype index = 0; index < m_stages.size(); ++index) {
        const Stage &stage = m_stages[index];
        const int left = int(index) * width;
        drawMark(painter, QRectF(left, 0, markSize, markSize), stage.state);
        const QRect text(left + markSize + theme::space::small - 2, 0, width - markSize - theme::space::small,
                         markSize);
        theme::setTextStyle(&painter,
                            stage.state == Stage::State::Active ? theme::Text::Strong : theme::Text::Body,
                            stage.state == Stage::State::Waiting ? Color::Muted : Color::Text);
        const QString name = painter.fontMetrics().elidedText(stage.name, Qt::ElideRight, text.width());
        painter.drawText(text, Qt::AlignVCenter, name);

        const int gapStart =
            text.left() + painter.fontMetrics().horizontalAdvance(name) + theme::space::small;
        if (const int gap = left + width - theme::space::small - gapStart;
            index + 1 < m_stages.size() && gap > 6)
            painter.fillRect(gapStart, markSize / 2, gap, 1, theme::color(Color::Border));
        theme::setTextStyle(&painter, theme::Text::Caption, Color::Muted);
        painter.drawText(text.translated(0, line), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(stage.note, Qt::ElideRight, text.width()));
    }
}

} // namespace sortie::ui
