#include "shell/statusline.h"

#include "jobs/jobwording.h"
#include "support/text.h"
#include "targets/cloud/machinewording.h"
#include "widgets/boxes.h"
#include "widgets/controls.h"
#include "widgets/elidedlabel.h"

#include <QPainter>

namespace sortie::ui {

StatusLine::StatusLine(const core::Tracker &tracker, QWidget *parent)
    : QWidget(parent), m_tracker(tracker), m_running(new ElidedLabel(theme::Text::Caption)),
      m_cost(makeLabel({}, theme::Text::Caption))
{
    m_running->setObjectName("statusRunning");
    setHBox(this, {{m_running, 1}, m_cost}, -1,
            {theme::space::page, theme::space::tiny + 1, theme::space::page, theme::space::tiny});
    connect(&tracker, &core::Tracker::updated, this, &StatusLine::refresh);
    connect(&tracker, &core::Tracker::rentedMachinesChanged, this, &StatusLine::showCost);
    m_cost->setObjectName("statusCost");
    refresh();
    showCost();
}

void StatusLine::showCost()
{
    int billed = 0;
    double hourly = 0;
    double monthly = 0;
    for (const rental::Machine &machine : m_tracker.rentedMachines()) {
        billed += int(machine.isBilled());
        hourly += machine.isBilled() ? machine.hourlyPrice : 0;
        monthly += machine.diskPrice();
    }
    QStringList parts{billed == 0 ? tr("No rented machines") : tr("%n rented machine(s)", nullptr, billed),
                      tr("%1/h").arg(core::formatDollars(hourly))};
    if (monthly > 0)
        parts << tr("kept disks %1/month").arg(core::formatDollars(monthly));
    const std::optional<Error> problem = m_tracker.rentedProblem();
    if (problem)
        parts = (billed > 0 || monthly > 0 ? parts : QStringList())
                << tr("Some rented machines cannot be read");
    m_cost->setText(parts.join(" · "));
    m_cost->setToolTip(problem ? plainToolTip(problem->message) : QString());
}

void StatusLine::refresh()
{
    QStringList running;
    QSet<QString> deployed;
    for (const core::TrackedJob &job : m_tracker.jobs()) {
        if (!job.isFinished() && job.isService())
            deployed.insert(job.name());
        else if (!job.isFinished() && !job.isFollower())
            running.append(QString("%1 · %2 · %3")
                               .arg(job.name(), targetName(job.target),
                                    progressOf(job) >= 0 ? activityOf(job) : stateName(job)));
    }
    QStringList parts =
        running.size() <= 2 ? running : QStringList{tr("%1 jobs are running").arg(running.size())};
    if (!deployed.isEmpty())
        parts.append(deployed.size() == 1 ? tr("%1 is deployed").arg(*deployed.cbegin())
                                          : tr("%1 deployments are running").arg(deployed.size()));
    m_running->setText(parts.isEmpty() ? tr("Nothing is running") : parts.join("     "));
    if (const int count = int(deployed.size()); std::exchange(m_deployedCount, count) != count)
        emit deployedCountChanged(count);
    if (const int count = int(running.size()); std::exchange(m_count, count) != count)
        emit runningCountChanged(count);
}

void StatusLine::paintEvent(QPaintEvent * /*event*/)
{
    QPainter(this).fillRect(0, 0, width(), 1, theme::color(theme::Color::Border));
}

} // namespace sortie::ui
