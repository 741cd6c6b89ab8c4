#pragma once

#include "jobs/context.h"
#include "plan/scheduler.h"
#include "targets/slurm/login.h"

namespace sortie::slurm {

class SlurmScheduler : public core::Scheduler {
public:
    /// `folder` is the agent's, on the login node `host`.
    SlurmScheduler(jobs::Context &context, QString host, QString folder)
        : m_context(context), m_host(std::move(host)), m_folder(std::move(folder))
    {
    }

    Result<std::map<QString, core::QueueEntry>> inspect(const QList<store::Job> &jobs,
                                                        const std::stop_token &stop) override;
    Result<void> withdraw(const store::Job &job, const std::stop_token &stop) override;

private:
    [[nodiscard]] Result<core::QueueEntry> examineRemains(const Login &login, const store::Job &job,
                                                          bool isListed) const;

    jobs::Context &m_context;
    QString m_host;
    QString m_folder;
};

/// Takes the job out of the queue, or ends it. It may be repeated.
Result<void> cancelJob(const Login &login, const QString &id);

} // namespace sortie::slurm
