#include "store/store.h"

#include "protocol/codec.h"
#include "store/tables.h"
#include "support/localised.h"
#include "support/logging.h"
#include "support/text.h"

#include <QJsonDocument>

namespace sortie::store {

using namespace protocol;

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

QString Store::firstValue(const QString &sql, const QStringList &values) const
{
    return m_database->query(sql, values).valueOr({}).value(0).value(0);
}

Result<QList<Host>> Store::hosts() const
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

QString Store::trustedFingerprint(const QString &server) const
{
    return firstValue("SELECT fingerprint FROM host_keys WHERE server = ?", {server});
}

Result<void> Store::trust(const QString &server, const QString &fingerprint) const
{
    return execute("REPLACE INTO host_keys VALUES (?, ?)", {server, fingerprint});
}

std::optional<MachineFacts> Store::facts(const QString &target) const
{
    const auto facts = fromJson<MachineFacts>(
        firstValue("SELECT facts FROM machines WHERE target = ?", {target}).toStdString());
    return facts ? std::optional(*facts) : std::nullopt;
}

Result<void> Store::saveFacts(const QString &target, const MachineFacts &facts) const
{
    return execute("REPLACE INTO machines VALUES (?, ?)", {target, toQt(toJson(facts))});
}

Result<QList<Job>> Store::jobs() const
{
    return queryJobs(*m_database, "1", {});
}

Result<QList<Job>> Store::latestJobs(int count) const
{
    return queryJobs(*m_database, "rowid IN (SELECT rowid FROM jobs ORDER BY rowid DESC LIMIT ?)",
                     {QString::number(count)});
}

Result<QList<Job>> Store::openJobs() const
{
    return queryJobs(*m_database, "has_journal = 0", {});
}

Result<Job> Store::job(const QString &id) const
{
    SORTIE_LET(found, queryJobs(*m_database, "?1 != '' AND id >= ?1 AND id < ?1 || '~'", {id}));
    if (const auto exact = std::ranges::find(found, id, &Job::id); exact != found.end())
        return *exact;
    found.removeIf(std::mem_fn(&Job::isFollower));
    if (found.size() == 1)
        return found.first();
    return makeError(ErrorCode::NotFound,
                     found.isEmpty()
                         ? Tr::tr("There is no job \"%1\". \"sortie job list\" shows them all.").arg(id)
                         : Tr::tr("Several jobs start with \"%1\". Give more of the id.").arg(id));
}

static QString stored(JobStatus status)
{
    status.message = inEnglish(toQt(status.message)).toStdString();
    return toQt(toJson(status));
}

Result<void> Store::addJob(const Job &job) const
{
    return execute(
        "INSERT INTO jobs (id, target, spec_path, created_at, request, status) VALUES (?, ?, ?, ?, ?, ?)",
        {job.id, job.target, job.specPath, QString::number(job.createdAt, 'f', 4), toQt(toJson(job.request)),
         stored(job.status)});
}

Result<void> Store::saveRequest(const QString &id, const JobRequest &request) const
{
    return execute("UPDATE jobs SET request = ? WHERE id = ?", {toQt(toJson(request)), id});
}

Result<void> Store::saveTarget(const QString &id, const QString &target) const
{
    return execute("UPDATE jobs SET target = ? WHERE id = ?", {target, id});
}

Result<void> Store::saveStatus(const QString &id, const JobStatus &status) const
{
    return m_database->transaction([&]() -> Result<void> {
        SORTIE_LET(before, job(id));
        if (!canChange(before.status.state, status.state))
            return {};
        if (before.status.state != status.state)
            qCInfo(jobLog, "Job %s: %s%s%s.", qUtf8Printable(id), nameOf(status.state),
                   status.reason.empty() ? "" : ", ", status.reason.c_str());
        return execute("UPDATE jobs SET status = ? WHERE id = ?", {stored(status), id});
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

Result<QList<QJsonObject>> Store::records(const QString &kind) const
{
    SORTIE_LET(rows, m_database->query("SELECT body FROM records WHERE kind = ? ORDER BY rowid", {kind}));
    QList<QJsonObject> found;
    for (const QStringList &row : rows)
        found.append(QJsonDocument::fromJson(row[0].toUtf8()).object());
    return found;
}

Result<QJsonObject> Store::record(const QString &kind, const QString &id) const
{
    SORTIE_LET(rows, m_database->query("SELECT body FROM records WHERE kind = ? AND id = ?", {kind, id}));
    return QJsonDocument::fromJson(rows.value(0).value(0).toUtf8()).object();
}

Result<void> Store::changeRecord(const QString &kind, const QString &id,
                                 const std::function<void(QJsonObject &)> &edit) const
{
    return m_database->transaction([&]() -> Result<void> {
        SORTIE_LET(before, record(kind, id));
        QJsonObject body = before;
        edit(body);
        if (body == before)
            return {};
        if (body.isEmpty())
            return execute("DELETE FROM records WHERE kind = ? AND id = ?", {kind, id});
        return execute("INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
                       {kind, id, QJsonDocument(body).toJson(QJsonDocument::Compact)});
    });
}

} // namespace sortie::store
