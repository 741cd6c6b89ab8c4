#include "store/tables.h"

#include "protocol/codec.h"
#include "support/paths.h"
#include "support/text.h"

namespace sortie::store {

using namespace protocol;

/// Makes every write to `table` move its row's entry to the end of `changes`. `kind` is SQL, with ROW for the
/// row.
static QString noteChanges(const QString &table, const QString &kind)
{
    QString script;
    for (const QString event : {"INSERT", "UPDATE", "DELETE"}) {
        script += QString(R"(
            CREATE TRIGGER %1_%3 AFTER %3 ON %1 BEGIN
                DELETE FROM changes WHERE kind = %2 AND id = ROW.id;
                INSERT INTO changes (kind, id) VALUES (%2, ROW.id);
            END;)")
                      .arg(table, kind, event)
                      .replace("ROW", event == "DELETE" ? "old" : "new");
    }
    return script;
}

/// Released entries never change: a new format version appends one.
static QStringList migrations()
{
    return {
        R"(
        CREATE TABLE hosts (name TEXT PRIMARY KEY, address TEXT, identity_file TEXT, host_key TEXT, folder TEXT, jump TEXT);
        CREATE TABLE host_keys (server TEXT PRIMARY KEY, fingerprint TEXT);
        CREATE TABLE machines (target TEXT PRIMARY KEY, facts TEXT);
        CREATE TABLE jobs (id TEXT PRIMARY KEY, target TEXT, spec_path TEXT, created_at REAL, request TEXT,
                           status TEXT, has_journal INTEGER DEFAULT 0, has_outputs INTEGER DEFAULT 0);
        CREATE TABLE records (kind TEXT, id TEXT, body TEXT, PRIMARY KEY (kind, id));
        CREATE INDEX open_jobs ON jobs (created_at) WHERE has_journal = 0;
        CREATE TABLE changes (serial INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, id TEXT, UNIQUE (id, kind));)" +
            noteChanges("jobs", "''") + noteChanges("records", "ROW.kind"),
        // Each job keeps the meaning that its target has now. One that reached a machine by a cloud's name
        // did so through an alias in ~/.ssh/config.
        R"(
        ALTER TABLE jobs ADD COLUMN target_kind TEXT NOT NULL DEFAULT 'host';
        UPDATE jobs SET target_kind = CASE
            WHEN target = 'local' THEN 'local'
            WHEN target GLOB 'slurm:*' THEN 'slurm'
            WHEN target GLOB 'k8s:*' THEN 'kubernetes'
            WHEN target IN (SELECT name FROM hosts) THEN 'host'
            WHEN target IN (SELECT id FROM records WHERE kind = 'machine') THEN 'machine'
            WHEN NOT json_valid(status) THEN 'host'
            WHEN json_extract(status, '$.startedAt') > 0 OR json_extract(status, '$.state') = 'queued' THEN 'host'
            WHEN target GLOB '*,*' OR target IN (SELECT id FROM records WHERE kind = 'group') THEN 'group'
            WHEN target GLOB '*/*' OR target IN ('cheapest', 'aws', 'lambda', 'paperspace', 'runpod', 'vast') THEN 'cloud'
            ELSE 'host' END)"};
}

QString databasePath()
{
    return paths::data() + "/sortie.db";
}

Result<std::unique_ptr<Database>> openDatabase()
{
    return Database::open(databasePath(), migrations());
}

Error damagedRecord(const QString &kind, const QString &id)
{
    return damageIn(databasePath(), Tr::tr("its %1 record \"%2\" is damaged").arg(kind, id));
}

Result<QList<Job>> queryJobs(Database &database, const QString &condition, const QStringList &values,
                             Damage *damage)
{
    SORTIE_LET(
        rows,
        database.query("SELECT id, target, spec_path, created_at, request, status, has_journal, has_outputs, "
                       "target_kind FROM jobs WHERE " +
                           condition,
                       values));
    // SQLite would sort a long history through a temporary file.
    std::vector<std::pair<double, const QStringList *>> order;
    order.reserve(std::size_t(rows.size()));
    for (const QStringList &row : std::as_const(rows))
        order.emplace_back(row[3].toDouble(), &row);
    std::ranges::sort(order, std::greater());
    QList<Job> jobs;
    jobs.reserve(rows.size());
    for (const auto &[createdAt, found] : order) {
        const QStringList &row = *found;
        Result<JobRequest> request = fromJson<JobRequest>(row[4].toStdString());
        Result<JobStatus> status = fromJson<JobStatus>(row[5].toStdString());
        const std::optional<TargetKind> kind = targetKindNamed(row[8]);
        if (request && status && kind)
            jobs.append({row[0], row[1], row[2], createdAt, std::move(*request), std::move(*status),
                         row[6] == "1", row[7] == "1", *kind});
        else if (damage)
            damage->append(damagedRecord("job", row[0]));
        else
            return damagedRecord("job", row[0]);
    }
    return jobs;
}

} // namespace sortie::store
