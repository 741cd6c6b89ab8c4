#include "store/store.h"

#include "protocol/codec.h"
#include "store/tables.h"
#include "support/logging.h"
#include "support/text.h"

#include <QJsonDocument>

namespace sortie::store {

using namespace protocol;

QJsonObject Record::json() const
{
    return QJsonDocument::fromJson(body.toUtf8()).object();
}

Result<Store> Store::open()
{
    SORTIE_LET(database, openDatabase());
    return Store(std::move(database));
}

Result<void> Store::execute(const QString &sql, const QStringList &values) const
{
    SORTIE_TRY(m_database->query(sql, values));
    return {};
}

Result<void> Store::reopen() const
{
    return m_database->connect();
}

Result<void> Store::transaction(const std::function<Result<void>()> &work) const
{
    return m_database->transaction(work);
}

Read<QList<Host>> Store::hosts() const
{
    SORTIE_LET(rows,
               m_database->query(
                   "SELECT name, address, identity_file, host_key, folder, jump FROM hosts ORDER BY name"));
    QList<Host> hosts;
    for (const QStringList &row : rows)
        hosts.append({row[0], row[1], row[2], row[3], row[4], row[5]});
    return hosts;
}

Result<void> Store::saveHost(const Host &host) const
{
    return execute("REPLACE INTO hosts VALUES (?, ?, ?, ?, ?, ?)",
                   {host.name, host.address, host.identityFile, host.hostKey, host.folder, host.jump});
}

Result<void> Store::removeHost(const QString &name) const
{
    SORTIE_TRY(execute("DELETE FROM machines WHERE target = ?", {name}));
    return execute("DELETE FROM hosts WHERE name = ?", {name});
}

Read<QString> Store::trustedFingerprint(const QString &server) const
{
    SORTIE_LET(rows, m_database->query("SELECT fingerprint FROM host_keys WHERE server = ?", {server}));
    return rows.value(0).value(0);
}

Result<void> Store::trust(const QString &server, const QString &fingerprint) const
{
    return execute("REPLACE INTO host_keys VALUES (?, ?)", {server, fingerprint});
}

Read<std::optional<MachineFacts>> Store::facts(const QString &target) const
{
    SORTIE_LET(rows, m_database->query("SELECT facts FROM machines WHERE target = ?", {target}));
    if (rows.isEmpty())
        return std::optional<MachineFacts>();
    const auto facts = fromJson<MachineFacts>(rows.first().first().toStdString());
    if (!facts)
        return damagedRecord("facts", target);
    return std::optional(*facts);
}

Read<QHash<QString, MachineFacts>> Store::allFacts(Damage &damage) const
{
    SORTIE_LET(rows, m_database->query("SELECT target, facts FROM machines"));
    QHash<QString, MachineFacts> all;
    for (const QStringList &row : std::as_const(rows)) {
        if (const auto parsed = fromJson<MachineFacts>(row[1].toStdString()))
            all.insert(row[0], *parsed);
        else
            damage.append(damagedRecord("facts", row[0]));
    }
    return all;
}

Result<void> Store::saveFacts(const QString &target, const MachineFacts &facts) const
{
    return execute("REPLACE INTO machines VALUES (?, ?)", {target, toQt(toJson(facts))});
}

Read<QList<Job>> Store::jobs(Damage *damage) const
{
    return queryJobs(*m_database, "1", {}, damage);
}

Read<QList<Job>> Store::latestJobs(int count, Damage *damage) const
{
    return queryJobs(*m_database, "rowid IN (SELECT rowid FROM jobs ORDER BY rowid DESC LIMIT ?)",
                     {QString::number(count)}, damage);
}

Read<QList<Job>> Store::openJobs(Damage *damage) const
{
    return queryJobs(*m_database, "has_journal = 0", {}, damage);
}

Read<std::optional<Job>> Store::findJob(const QString &id) const
{
    SORTIE_LET(found, queryJobs(*m_database, "id = ?", {id}));
    return found.isEmpty() ? std::optional<Job>() : std::move(found.first());
}

Read<Job> Store::job(const QString &id) const
{
    SORTIE_LET(exact, findJob(id));
    if (exact)
        return std::move(*exact);
    SORTIE_LET(found, queryJobs(*m_database, "?1 != '' AND id >= ?1 AND id < ?1 || '~'", {id}));

    found.removeIf(std::mem_fn(&Job::isFollower));
    if (found.size() == 1)
        return found.first();
    return makeError(ErrorCode::NotFound,
                     found.isEmpty()
                         ? Tr::tr("There is no job \"%1\". \"sortie job list\" shows them all.").arg(id)
                         : Tr::tr("Several jobs start with \"%1\". Give more of the id.").arg(id));
}

Result<void> Store::addJob(const Job &job) const
{
    return execute("INSERT INTO jobs (id, target, target_kind, spec_path, created_at, request, status) "
                   "VALUES (?, ?, ?, ?, ?, ?, ?)",
                   {job.id, job.target, nameOfTargetKind(job.targetKind), job.specPath,
                    QString::number(job.createdAt, 'f', 4), toQt(toJson(job.request)),
                    toQt(toJson(job.status))});
}

Result<void> Store::saveRequest(const QString &id, const JobRequest &request) const
{
    return execute("UPDATE jobs SET request = ? WHERE id = ?", {toQt(toJson(request)), id});
}

Result<void> Store::saveTarget(const QString &id, const TargetId &target) const
{
    return execute("UPDATE jobs SET target = ?, target_kind = ? WHERE id = ?",
                   {target.name, nameOfTargetKind(target.kind), id});
}

Result<void> Store::saveStatus(const QString &id, const JobStatus &status) const
{
    return m_database->transaction([&]() -> Result<void> {
        SORTIE_LET(before, job(id));
        if (!canChange(before.status.state, status.state))
            return {};
        if (before.status.state != status.state)
            qCInfo(jobLog, "Job %s: %s%s%s.", qUtf8Printable(id), nameOf(status.state),
                   status.reason.empty() ? "" : ", ", status.reason.name().c_str());
        return execute("UPDATE jobs SET status = ? WHERE id = ?", {toQt(toJson(status)), id});
    });
}

Result<void> Store::markJournalCopied(const QString &id) const
{
    return execute("UPDATE jobs SET has_journal = 1 WHERE id = ?", {id});
}

Result<void> Store::markOutputsFetched(const QString &id) const
{
    return execute("UPDATE jobs SET has_outputs = 1 WHERE id = ?", {id});
}

Result<void> Store::removeJob(const QString &id) const
{
    return execute("DELETE FROM jobs WHERE id = ?", {id});
}

Read<QList<Record>> Store::records(const QString &kind, const std::optional<QString> &id) const
{
    const QString select = "SELECT id, body FROM records WHERE kind = ? ";
    SORTIE_LET(rows, id ? m_database->query(select + "AND id = ?", {kind, *id})
                        : m_database->query(select + "ORDER BY rowid", {kind}));
    QList<Record> found;
    for (const QStringList &row : std::as_const(rows))
        found.append({kind, row[0], row[1]});
    return found;
}

Result<void> Store::putRecord(const QString &kind, const QString &id, const QJsonObject &json) const
{
    // A write that changes nothing would wake every window.
    return execute("INSERT INTO records VALUES (?, ?, ?) "
                   "ON CONFLICT DO UPDATE SET body = excluded.body WHERE body IS NOT excluded.body",
                   {kind, id, QJsonDocument(json).toJson(QJsonDocument::Compact)});
}

Result<void> Store::removeRecord(const QString &kind, const QString &id) const
{
    return execute("DELETE FROM records WHERE kind = ? AND id = ?", {kind, id});
}

} // namespace sortie::store
