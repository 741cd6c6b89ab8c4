#include "results/statesaver.h"

#include "results/imagesources.h"
#include "results/modelsession.h"

namespace sortie::ui {

StateSaver::StateSaver(ModelSession *session, ImageSources *sources)
    : QObject(sources), m_session(session), m_sources(sources)
{
    const auto noteChange = [this] {
        m_isStale = true;
        report();
    };
    connect(sources, &ImageSources::changed, this, noteChange);
    connect(session, &ModelSession::modelsChanged, this, noteChange);
    connect(sources, &ImageSources::listingChanged, this, &StateSaver::report);
    connect(session, &ModelSession::loadingChanged, this, &StateSaver::report);
}

ResultsMemory StateSaver::memory() const
{
    ResultsMemory memory{{}, m_sources->groups(), m_sources->choice().split};
    for (int lane = 0; lane < laneCount; ++lane) {
        if (m_session->model(lane))
            memory.models.append(m_session->model(lane)->request);
    }
    return memory;
}

void StateSaver::restore(const ResultsMemory &memory)
{
    for (int lane = 0; lane < laneCount && lane < memory.models.size(); ++lane)
        m_session->load(lane, memory.models[lane]);
    m_sources->restore(memory.images, memory.split);
}

/// Not while anything is on its way, or a quit in the middle of restoring would forget the rest.
void StateSaver::report()
{
    const bool isSettled =
        !m_sources->isListing() && m_session->loadingPath(0).isEmpty() && m_session->loadingPath(1).isEmpty();
    if (isSettled && std::exchange(m_isStale, false))
        emit changed();
}

} // namespace sortie::ui
