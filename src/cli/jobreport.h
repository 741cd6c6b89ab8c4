#pragma once

#include "link/sync/transfer.h"
#include "store/records.h"

#include <QJsonObject>

namespace sortie::cli {

QJsonObject toJson(const store::Job &job);
/// Tells on standard error what a finished job has only on its machine, and how to fetch it.
void noteWhatStays(const store::Job &job);

void printJobs(const QList<store::Job> &jobs);
/// `ranks` are its nodes, where they are to be listed.
void printJob(const store::Job &job, bool asJson, const QList<store::Job> &ranks = {},
              const QString &sshCommand = {});

/// Fails, with the job's own message, unless the job succeeded.
Result<void> outcomeOf(const store::Job &job);

/// Shows "`verb` 12 MB of 80 MB" on a terminal, for transfers that are worth it.
link::Transfer reportedTransfer(const QString &verb);

} // namespace sortie::cli
