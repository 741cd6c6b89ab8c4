#include "deploy/wording.h"

#include "support/text.h"
#include "targets/cloud/machinewording.h"

namespace sortie::ui {

using core::Deployment;
using theme::Color;

QList<Deployment> deploymentsOf(const core::Tracker &tracker)
{
    QList<store::Job> services;
    for (const store::Job &job : tracker.jobs()) {
        if (job.isService())
            services.append(job);
    }
    return core::deploymentsIn(services);
}

StateWords stateOf(const Deployment &deployment, const core::Tracker &tracker)
{
    if (const core::TrackedJob *job = tracker.find(deployment.current().id); job && deployment.isRunning()) {
        if (job->problem)
            return {Tr::tr("Out of reach"), Color::Warning};
        if (job->cancelling ||
            (job->status.reason == EndReason::Stopping && deployment.state() == Deployment::State::Stopped))
            return {Tr::tr("Stopping")};
    }
    switch (deployment.state()) {
    case Deployment::State::Starting:
        return {Tr::tr("Starting"), Color::Accent};
    case Deployment::State::Healthy:
        return {Tr::tr("Healthy"), Color::Success};
    case Deployment::State::Updating:
        return {Tr::tr("Updating"), Color::Accent};
    case Deployment::State::Unhealthy:
        return {Tr::tr("Unhealthy"), Color::Warning};
    case Deployment::State::Failed:
        return {Tr::tr("Failed"), Color::Error};
    default:
        return {Tr::tr("Stopped")};
    }
}

StateWords partOf(const Deployment &deployment, const store::Job &job)
{
    const Reason &reason = job.status.reason;
    if (&job == deployment.serving())
        return job.status.healthy ? StateWords{Tr::tr("Serving"), Color::Success}
                                  : StateWords{Tr::tr("Unhealthy"), Color::Warning};
    if (!job.isFinished())
        return reason == EndReason::Stopping || job.status.healthy
                   ? StateWords{Tr::tr("Stopping")}
                   : StateWords{Tr::tr("Starting"), Color::Accent};
    if (job.status.state == protocol::JobState::Failed && !reason.is(Reason::Cap))
        return {Tr::tr("Failed"), Color::Error};
    return {reason == EndReason::Replaced ? Tr::tr("Replaced") : Tr::tr("Stopped")};
}

QString costOf(const Deployment &deployment)
{
    const double price = deployment.isRunning() ? deployment.current().request.billing.hourlyPrice : 0;
    if (price <= 0)
        return deployment.cost() > 0 ? core::formatDollars(deployment.cost()) : Tr::tr("Free");
    const std::optional<double> left = deployment.budgetLeft();
    return Tr::tr("%1 so far, at %2 an hour")
               .arg(core::formatDollars(deployment.cost()), core::formatDollars(price)) +
           " · " +
           (left ? Tr::tr("%1 of its budget left").arg(core::formatDollars(*left)) : Tr::tr("no budget"));
}

} // namespace sortie::ui
