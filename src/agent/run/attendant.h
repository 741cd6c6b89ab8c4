#pragma once

#include "agent/job/home.h"

/// A Slurm job's process on the login node. LoginNode says what it is for.
namespace sortie::agent {

struct Attendance {
    std::string jobId;
    std::string environmentKey;
    std::string nodeClass;
};

/// Prints "fetch" if the job should wait for its attendant, "attend" if it only needs one, and else nothing.
int printNeeds(const Home &home, const Attendance &attendance);

/// Detaches, and returns the exit status. `submitted` is what `sbatch --parsable` printed.
///
/// A job that `isDeferred` was given a start some minutes ahead, which is put off for as long as the fetching
/// lasts. A hold would outlast a killed attendant.
int attend(const Home &home, const Attendance &attendance, const std::string &submitted, bool isDeferred);

} // namespace sortie::agent
