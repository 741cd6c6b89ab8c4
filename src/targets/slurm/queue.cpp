#include "targets/slurm/queue.h"

#include "support/quoting.h"
#include "support/text.h"
#include "targets/slurm/batch.h"

#include <QDateTime>

namespace sortie::slurm {

using core::QueueEntry;
using State = QueueEntry::State;

namespace {

Message meaningOf(const QString &reason)
{
    if (reason == "Resources")
        return Tr::tr(
            "Other jobs are using the nodes or GPUs that it needs. Asking for less may start it sooner.");
    if (reason == "Priority")
        return Tr::tr("Other jobs are ahead of it. A short job.max_hours lets Slurm fit it into a gap.");
    if (reason == "PartitionTimeLimit")
        return Tr::tr("It asks for more time than the partition allows. Cancel it, and lower job.max_hours.");
    if (reason == "PartitionNodeLimit" || reason == "PartitionConfig" || reason == "BadConstraints")
        return Tr::tr(
            "The partition cannot give what it asks for. Cancel it, and ask for less or choose another.");
    if (reason.startsWith("Partition"))
        return Tr::tr("The partition is closed just now. Another one may be open.");
    if (reason.startsWith("ReqNodeNotAvail") || reason.startsWith("Nodes required"))
        return Tr::tr(
            "Nodes that it needs are down or reserved. Before maintenance, a short job.max_hours may help.");
    if (reason.startsWith("QOS") || reason.startsWith("Assoc") || reason.startsWith("Max"))
        return Tr::tr("It would pass a limit of your account. Let your other jobs end, or ask for less.");
    if (reason.startsWith("JobHeld"))
        return Tr::tr("It is on hold until \"scontrol release\" lets it go.");
    if (reason == "BeginTime")
        return Tr::tr("The time that it is to begin at has not come.");
    return reason.startsWith("Dependency") ? Tr::tr("It depends on another job.") : Message();
}

QueueEntry waiting(const QString &number, const QString &reason, qint64 startsAt)
{
    QList<Message> sentences{reason == "None"
                                 ? Tr::tr("Waiting in Slurm's queue as job %1.").arg(number)
                                 : Tr::tr("Waiting in Slurm's queue as job %1 (%2).").arg(number, reason),
                             meaningOf(reason)};
    // Behind a job with no time limit, Slurm's guess is a year.
    constexpr double month = 30 * 86400;
    if (const double wait = double(startsAt) - unixTime(); wait > 60 && wait < month)
        sentences << Tr::tr("Slurm expects to start it by %1.")
                         .arg(QDateTime::fromSecsSinceEpoch(startsAt).toString("yyyy-MM-dd HH:mm"));
    return {State::Waiting, EndReason::WaitingInQueue, joinMessages(sentences)};
}

/// From a job's state, or from what Slurm wrote into its output. Nothing if Slurm did not end it.
std::optional<QueueEntry> endedBySlurm(const QString &words)
{
    const auto says = [&](const QStringList &signs) {
        return std::ranges::any_of(signs, [&](const QString &sign) { return words.contains(sign); });
    };
    const auto ended = [](EndReason reason, const Message &message) {
        return QueueEntry{State::Ended, reason,
                          message + ' ' + Tr::tr("What the job had saved can still be fetched.")};
    };
    if (says({"TIMEOUT", "DEADLINE", "DUE TO TIME LIMIT"}))
        return ended(EndReason::TimeLimit,
                     Tr::tr("Slurm ended the job at its time limit. Set a longer job.max_hours, in a "
                            "partition that allows it."));
    if (says({"OUT_OF_MEMORY", "oom-kill", "oom_kill"}))
        return ended(
            EndReason::OutOfMemory,
            Tr::tr("Slurm ended the job for using more memory than it was given. Raise resources.memory."));
    if (says({"PREEMPT"}))
        return ended(EndReason::Evicted,
                     Tr::tr("Slurm pre-empted the job, to make room for one of a higher priority."));
    if (says({"NODE_FAIL", "NODE FAILURE", "BOOT_FAIL"}))
        return ended(EndReason::NodeFailed,
                     Tr::tr("Slurm ended the job because one of its nodes failed. Run it again."));
    if (says({"CANCELLED"}))
        return ended(EndReason::CancelledInSlurm,
                     Tr::tr("Someone cancelled the job in Slurm, with scancel."));
    return std::nullopt;
}

/// From NAME|NUMBER|STATE|START|REASON. Nothing for a job that failed by itself.
std::optional<QueueEntry> entryOf(const QString &line)
{
    const QString state = line.section('|', 2, 2);
    if (state == "PENDING")
        return waiting(line.section('|', 1, 1).section('+', 0, 0), line.section('|', 4),
                       line.section('|', 3, 3).toLongLong());
    if (state == "FAILED")
        return std::nullopt;
    if (state == "COMPLETED")
        return QueueEntry{State::Ended};
    return endedBySlurm(state).value_or(
        QueueEntry{State::Running, EndReason::Starting, Tr::tr("Slurm is starting the job on its nodes.")});
}

} // namespace

Result<std::map<QString, QueueEntry>> SlurmScheduler::inspect(const QList<store::Job> &jobs,
                                                              const std::stop_token &stop)
{
    QStringList names;
    for (const store::Job &job : jobs)
        names.append(jobName(job.id));
    SORTIE_LET(login, loginTo(m_context, m_host, jobs::Asking::Never, stop));
    // A filter that the user has set for their own squeue would make a job seem gone.
    SORTIE_LET(listed,
               login.output("unset SQUEUE_ACCOUNT SQUEUE_PARTITION SQUEUE_QOS SQUEUE_LICENSES\n"
                            "SLURM_TIME_FORMAT=%s squeue --noheader --all --states=all --user=\"$(id -u)\""
                            " --sort=i --format='%j|%i|%T|%S|%r' --name=" +
                            shellWord(names.join(','))));
    std::map<QString, QString> lines; // Of a heterogeneous job, its first part's.
    for (const QString &line : listed.split('\n'))
        lines.emplace(line.section('|', 0, 0), line);
    std::map<QString, QueueEntry> entries;
    for (const store::Job &job : jobs) {
        const auto line = lines.find(jobName(job.id));
        const bool isListed = line != lines.end();
        const std::optional<QueueEntry> known = isListed ? entryOf(line->second) : std::nullopt;
        SORTIE_LET(entry, known ? *known : examineRemains(login, job, isListed));
        entries[job.id] = entry;
    }
    return entries;
}

/// Slurm forgets a job minutes after its end, and not every cluster keeps accounts. Its output stays.
Result<QueueEntry> SlurmScheduler::examineRemains(const Login &login, const store::Job &job,
                                                  bool isListed) const
{
    const QString since = QString::number(qint64(unixTime() - job.createdAt) / 86400 + 1);
    const QString accounts = "sacct --noheader --allocations --parsable2 --format=State --starttime=now-" +
                             since + "days --name=" + shellWord(jobName(job.id));
    SORTIE_LET(remains, login.run("cd " + shellWord(m_folder + "/jobs/" + job.id) + " || exit\nls\n" +
                                  "grep -a -e slurmstepd -e 'Exec format error' slurm.out\n" +
                                  (isListed ? QString() : accounts) + "\ntrue"));
    if (const auto entry = endedBySlurm(remains.out))
        return *entry;
    const QStringList words = remains.out.split('\n');
    if (words.contains("taken"))
        return QueueEntry{
            State::Ended, EndReason::Vanished,
            Tr::tr("The job's agent was killed on its node, or the node went down. What the job had "
                   "saved can still be fetched.")};
    if (remains.out.contains("Exec format error"))
        return QueueEntry{
            State::Ended, EndReason::Vanished,
            Tr::tr(
                "The job's node has another kind of processor than the login node %1. Add a login node with "
                "the same kind as a host, and launch there.")
                .arg(m_host)};
    if (!isListed && !words.contains("slurm.out") && !words.contains("FAILED"))
        return QueueEntry{
            State::Ended, EndReason::Vanished,
            Tr::tr("The job left Slurm's queue without running. Someone may have cancelled it there.")};
    return QueueEntry{
        State::Ended, EndReason::Vanished,
        Tr::tr("Slurm started the job, but its node could not run Sortie's agent from %1. Give the host "
               "a folder that the compute nodes share, and may run programs from.")
            .arg(m_folder)};
}

Result<void> SlurmScheduler::withdraw(const store::Job &job, const std::stop_token &stop)
{
    // Agents that have had their last word end by themselves, and Slurm would record a cancel in its place.
    if (job.isFinished() && job.status.startedAt > 0 && job.status.reason != EndReason::Lost)
        return {};
    SORTIE_LET(login, loginTo(m_context, m_host, jobs::Asking::Never, stop));
    return cancelJob(login, job.id);
}

Result<void> cancelJob(const Login &login, const QString &id)
{
    SORTIE_TRY(login.output("scancel --quiet --user=\"$(id -u)\" --name=" + shellWord(jobName(id))));
    return {};
}

} // namespace sortie::slurm
