#pragma once

#include "link/sync/transfer.h"
#include "store/records.h"

#include <QJsonObject>

namespace sortie::cli {

QJsonObject toJson(const store::Job &job);
void printJobs(const QList<store::Job> &jobs);
void printJob(const store::Job &job, bool asJson);

/// Fails, with the job's own message, unless the job succeeded.
Result<void> outcomeOf(const store::Job &job);

/// Shows "`verb` 12 MB of 80 MB" on a terminal, for transfers that are worth it.
link::Transfer reportedTransfer(const QString &verb);

} // namespace sortie::cli
