#include "store/database.h"

#include "base/log.h"
#include "store/read.h"
#include "support/text.h"

#include <sqlite3.h>

#include <filesystem>

namespace sortie::store {

namespace {

/// By name, since closing a descriptor would drop the locks of this process's other connections. SQLite gives
/// new log files the database's mode.
void closeToOthers(const QString &path)
{
    using std::filesystem::perms;
    for (const char *suffix : {"", "-wal", "-shm"}) {
        std::error_code ignored;
        std::filesystem::permissions(path.toStdString() + suffix, perms::group_all | perms::others_all,
                                     std::filesystem::perm_options::remove, ignored);
    }
}

Error failureIn(const QString &path, const Message &cause, const Message &remedy)
{
    return makeError(ErrorCode::StoreFailed,
                     Tr::tr("Cannot use Sortie's store %1: %2. %3").arg(path, cause, remedy));
}

} // namespace

bool isFailure(const Error &error)
{
    return error.code == ErrorCode::StoreFailed;
}

Error damageIn(const QString &path, const Message &cause)
{
    return failureIn(
        path, cause,
        Tr::tr("Restore it from a backup, or move it away to start with an empty list of jobs and hosts."));
}

Result<std::unique_ptr<Database>> Database::open(const QString &path, const QStringList &migrations)
{
    std::unique_ptr<Database> database(new Database(path, migrations));
    SORTIE_TRY(database->connect());
    return database;
}

Result<void> Database::connect()
{
    const std::scoped_lock lock(m_mutex);
    sqlite3_close(m_connection);
    if (sqlite3_open(qUtf8Printable(m_path), &m_connection) != SQLITE_OK)
        return lastError();
    closeToOthers(m_path);
    sqlite3_busy_timeout(m_connection, 20'000);
    // With the log's files left in place, the store can still be read when the disk has no room for new ones.
    int keepsFiles = 1;
    sqlite3_file_control(m_connection, "main", SQLITE_FCNTL_PERSIST_WAL, &keepsFiles);
    // This fails when two new processes race to set it, and then the other one has. Any other cause fails
    // below too.
    debugIfFailed(query("PRAGMA journal_mode = WAL"));
    SORTIE_TRY(query("PRAGMA synchronous = NORMAL"));
    SORTIE_TRY(query("PRAGMA journal_size_limit = 0"));
    return migrate();
}

Database::~Database()
{
    sqlite3_close(m_connection);
}

Result<void> Database::migrate()
{
    const auto version = [this]() -> Result<int> {
        SORTIE_LET(rows, query("PRAGMA user_version"));
        return rows.first().first().toInt();
    };
    SORTIE_LET(found, version());
    if (found > m_migrations.size())
        return makeError(ErrorCode::Unsupported,
                         Tr::tr("%1 has format version %2, from a newer Sortie. Update this one.")
                             .arg(m_path, QString::number(found)));
    if (found == m_migrations.size())
        return {};
    return transaction([&]() -> Result<void> {
        SORTIE_LET(current, version()); // Again: another process may have been first.
        for (qsizetype next = current; next < m_migrations.size(); ++next) {
            const QString script = m_migrations[next] + QString("; PRAGMA user_version = %1").arg(next + 1);
            if (sqlite3_exec(m_connection, qUtf8Printable(script), nullptr, nullptr, nullptr) != SQLITE_OK)
                return lastError();
        }
        return {};
    });
}

Result<QList<QStringList>> Database::query(const QString &sql, const QStringList &values)
{
    const std::scoped_lock lock(m_mutex);
    sqlite3_stmt *raw = nullptr;
    if (sqlite3_prepare_v2(m_connection, qUtf8Printable(sql), -1, &raw, nullptr) != SQLITE_OK)
        return lastError();
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> statement(raw, sqlite3_finalize);
    for (int index = 0; index < values.size(); ++index) {
        const std::string value = values[index].toStdString();
        sqlite3_bind_text(raw, index + 1, value.c_str(), int(value.size()), SQLITE_TRANSIENT);
    }
    QList<QStringList> rows;
    int step = sqlite3_step(raw);
    for (; step == SQLITE_ROW; step = sqlite3_step(raw)) {
        QStringList &row = rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(raw); ++column)
            row.append(QString::fromUtf8(reinterpret_cast<const char *>(sqlite3_column_text(raw, column))));
    }
    if (step != SQLITE_DONE)
        return lastError();
    return rows;
}

Error Database::lastError() const
{
    const int code = sqlite3_errcode(m_connection);
    if (code == SQLITE_FULL)
        return makeError(
            ErrorCode::DiskFull,
            Tr::tr("Cannot write %1: the disk is full. Free some space and try again.").arg(m_path));
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return damageIn(m_path, sqlite3_errmsg(m_connection));
    return failureIn(m_path, sqlite3_errmsg(m_connection),
                     code == SQLITE_BUSY
                         ? Tr::tr("Close any other program that has it open, and try again.")
                         : Tr::tr("Check that its folder can be written and has free space."));
}

} // namespace sortie::store
