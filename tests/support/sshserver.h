#pragma once

#include "testsupport.h"

#include <QProcess>

namespace sortie::test {

/// A real OpenSSH server on loopback, for tests that run under offline.sh. It needs root.
/// Logging in gives a home folder inside the scratch folder, and this process's HOME is moved there too.
class SshServer {
public:
    /// `settings` are lines of sshd_config that override the defaults, which accept only keyFile().
    SshServer(const Scratch &scratch, QString name, int port, const QStringList &settings = {});
    ~SshServer();

    /// Why this machine cannot run one; empty if it can.
    static QString obstacle();

    void start();
    /// Also drops its connections. Jobs go on.
    void stop();
    void dropConnections() const;
    /// Takes effect at the next start().
    void replaceHostKey() const;

    [[nodiscard]] QString path(const QString &relative) const;
    [[nodiscard]] QString address() const { return "root@127.0.0.1:" + QString::number(m_port); }
    [[nodiscard]] QString keyFile() const { return path("user"); }
    [[nodiscard]] QString home() const { return path("home"); }
    [[nodiscard]] QString fingerprint(const QString &hostKeyName = "host") const;

    /// Adds it to Sortie under its name, with its key and fingerprint.
    void addAsHost(const QStringList &options = {}) const;

private:
    const Scratch &m_scratch;
    QString m_name;
    int m_port;
    QProcess m_process;
};

void makeSshKey(const QString &path, const QString &type = "ed25519", const QString &passphrase = {});

} // namespace sortie::test
