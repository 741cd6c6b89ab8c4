#include "store/changefeed.h"

#include "store/tables.h"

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

Read<Changes> ChangeFeed::next()
{
    // The file is written before the change can be read, so its writer is given time to finish.
    logIfFailed(m_database->transaction([] { return Result<void>(); }));
    SORTIE_LET(rows, m_database->query(
                         "SELECT serial, kind, id, body, records.rowid IS NOT NULL OR (kind = '' AND "
                         "EXISTS (SELECT 1 FROM jobs WHERE jobs.id = changes.id)) "
                         "FROM changes LEFT JOIN records USING (kind, id) WHERE serial > ? ORDER BY serial",
                         {m_serial}));
    SORTIE_LET(hosts, m_database->query("SELECT * FROM hosts ORDER BY name"));
    SORTIE_LET(facts, m_database->query("SELECT * FROM machines ORDER BY target"));
    hosts += facts;
    Changes changes;
    for (const QStringList &row : rows) {
        const bool exists = row[4] == "1";
        if (!row[1].isEmpty())
            (exists ? changes.records : changes.removedRecords).append({row[1], row[2], row[3]});
        else if (!exists)
            changes.removedJobs.append(row[2]);
    }
    if (!rows.isEmpty()) {
        // What is written between the two queries comes now, and again next time.
        SORTIE_LET(jobs,
                   queryJobs(*m_database, "id IN (SELECT id FROM changes WHERE serial > ? AND kind = '')",
                             {m_serial}, &changes.damage));
        changes.jobs = std::move(jobs);
        m_serial = rows.last().first();
    }
    changes.hasHostChanges = std::exchange(m_hosts, hosts) != hosts;
    return changes;
}

} // namespace sortie::store
