#pragma once

#include "plan/scheduler.h"
#include "targets/slurm/login.h"

#include <functional>

namespace sortie::slurm {

class SlurmScheduler : public core::Scheduler {
public:
    using Connect = std::function<Result<Login>(const std::stop_token &)>;

    /// `folder` is the agent's, on the login node.
    SlurmScheduler(Connect connect, QString folder)
        : m_connect(std::move(connect)), m_folder(std::move(folder))
    {
    }

    Result<std::map<QString, core::QueueEntry>> inspect(const QList<store::Job> &jobs,
                                                        const std::stop_token &stop) override;
    Result<void> withdraw(const store::Job &job, const std::stop_token &stop) override;

private:
    [[nodiscard]] Result<core::QueueEntry> examineRemains(const Login &login, const store::Job &job,
                                                          bool isListed) const;

    Connect m_connect;
    QString m_folder;
};

/// Takes the job out of the queue, or ends it. It may be repeated.
Result<void> cancelJob(const Login &login, const QString &id);

} // namespace sortie::slurm
