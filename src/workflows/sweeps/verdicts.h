#pragma once

#include "workflows/sweeps/sweep.h"

/// The decisions of a sweep, apart from the acting on them.
namespace sortie::core {

/// Books a live trial's job, which has ended, or is null for not being in the store. If the job never came to
/// run, the trial waits for another turn.
void settle(Sweep &sweep, int index, const store::Job *job);

/// The trial goes on as `next`, the attempt after its pre-empted job, with what is left of its money.
void passOn(Trial &trial, const store::Job &preempted, const QString &next);

/// Whether a trial should start now.
bool wantsMoreTrials(const Sweep &sweep);

/// Nothing is live, and nothing more will start.
bool isOver(const Sweep &sweep);

/// Gives a sweep that is over its final state, and says why.
void conclude(Sweep &sweep);

} // namespace sortie::core
