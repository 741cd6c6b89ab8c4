#include "store/changefeed.h"

#include "store/tables.h"

#include <QJsonDocument>

namespace sortie::store {

Result<ChangeFeed> ChangeFeed::open()
{
    SORTIE_LET(database, openDatabase());
    return ChangeFeed(std::move(database));
}

QString ChangeFeed::fileToWatch()
{
    return databasePath() + "-wal";
}

Result<Changes> ChangeFeed::next()
{
    // The file is written before the change can be read, so its writer is given time to finish.
    logIfFailed(m_database->transaction([] { return Result<void>(); }));
    SORTIE_LET(rows,
               m_database->query(
                   "SELECT serial, kind, id, body, EXISTS (SELECT 1 FROM jobs WHERE jobs.id = changes.id) "
                   "FROM changes LEFT JOIN records USING (kind, id) WHERE serial > ? ORDER BY serial",
                   {m_serial}));
    Changes changes;
    if (rows.isEmpty())
        return changes;
    for (const QStringList &row : rows) {
        if (!row[1].isEmpty())
            changes.records.append({row[1], row[2], QJsonDocument::fromJson(row[3].toUtf8()).object()});
        else if (row[4] == "0")
            changes.removedJobs.append(row[2]);
    }
    // What is written between the two queries comes now, and again next time.
    SORTIE_LET(jobs, queryJobs(*m_database, "id IN (SELECT id FROM changes WHERE serial > ? AND kind = '')",
                               {m_serial}));
    changes.jobs = std::move(jobs);
    m_serial = rows.last().first();
    return changes;
}

} // namespace sortie::store
