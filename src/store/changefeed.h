#pragma once

#include "store/store.h"

#include <QStringList>

#include <memory>

namespace sortie::store {

struct Changes {
    QList<Job> jobs; ///< New and changed ones, newest first.
    QStringList removedJobs;
    QList<Record> records;
    QList<Record> removedRecords;
    Damage damage;               ///< The jobs that are left out.
    bool hasHostChanges = false; ///< In the hosts, or in the facts of a target.
};

/// What any process has written to the store's jobs and records. Reading costs in step with what changed, not
/// with the history, and holds up no user of the Store. For one thread at a time.
class ChangeFeed {
public:
    static Result<ChangeFeed> open();

    /// Every change writes to this file, so a reader that watches it need not poll. It exists while a feed is
    /// open, unless the file system cannot hold SQLite's write-ahead log.
    static QString fileToWatch();

    /// Everything at first, and then what has changed since the last call.
    Read<Changes> next();

private:
    explicit ChangeFeed(std::shared_ptr<Database> database) : m_database(std::move(database)) {}

    std::shared_ptr<Database> m_database;
    QString m_serial = QStringLiteral("0");
    QList<QStringList> m_hosts; ///< These few rows have no entries in `changes`, so they are compared.
};

} // namespace sortie::store
