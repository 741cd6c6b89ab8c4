#pragma once

#include "base/result.h"

#include <QStringList>

#include <memory>
#include <mutex>

struct sqlite3;

namespace sortie::store {

/// With the remedy.
Error damageIn(const QString &path, const Message &cause);

/// One SQLite connection, for any number of threads. Other processes may have the same file open.
class Database {
public:
    /// `migrations[n]` takes the file from version n to n + 1. A newer file is refused.
    static Result<std::unique_ptr<Database>> open(const QString &path, const QStringList &migrations);
    ~Database();

    /// Drops the connection, and makes a new one to whatever file now has the path.
    Result<void> connect();

    /// Runs one statement with a value for each "?", and returns its rows. Numbers go in and come out as
    /// text.
    Result<QList<QStringList>> query(const QString &sql, const QStringList &values = {});

    /// Keeps other threads and processes out between a read and the write that depends on it.
    template <typename Work>
    Result<void> transaction(Work work)
    {
        const std::scoped_lock lock(m_mutex);
        SORTIE_TRY(query("BEGIN IMMEDIATE"));
        Result<void> result = work();
        if (const auto committed = result ? query("COMMIT") : result.error(); !committed) {
            logIfFailed(query("ROLLBACK"));
            return committed.error();
        }
        return result;
    }

private:
    Database(QString path, QStringList migrations)
        : m_path(std::move(path)), m_migrations(std::move(migrations))
    {
    }
    Result<void> migrate();
    [[nodiscard]] Error lastError() const;

    QString m_path;
    QStringList m_migrations;
    sqlite3 *m_connection = nullptr;
    std::recursive_mutex m_mutex;
};

} // namespace sortie::store
