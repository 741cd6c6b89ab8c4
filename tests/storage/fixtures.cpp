#include "fixtures.h"

#include "platform/files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRandomGenerator>

namespace sortie::test {

static const QString python = QStringLiteral("/usr/bin/python3");

ScriptServer::ScriptServer(const QString &script, const QStringList &arguments)
{
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.start(python, QStringList{sourcePath("tests/storage/" + script)} + arguments);
    if (!m_process.waitForReadyRead(timeout))
        qFatal("%s did not start", qPrintable(script));
}

ScriptServer::~ScriptServer()
{
    m_process.kill();
    m_process.waitForFinished();
}

Relay::Relay(const Scratch &scratch) : m_scratch(scratch)
{
    setFault({});
    m_server.emplace("relay.py", QStringList{"9001", "9000", scratch.path("relay")});
}

void Relay::setFault(const QByteArray &fault) const
{
    m_scratch.write("relay/bytes", {});
    m_scratch.write("relay/faults", {});
    logIfFailed(replaceFile(m_scratch.path("relay/fault").toStdString(), fault.toStdString(), 0666,
                            Durability::Cached));
}

qint64 Relay::bytesPassed() const
{
    return QFileInfo(m_scratch.path("relay/bytes")).size() * 65536;
}

qint64 Relay::faults() const
{
    return QFileInfo(m_scratch.path("relay/faults")).size();
}

QByteArray Relay::env(const QByteArray &more)
{
    return "env: {AWS_ENDPOINT_URL: 'http://127.0.0.1:9001', " + more + "}\n";
}

QByteArray randomBytes(qsizetype size, quint32 seed)
{
    QByteArray bytes((size + 3) / 4 * 4, 0);
    QRandomGenerator(seed).fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
    return bytes.left(size);
}

QByteArray md5Of(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex();
}

QByteArray filesWith(const QByteArray &text, const QStringList &folders)
{
    const Outcome found = runProgram("grep", QStringList{"-rlF", "-D", "skip", "-e", text} + folders);
    return found.out + found.err;
}

QString makeArchive(const QString &path, const QString &lines)
{
    QDir().mkpath(QFileInfo(path).path());
    const QString helpers = R"(import io, sys, tarfile, zipfile
path = sys.argv[1]
def add(tar, name, data=b"", **fields):
    entry = tarfile.TarInfo(name)
    entry.size = len(data)
    for field, value in fields.items():
        setattr(entry, field, value)
    tar.addfile(entry, io.BytesIO(data))
)";
    if (const Outcome made = runProgram(python, {"-X", "utf8", "-c", helpers + lines, path});
        made.status != 0)
        qFatal("%s", made.err.constData());
    return path;
}

} // namespace sortie::test
