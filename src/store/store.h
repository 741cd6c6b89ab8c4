#pragma once

#include "store/read.h"
#include "store/records.h"

#include <QHash>
#include <QJsonObject>

#include <functional>
#include <memory>

namespace sortie::store {

class Database;

/// A row of a Table, as it is stored.
struct Record {
    QString kind;
    QString id;
    QString body;

    /// Empty if the body is no JSON object.
    [[nodiscard]] QJsonObject json() const;
};

/// The user's hosts and jobs, and the records behind each Table. Thread-safe, and shared with other copies of
/// Sortie.
class Store {
public:
    static Result<Store> open();
    /// Takes up a file that was repaired, restored or moved away since.
    Result<void> reopen() const;

    Read<QList<Host>> hosts() const;
    Result<void> saveHost(const Host &host) const;
    Result<void> removeHost(const QString &name) const;

    /// Empty if there is none.
    Read<QString> trustedFingerprint(const QString &server) const;
    /// An empty fingerprint withdraws the trust.
    Result<void> trust(const QString &server, const QString &fingerprint) const;

    /// What a target was like when it was last asked.
    Read<std::optional<protocol::MachineFacts>> facts(const QString &target) const;
    Read<QHash<QString, protocol::MachineFacts>> allFacts(Damage &damage) const;
    Result<void> saveFacts(const QString &target, const protocol::MachineFacts &facts) const;

    /// Newest first.
    Read<QList<Job>> jobs(Damage *damage = nullptr) const;
    /// Those that were added last. Like openJobs(), it takes no longer with a long history.
    Read<QList<Job>> latestJobs(int count, Damage *damage = nullptr) const;
    /// Those whose journal is not complete here, which includes all that have not ended.
    Read<QList<Job>> openJobs(Damage *damage = nullptr) const;
    /// By its id, or by a start of it that no other job shares.
    Read<Job> job(const QString &id) const;
    /// By its whole id, for a job that may never have been added, or may have been removed.
    Read<std::optional<Job>> findJob(const QString &id) const;
    Result<void> addJob(const Job &job) const;
    Result<void> saveRequest(const QString &id, const protocol::JobRequest &request) const;
    Result<void> saveTarget(const QString &id, const TargetId &target) const;
    /// Ignores a status that cannot follow the stored one, which another client may have written.
    Result<void> saveStatus(const QString &id, const protocol::JobStatus &status) const;
    Result<void> markJournalCopied(const QString &id) const;
    Result<void> markOutputsFetched(const QString &id) const;
    Result<void> removeJob(const QString &id) const;

private:
    template <typename T>
    friend class Table;

    explicit Store(std::shared_ptr<Database> database) : m_database(std::move(database)) {}
    Result<void> execute(const QString &sql, const QStringList &values) const;
    Result<void> transaction(const std::function<Result<void>()> &work) const;
    /// Those of a kind, oldest first, or only the one with that id.
    Read<QList<Record>> records(const QString &kind, const std::optional<QString> &id = {}) const;
    Result<void> putRecord(const QString &kind, const QString &id, const QJsonObject &json) const;
    Result<void> removeRecord(const QString &kind, const QString &id) const;

    std::shared_ptr<Database> m_database;
};

} // namespace sortie::store
