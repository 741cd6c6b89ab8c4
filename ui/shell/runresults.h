#pragma once

#include "workflows/tracking/tracker.h"

#include <functional>

/// What the Results page needs to know about jobs and versions.
namespace sortie::ui {

/// "moths · 1a2b3c4d" for weights that a job wrote, "moths:3" for a version's, and nothing for any other
/// file.
QString runNameOf(core::Tracker &tracker, const QString &weights);

/// Work for a thread, which gives the job's dataset if that is on this computer, else its sample images.
std::function<QStringList(std::stop_token)> imageFinderFor(core::Tracker &tracker, const QString &id,
                                                           const QString &weights);

} // namespace sortie::ui
