#pragma once

#include "jobs/context.h"
#include "workflows/visit/editors.h"

/// Going to a job's folder, or to a machine, with the user's own editor or terminal.
namespace sortie::core {

struct Visit {
    TargetId target;
    QString jobId;     ///< Empty for a machine's home folder.
    QString jobFolder; ///< On the machine: jobs/ID. Empty until the job has had a workspace.
    QString below;     ///< A file or a folder of the job, relative to its top.
    bool isFile = false;

    static Visit of(const store::Job &job);

    /// The one that does not move. Empty for a machine, which has to be asked.
    [[nodiscard]] QString path() const;
};

/// A line for the user's terminal that opens a shell there. When it is run, it keeps the job's workspace.
Result<QString> sshCommand(jobs::Context &context, const Visit &visit, const std::stop_token &stop);

/// Connects, keeps the job's workspace from later jobs, and returns the path of its folder.
Result<QString> prepareVisit(jobs::Context &context, const Visit &visit, const std::stop_token &stop);

enum class SshConfig { Untouched, MayChange };

/// Prepares the visit and starts the editor. Where that takes a line in ~/.ssh/config which may not be added,
/// it returns false instead: ask with sshConfigQuestion(), and call it again.
Result<bool> openInEditor(jobs::Context &context, const Visit &visit, const Editor &editor, SshConfig config,
                          const std::stop_token &stop);

struct SshConfigQuestion {
    QString question;
    QString explanation;
    QString line;
};
SshConfigQuestion sshConfigQuestion();

} // namespace sortie::core
