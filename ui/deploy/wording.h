#pragma once

#include "theme/theme.h"
#include "workflows/deploy/deployments.h"
#include "workflows/tracking/tracker.h"

/// Deployments as the window has them and puts them.
namespace sortie::ui {

/// Newest first.
QList<core::Deployment> deploymentsOf(const core::Tracker &tracker);

struct StateWords {
    QString text;
    theme::Color tone = theme::Color::Muted;
};

StateWords stateOf(const core::Deployment &deployment, const core::Tracker &tracker);
/// What became of one of its versions.
StateWords partOf(const core::Deployment &deployment, const store::Job &job);
/// "$0.42 so far, at $0.69 an hour · $4.58 of its budget left".
QString costOf(const core::Deployment &deployment);

} // namespace sortie::ui
