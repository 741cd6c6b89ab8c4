#pragma once

#include <QString>

namespace sortie::slurm {

/// slurm:HOST[/PARTITION]. With ":JOB" appended, it is the node on which that job is running.
struct Target {
    QString host;
    QString partition;
    QString job;

    static Target parse(const QString &text)
    {
        const QString place = text.section(':', 1, 1);
        return {place.section('/', 0, 0), place.section('/', 1), text.section(':', 2)};
    }

    [[nodiscard]] QString text() const
    {
        return "slurm:" + host + (partition.isEmpty() ? "" : '/' + partition) +
               (job.isEmpty() ? "" : ':' + job);
    }
};

inline bool isTarget(const QString &text)
{
    return text.startsWith("slurm:");
}

} // namespace sortie::slurm
