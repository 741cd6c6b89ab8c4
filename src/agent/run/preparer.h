#pragma once

#include "agent/run/jobdata.h"
#include "agent/steps/steprunner.h"
#include "protocol/preparation.h"

namespace sortie::agent {

/// Runs a prepare step that has `creates`, unless an earlier success made the same.
class Preparer {
public:
    struct Means {
        const Home &home;
        const protocol::JobRequest &request;
        Workspace &workspace;
        JobData &data;
        InputFetcher &fetcher;
        Journal &journal;
        StepRunner &steps;
        /// Runs the step's lines.
        std::function<Outcome()> run;
        /// Shows the job as waiting until the attempt fails with something other than Busy.
        std::function<Result<Fd>(const std::function<Result<Fd>()> &)> waitFor;
    };

    Preparer(Means means, const protocol::StepRequest &step);

    /// The value is how the step failed, if it did. What it made stays in place for as long as this lives.
    Result<Outcome> provide();

private:
    Result<Outcome> provideInWorkspace();
    Result<Outcome> provideOnMachine(const std::string &place);
    Result<Outcome> provideInBucket();

    /// All that the step depends on, whatever it does.
    [[nodiscard]] std::string recipe() const;
    [[nodiscard]] protocol::StepFolder lookAtFolder() const;
    /// `folder` is as it was before the step.
    Outcome runWatched(protocol::StepFolder &folder, protocol::Dependencies &used) const;
    Result<void> restore(CachedCopy copy);

    Means m_means;
    const protocol::StepRequest &m_step;
    std::map<std::string, std::string> m_variables;
    std::optional<CachedCopy> m_copy;
    Fd m_useOfPlace;
};

} // namespace sortie::agent
