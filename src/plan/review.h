#pragma once

#include "base/message.h"
#include "plan/consent.h"

namespace sortie::core {

/// What the user should know about a plan on one machine. Only `gpuRefusal` stops a launch.
struct Review {
    /// Whether the job's Python must first be downloaded, and how much that is. Empty if it has no
    /// environment.
    QString environment;
    bool downloadsEnvironment = false;
    QStringList warnings;
    bool lacksGpus = false; ///< Those that the spec asks for. A warning, or one of the next two, says so.
    Message gpuRefusal;
    QString gpuQuestion; ///< To be agreed to before the launch.
    /// What the job will run on, where that is not one machine that can be asked.
    QString machine;
    std::optional<CostEstimate> estimate;
    QStringList data; ///< What will be prepared, downloaded and uploaded, in sentences.
};

} // namespace sortie::core
