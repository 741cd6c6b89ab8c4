#pragma once

#include "jobtestsupport.h"

#include <QProcess>

#define WAIT_UNTIL(...) QTRY_VERIFY_WITH_TIMEOUT((__VA_ARGS__), sortie::test::timeout)

namespace sortie::test {

/// One of this folder's Python servers, once it listens.
class ScriptServer {
public:
    ScriptServer(const QString &script, const QStringList &arguments);
    ~ScriptServer();

private:
    QProcess m_process;
};

/// relay.py, in front of the MinIO on port 9000.
class Relay {
public:
    explicit Relay(const Scratch &scratch);

    /// Also sets the counts back to 0.
    void setFault(const QByteArray &fault) const;
    [[nodiscard]] qint64 bytesPassed() const;
    [[nodiscard]] qint64 faults() const;
    /// A spec's `env` that sends its transfers through the relay, with `more` entries.
    static QByteArray env(const QByteArray &more = {});

private:
    const Scratch &m_scratch;
    std::optional<ScriptServer> m_server;
};

/// The same for the same seed.
QByteArray randomBytes(qsizetype size, quint32 seed);
QByteArray md5Of(const QByteArray &bytes);

/// The files below the folders that hold the text.
QByteArray filesWith(const QByteArray &text, const QStringList &folders);

/// Runs Python lines that write the archive `path`. They have `tarfile`, `zipfile`, and for a tar file
/// `add(tar, name, data, **fields)`.
QString makeArchive(const QString &path, const QString &lines);

} // namespace sortie::test
