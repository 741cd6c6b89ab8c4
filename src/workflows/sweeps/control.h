#pragma once

#include "jobs/context.h"
#include "plan/plan.h"
#include "targets/cloud/machinewording.h"
#include "workflows/sweeps/sweep.h"

namespace sortie::core {

/// The sweep that would be started, without its id and target. It reads no files.
Result<Sweep> planSweep(const spec::LoadedSpec &loaded, const SweepSettings &settings);

/// The first trial with its share of the budget. Its review stands for them all.
Result<Plan> planFirstTrial(const spec::LoadedSpec &loaded, const Sweep &sweep, const std::stop_token &stop);

/// What the user should know besides that review, in sentences.
QStringList termsOf(const Sweep &sweep, const std::optional<CostEstimate> &estimate);

/// For launch(). Keeps a snapshot of `first`, which carries the consent, and leaves the rest to the
/// supervisor.
Result<Sweep> startSweep(jobs::Context &context, Sweep sweep, const Plan &first, const QString &target,
                         const std::stop_token &stop);

/// No further trial starts, and the live ones are cancelled. The sweep ends when they have.
Result<void> cancelSweep(jobs::Context &context, const QString &id, const std::stop_token &stop);

Result<Sweep> rankSweepBy(const store::Store &store, const QString &id, const Criterion &criterion);

/// Deletes a finished sweep and its trials, as jobs::remove() does.
Result<void> removeSweep(jobs::Context &context, const QString &id, bool evenIfUnreachable,
                         const std::stop_token &stop);

/// "A grid of 6 trials, 2 at a time."
QString summaryOf(const Sweep &sweep);
/// "lr=0.01 batch=8": the parameters that the sweep varies.
QString describeTrial(const Sweep &sweep, const Trial &trial);

} // namespace sortie::core
