#pragma once

#include "link/agentlink.h"

namespace sortie::jobs {
class Context;
enum class Asking;
} // namespace sortie::jobs

namespace sortie::slurm {

/// A cluster's login node. Slurm's commands run there through the agent, so that they get the variables of
/// the user's login shell, which is where many clusters put Slurm on the PATH.
struct Login {
    struct Reply {
        int status = 0;
        QString out;
        QString err;
    };

    QString name;
    std::shared_ptr<link::AgentLink> agent;
    std::stop_token stop;

    /// Runs a script of sh. Fails with NotFound where there is no Slurm, and with Unreachable where its
    /// controller does not answer.
    [[nodiscard]] Result<Reply> run(const QString &script) const;
    /// The same for a script that must succeed.
    [[nodiscard]] Result<QString> output(const QString &script) const;
    /// A pipe to `script`, which runs beside a job on its node.
    [[nodiscard]] Result<std::unique_ptr<link::Pipe>> runBeside(const QString &jobFolder,
                                                                const std::string &script) const;
};

Result<Login> loginTo(jobs::Context &context, const QString &host, jobs::Asking asking,
                      const std::stop_token &stop);

} // namespace sortie::slurm
