#include "jobs/jobdelegate.h"

#include "jobs/jobmodel.h"
#include "jobs/jobwording.h"
#include "support/text.h"
#include "theme/painting.h"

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
    painter->setFont(theme::font(right.role));
    painter->setPen(theme::color(right.color));
    painter->drawText(line, Qt::AlignRight | Qt::AlignVCenter, right.text);
    line.setRight(line.right() - painter->fontMetrics().horizontalAdvance(right.text) - space::small);
    painter->setFont(theme::font(left.role));
    painter->setPen(theme::color(left.color));
    painter->drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                      painter->fontMetrics().elidedText(left.text, Qt::ElideRight, line.width()));
}

} // namespace

QSize JobDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const
{
    return {160, 3 * (option.fontMetrics.height() + 2) + space::page};
}

void JobDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const app::TrackedJob *job = m_tracker.find(index.data(JobModel::IdRole).toString());
    if (!job)
        return;
    painter->save();
    const QRect box = option.rect.adjusted(0, 1, 0, -1);
    if (option.state.testFlag(QStyle::State_Selected))
        theme::drawBox(painter, box, theme::tint(Color::Accent));
    else if (option.state.testFlag(QStyle::State_MouseOver))
        theme::drawBox(painter, box, theme::tint(Color::Text, 0.04));

    const int height = option.fontMetrics.height() + 2;
    QRect line(box.left() + space::medium, box.top() + space::small + 1, box.width() - 2 * space::medium,
               height);
    drawLine(painter, line, {job->name(), Text::Strong, Color::Text},
             {launchTime(*job), Text::Caption, Color::Muted});
    line.translate(0, height);
    theme::drawBox(painter, QRectF(line.left(), line.center().y() - 3, 8, 8), theme::color(stateColor(*job)),
                   Qt::transparent, 4);
    drawLine(painter, line.adjusted(14, 0, 0, 0), {stateName(*job), Text::Caption, stateColor(*job)},
             {activityOf(*job), Text::Caption, Color::Muted});
    line.translate(0, height);
    drawLine(painter, line, {job->id + " · " + targetName(job->target), Text::Caption, Color::Muted},
             {Tr::tr("Free"), Text::Caption, Color::Muted});

    if (const double progress = progressOf(*job); progress >= 0) {
        QRectF bar(line.left(), line.bottom() + 4, line.width(), 3);
        theme::drawBox(painter, bar, theme::tint(Color::Accent, 0.25), Qt::transparent, 1);
        bar.setWidth(std::max(3.0, bar.width() * std::min(progress, 1.0)));
        theme::drawBox(painter, bar, theme::color(Color::Accent), Qt::transparent, 1);
    }
    painter->restore();
}

} // namespace sortie::ui
