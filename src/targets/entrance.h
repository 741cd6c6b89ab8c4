#pragma once

#include "jobs/context.h"
#include "targets/ssh/sshentry.h"

/// How the user's own programs, such as ssh, kubectl and an editor, get to a target.
namespace sortie::targets {

struct Entrance {
    /// Followed by a line of shell, they run it there on a terminal. Empty for this computer.
    QStringList words;
    /// What starts the user's shell there.
    QString shell;
    /// Whether `words` alone give a shell.
    bool opensShell = false;
    /// How VS Code and its kin name the place, such as "ssh-remote+box". Empty for this computer.
    Result<QString> authority = QString();
    /// What ssh must know for that name to mean anything.
    std::optional<SshEntry> entry;

    /// A line for the user's terminal, which runs `first` there and leaves a shell open.
    [[nodiscard]] QString command(const QString &first = {}) const;
};

/// Where a job's files are reached: on its machine, its cluster's login node, or in a pod.
TargetId filesTarget(const store::Job &job);

/// Only a job's pod has to be asked for.
Result<Entrance> entranceTo(jobs::Context &context, const TargetId &id, const std::stop_token &stop);

/// Lets ssh check a rented machine against the host key that Sortie has pinned, so that it need not ask.
Result<void> shareHostKey(jobs::Context &context, const TargetId &id);

/// Writes the entry into Sortie's own folder, and deletes those of hosts and machines that are gone.
Result<void> publishEntry(jobs::Context &context, const SshEntry &entry);

} // namespace sortie::targets
