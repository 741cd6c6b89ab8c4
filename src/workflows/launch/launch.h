#pragma once

#include "jobs/context.h"
#include "link/sync/transfer.h"
#include "plan/plan.h"

namespace sortie::core {

/// The values of the plan's secrets, from the project's .env, the keychain or this process's variables.
Result<std::map<std::string, std::string>> findSecrets(const Plan &plan);

QString newJobId();

struct LaunchOptions {
    link::Transfer transfer;
    /// The job now has an id and is in the store. From here on, a failure is recorded as the job's.
    std::function<void(const store::Job &)> onRecorded = [](const store::Job &) {};
    std::function<void(const Message &)> onPhase = [](const Message &) {};
    /// For a caller that notes the id before it launches; from newJobId().
    QString id;
    /// What a prepare step on this computer prints, which is also the start of the job's log.
    std::function<void(std::string_view)> onOutput = [](std::string_view) {};
};

/// Uploads the plan's files and starts the job, which then needs this process no more. It asks nothing, so it
/// is for launch(), and for the trials and retries of what launch() has started.
Result<store::Job> startJob(jobs::Context &context, Plan plan, const QString &target,
                            const LaunchOptions &how);

} // namespace sortie::core
