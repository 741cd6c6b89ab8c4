#pragma once

#include "store/database.h"
#include "store/read.h"
#include "store/records.h"

/// What the readers of the store's file share.
namespace sortie::store {

QString databasePath();

/// A new connection, to a file that is brought up to this version's format.
Result<std::unique_ptr<Database>> openDatabase();

/// The rows of `jobs` that meet an SQL condition, newest first.
Result<QList<Job>> queryJobs(Database &database, const QString &condition, const QStringList &values,
                             Damage *damage = nullptr);

} // namespace sortie::store
