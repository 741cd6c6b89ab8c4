#pragma once

#include "agent/job/jobfolder.h"
#include "agent/python/baseenvironment.h"
#include "platform/fd.h"

#include <functional>

namespace sortie::agent {

struct EnvironmentVisit {
    std::string activation; ///< The script that gives a shell the job's variables. It may not exist yet.
    Fd lock;                ///< Keeps the environment from being removed.
};

/// The Python environment that one job has to itself: a copy of a BaseEnvironment, or a layer over the
/// machine's Python.
///
/// Each workspace has one, so whoever holds the workspace holds this too. The next job there gets it
/// repaired, which costs far less than a new copy. Only the few that were used last are kept while they are
/// idle.
class JobEnvironment {
public:
    static Result<JobEnvironment> claim(const Home &home, const JobFolder &job, const std::string &workspace);

    [[nodiscard]] std::string path(const std::string &name) const { return m_folder + "/" + name; }
    [[nodiscard]] std::string prefix() const { return path("env"); }

    /// Whether it is still as keepAs() found it with the same `contents`, which name all that it was made
    /// from.
    [[nodiscard]] bool isUnchanged(const std::string &contents) const;
    void keepAs(const std::string &contents) const;
    /// Makes it an exact copy of `base`.
    Result<void> restore(const BaseEnvironment &base, const std::function<bool()> &shouldStop) const;
    void clear() const;

    /// For a console that opens after the environment has gone to another job.
    static Result<void> noteBase(const JobFolder &job, const std::string &key);
    /// The key that was noted, or an empty one.
    static std::string baseOf(const JobFolder &job);

private:
    friend Result<EnvironmentVisit> visitEnvironmentOf(const Home &home, const JobFolder &job);

    std::string m_folder;
    Fd m_lock;
};

/// For a console. Once the job's own environment is gone, it gets a new one with the same outside packages.
Result<EnvironmentVisit> visitEnvironmentOf(const Home &home, const JobFolder &job);

} // namespace sortie::agent
