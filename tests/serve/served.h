#pragma once

#include "testsupport.h"

#include <QJsonDocument>
#include <QProcess>

namespace sortie::test {

/// `sortie serve` on a free port, for as long as this lives.
class Served {
public:
    explicit Served(const QStringList &words);
    ~Served();

    /// Empty if it did not start.
    [[nodiscard]] QString url() const
    {
        return m_port > 0 ? "http://127.0.0.1:" + QString::number(m_port) : "";
    }
    [[nodiscard]] quint16 port() const { return quint16(m_port); }
    /// The process id of its sortie-infer.
    [[nodiscard]] int worker() const;
    QProcess &process() { return m_process; }

private:
    QProcess m_process;
    int m_port = 0;
};

struct HttpAnswer {
    int status = 0;
    QByteArray body;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(body); }
};

HttpAnswer curl(const QString &url, const QStringList &options = {});
/// The file as the body.
HttpAnswer post(const QString &url, const QString &file, const QStringList &options = {});

QString examplePath(const QString &relative);
/// One image's list from `sortie predict --json`.
QJsonDocument predicted(const QString &weights, const QString &image, const QStringList &options = {});

} // namespace sortie::test
