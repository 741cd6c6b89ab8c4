#include "jobs/jobdelegate.h"

#include "jobs/jobmodel.h"
#include "jobs/jobwording.h"
#include "jobs/sweepwording.h"
#include "support/text.h"
#include "theme/icons.h"
#include "theme/painting.h"
#include "workflows/sweeps/control.h"

#include <QMouseEvent>
#include <QPainter>

namespace sortie::ui {

using theme::Color;
using theme::Text;
namespace space = theme::space;

namespace {

struct Words {
    QString text;
    Text role;
    Color color;
};

/// The right side keeps its length, and the left gives way.
void drawLine(QPainter *painter, QRect line, const Words &left, const Words &right)
{
    theme::setTextStyle(painter, right.role, right.color);
    painter->drawText(line, Qt::AlignRight | Qt::AlignVCenter, right.text);
    line.setRight(line.right() - painter->fontMetrics().horizontalAdvance(right.text) - space::small);
    theme::setTextStyle(painter, left.role, left.color);
    painter->drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                      painter->fontMetrics().elidedText(left.text, Qt::ElideRight, line.width()));
}

constexpr int arrowSize = 16;

/// What a row says.
struct Row {
    QString title;
    QString time;
    QString state;
    Color color = Color::Muted;
    QString activity;
    QString place;
    double cost = 0;
    double progress = -1;
};

Row rowOf(const core::TrackedJob &job, const core::Sweep *sweep)
{
    QStringList varied;
    for (const QString &name : sweep ? sweep->variedParams() : QStringList()) {
        if (const auto value = job.request.params.find(name.toStdString()); value != job.request.params.end())
            varied.append(name + '=' + toQt(value->second));
    }
    return {sweep ? varied.join("  ") : job.name(), sweep ? QString() : launchTime(job), stateName(job),
            stateColor(job),
            // The bytes would leave no room for the state.
            job.transfer == core::TrackedJob::Transfer::Download ? Tr::tr("Fetching") : activityOf(job),
            job.id + " · " + targetName(job.target), job.cost(), progressOf(job)};
}

Row rowOf(const core::Sweep &sweep, const core::Tracker &tracker)
{
    const int ended = core::tallyOf(sweep).ended();
    core::TrackedJob launched;
    launched.createdAt = sweep.createdAt;
    return {sweep.name,
            launchTime(launched),
            stateName(sweep),
            stateColor(sweep),
            Tr::tr("%1 of %n trial(s)", nullptr, int(sweep.trials.size())).arg(ended),
            Tr::tr("Sweep") + " · " + targetName(sweep.target),
            costOf(sweep, tracker),
            sweep.isFinished() ? -1 : double(ended) / double(sweep.trials.size())};
}

void drawRow(QPainter *painter, QRect line, const Row &row, int titleIndent)
{
    drawLine(painter, line.adjusted(titleIndent, 0, 0, 0), {row.title, Text::Strong, Color::Text},
             {row.time, Text::Caption, Color::Muted});
    line.translate(0, line.height());
    theme::drawBox(painter, QRectF(line.left(), line.center().y() - 3, 8, 8), theme::color(row.color),
                   Qt::transparent, 4);
    drawLine(painter, line.adjusted(14, 0, 0, 0), {row.state, Text::Caption, row.color},
             {row.activity, Text::Caption, Color::Muted});
    line.translate(0, line.height());
    drawLine(painter, line, {row.place, Text::Caption, Color::Muted},
             {row.cost > 0 ? core::formatDollars(row.cost) : Tr::tr("Free"), Text::Caption, Color::Muted});

    if (row.progress >= 0) {
        QRectF bar(line.left(), line.bottom() + 4, line.width(), 3);
        theme::drawBox(painter, bar, theme::tint(Color::Accent, 0.25), Qt::transparent, 1);
        bar.setWidth(std::max(3.0, bar.width() * std::min(row.progress, 1.0)));
        theme::drawBox(painter, bar, theme::color(Color::Accent), Qt::transparent, 1);
    }
}

} // namespace

QSize JobDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const
{
    return {160, 3 * (option.fontMetrics.height() + 2) + space::page};
}

void JobDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QString id = index.data(JobModel::IdRole).toString();
    const core::TrackedJob *job = m_model.tracker().find(id);
    const core::Sweep *sweep = m_model.sweep(job ? toQt(job->request.sweep) : id);
    if (!job && !sweep)
        return;
    painter->save();
    const QRect box = option.rect.adjusted(job && sweep ? space::page : 0, 1, 0, -1);
    if (job && sweep)
        painter->fillRect(option.rect.left() + space::large, option.rect.top(), 2, option.rect.height(),
                          theme::color(Color::Border));
    if (option.state.testFlag(QStyle::State_Selected))
        theme::drawBox(painter, box, theme::tint(Color::Accent));
    else if (option.state.testFlag(QStyle::State_MouseOver))
        theme::drawBox(painter, box, theme::tint(Color::Text, 0.04));

    const QRect line(box.left() + space::medium, box.top() + space::small + 1,
                     box.width() - 2 * space::medium, option.fontMetrics.height() + 2);
    if (job) {
        drawRow(painter, line, rowOf(*job, sweep), 0);
    } else {
        theme::icon(m_model.isOpen(id) ? "chevron-down" : "chevron-right")
            .paint(painter, QRect(line.left() - space::tiny, line.top(), arrowSize, line.height()));
        drawRow(painter, line, rowOf(*sweep, m_model.tracker()), 14);
    }
    painter->restore();
}

bool JobDelegate::editorEvent(QEvent *event, QAbstractItemModel * /*model*/,
                              const QStyleOptionViewItem &option, const QModelIndex &index)
{
    const QString id = index.data(JobModel::IdRole).toString();
    const bool isOnArrow = event->type() == QEvent::MouseButtonPress &&
                           static_cast<QMouseEvent *>(event)->pos().x() < option.rect.left() + 2 * arrowSize;
    if (m_model.sweep(id) && (isOnArrow || event->type() == QEvent::MouseButtonDblClick))
        m_model.setOpen(id, !m_model.isOpen(id));
    return false;
}

} // namespace sortie::ui
