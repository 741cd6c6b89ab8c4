#include "machines/clusterlist.h"

#include "machines/clustercard.h"
#include "targets/targets.h"
#include "widgets/banner.h"
#include "widgets/boxes.h"
#include "workflows/tracking/storework.h"

namespace sortie::ui {

using namespace kubernetes;

ClusterList::ClusterList(core::Tracker &tracker)
    : m_tracker(tracker), m_column(setVBox(this, {})), m_banner(new Banner)
{
    setObjectName("clusters");
    m_column->addWidget(m_banner);
    connect(&tracker, &core::Tracker::updated, this, &ClusterList::countJobs);
    hide();
}

void ClusterList::reload()
{
    m_finding.run(core::withStore(m_tracker.context(), core::findClusters),
                  [this](const Result<QList<core::Cluster>> &clusters) { showClusters(clusters); });
}

ClusterCard *ClusterList::cardFor(const Target &target)
{
    const QString text = target.text();
    ClusterCard *&card = m_cards[text];
    if (!card) {
        card = new ClusterCard(m_tracker, target);
        connect(card, &ClusterCard::listChanged, this, &ClusterList::reload);
        connect(card, &ClusterCard::launchRequested, this, [this, text] { emit launchRequested(text); });
        connect(card, &ClusterCard::consoleRequested, this, [this, text] { emit consoleRequested(text); });
    }
    return card;
}

void ClusterList::showClusters(const Result<QList<core::Cluster>> &clusters)
{
    // Having no kubectl is a fault only for someone who has used a cluster.
    const bool hasFault = !clusters && (clusters.error().code != ErrorCode::Unsupported ||
                                        !m_tracker.ownMachines().namespaces.isEmpty());
    hasFault ? m_banner->showError(clusters.error()) : m_banner->hide();
    QSet<const ClusterCard *> shown;
    for (const core::Cluster &cluster : clusters.valueOr({})) {
        ClusterCard *card = cardFor(cluster.target);
        m_column->removeWidget(card);
        m_column->addWidget(card);
        if (cluster.isFamiliar)
            card->check();
        shown.insert(card);
    }
    // Hidden rather than deleted: one may have a question open.
    for (ClusterCard *card : std::as_const(m_cards))
        card->setVisible(shown.contains(card));
    setVisible(hasFault || !shown.isEmpty());
    emit changed();
    countJobs();
}

void ClusterList::countJobs()
{
    if (m_cards.isEmpty())
        return;
    QHash<QString, int> running;
    QHash<QString, int> waiting;
    for (const core::TrackedJob &job : m_tracker.jobs()) {
        if (!job.isFinished() && !job.isFollower())
            ++(job.status.state == protocol::JobState::Running ? running
                                                               : waiting)[jobs::plainTarget(job.target)];
    }
    for (auto card = m_cards.cbegin(); card != m_cards.cend(); ++card)
        card.value()->setJobs(running.value(card.key()), waiting.value(card.key()));
}

} // namespace sortie::ui
