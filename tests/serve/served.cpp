#include "served.h"

#include <QDir>
#include <QJsonArray>

namespace sortie::test {

constexpr int timeout = 120'000;

Served::Served(const QStringList &words)
{
    m_process.start(buildPath("bin/sortie"), QStringList{"serve", "--json", "--port", "0"} + words);
    while (!m_process.canReadLine() && m_process.waitForReadyRead(timeout)) {
    }
    m_port = QJsonDocument::fromJson(m_process.readLine())["port"].toInt();
}

Served::~Served()
{
    m_process.terminate();
    m_process.waitForFinished(timeout);
}

int Served::worker() const
{
    const QByteArray parent = "\nPPid:\t" + QByteArray::number(m_process.processId()) + '\n';
    for (const QString &process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (contentsOf("/proc/" + process + "/status").contains(parent))
            return process.toInt();
    }
    qFatal("The server has no worker");
}

HttpAnswer curl(const QString &url, const QStringList &options)
{
    const QByteArray output =
        runProgram("curl",
                   QStringList{"--silent", "--noproxy", "*", "--write-out", "%{http_code}", url} + options)
            .out;
    return {output.right(3).toInt(), output.left(output.size() - 3)};
}

HttpAnswer post(const QString &url, const QString &file, const QStringList &options)
{
    return curl(url, QStringList{"--data-binary", '@' + file} + options);
}

QString examplePath(const QString &relative)
{
    return sourcePath("resources/example/" + relative);
}

QJsonDocument predicted(const QString &weights, const QString &image, const QStringList &options)
{
    const QJsonDocument all = runSortie(QStringList{"predict", weights, image, "--json"} + options).json();
    return QJsonDocument(all[QFileInfo(image).fileName()].toArray());
}

} // namespace sortie::test
