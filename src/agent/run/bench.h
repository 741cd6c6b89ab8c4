#pragma once

#include "agent/steps/steprunner.h"
#include "protocol/messages.h"

namespace sortie::agent {

/// What an attendant needs to run steps as a runner does. Their output goes to the job's log, and all else to
/// a folder of its own.
struct Bench {
    /// `job` is the one whose log is written, and whose cancel interrupts.
    Bench(const Home &home, const JobFolder &ownFolder, const JobFolder &job,
          const protocol::StartJob &start);
    Bench(const Bench &) = delete;
    ~Bench();

    JobFolder folder;
    protocol::JobRequest unnotified;
    Journal journal;
    Notifier notifier;
    Monitor monitor;
    ProcessMonitor processMonitor;
    StepRunner steps;
};

} // namespace sortie::agent
