#include "jobs/advicebanner.h"

#include "protocol/ranks.h"
#include "support/localised.h"
#include "support/text.h"

#include <set>

namespace sortie::ui {

AdviceBanner::AdviceBanner(QWidget *parent) : Banner(parent)
{
    setObjectName("jobAdvice");
    setAccessibleName(tr("Advice"));
    setDismissible(false);
}

void AdviceBanner::showJob(const store::Job &job, const core::Tracker &tracker)
{
    const bool isSameJob = std::exchange(m_id, job.id) == job.id;
    m_showsAll &= isSameJob;
    QStringList lines;
    std::set<std::string> kinds; // Nodes run the same code, so most of them have the same to say.
    for (int rank = 0; rank < (job.isFollower() ? 1 : job.request.node.count); ++rank) {
        const store::Job *node =
            rank == 0 ? &job : tracker.find(toQt(protocol::idOfRank(job.request.id, rank)));
        if (!node)
            continue;
        for (const protocol::Advice &advice : node->status.advice) {
            if (!kinds.insert(advice.kind).second)
                continue;
            const QString text = localised(advice.message);
            lines.insert(advice.kind == "gpu_faulty" ? 0 : lines.size(),
                         rank == 0 ? text : tr("Rank %1: %2").arg(QString::number(rank), text));
        }
    }
    m_hasFault = kinds.contains("gpu_faulty");
    if (std::exchange(m_lines, lines) != lines || !isSameJob)
        showAdvice();
}

void AdviceBanner::showAdvice()
{
    if (m_lines.isEmpty())
        return hide();
    // A new message hides the button for a moment, which takes its focus.
    QWidget *focused = isAncestorOf(window()->focusWidget()) ? window()->focusWidget() : nullptr;
    showMessage(m_hasFault ? Severity::Warning : Severity::Info,
                m_showsAll ? m_lines.join("\n\n") : m_lines.first());
    if (m_lines.size() == 1)
        return;
    setAction(m_showsAll ? tr("Show Less") : tr("Show %1 More").arg(m_lines.size() - 1), [this] {
        m_showsAll = !m_showsAll;
        showAdvice();
    });
    if (focused)
        focused->setFocus();
}

} // namespace sortie::ui
