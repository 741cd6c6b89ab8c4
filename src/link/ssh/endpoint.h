#pragma once

#include "base/result.h"

#include <QHash>
#include <QStringList>

namespace sortie::link {

/// What the user wrote for a host: [USER@]HOST[:PORT]. The host may be an alias from ~/.ssh/config.
struct SshAddress {
    QString user;
    QString host;
    int port = 0; ///< 0 leaves it to the configuration.

    /// Refuses anything that `ssh` or a ProxyCommand could read as an option or as shell syntax.
    static Result<SshAddress> parse(const QString &text);
};

/// All that is needed to reach one server.
struct SshEndpoint {
    QString host;
    int port = 22;
    QString user;
    QStringList identityFiles;
    bool identitiesOnly = false;
    QString identityAgent;
    QStringList knownHostsFiles;
    QString hostKeyAlias;
    QStringList jumps; ///< Addresses, nearest first.
    QString proxyCommand;
    SshAddress address; ///< What it was resolved from.
    QString chosenKey;  ///< A key file that the user gave to Sortie, and of which `ssh` knows nothing.
    QHash<QString, QStringList> settings; ///< All that `ssh -G` printed. Empty where there is no `ssh`.

    [[nodiscard]] QString setting(const char *name, const QString &fallback = {}) const
    {
        return settings.value(name).value(0, fallback);
    }
    [[nodiscard]] QString account() const { return user + '@' + label(); }
    /// "host", or "host:port" for an unusual port.
    [[nodiscard]] QString label() const;
    /// The name under which its host key is trusted. Jump hosts are part of it: private addresses repeat
    /// behind them.
    [[nodiscard]] QString serverName() const
    {
        return jumps.isEmpty() ? label() : label() + " via " + jumps.join(',');
    }
    /// Names the account's password in the keychain.
    [[nodiscard]] QString passwordKey() const { return "ssh-password/" + user + '@' + serverName(); }
};

/// Applies ~/.ssh/config and the system's settings by asking OpenSSH, whose reading of them is the one that
/// the user knows.
Result<SshEndpoint> resolveEndpoint(const SshAddress &address);

/// The jump hosts, nearest first, and then the endpoint itself.
Result<QList<SshEndpoint>> routeTo(const SshEndpoint &endpoint);

/// OpenSSH takes the home folder from the list of users, and Sortie from HOME.
bool sharesHomeWithOpenSsh();
/// The words with which `ssh` reads the settings that Sortie does, ending with the host.
Result<QStringList> openSshDestination(const SshAddress &address);
/// A path as one word of an OpenSSH setting.
QString quotedForOpenSsh(QString path);

/// The names on `Host` lines of ~/.ssh/config and the files that it includes, apart from patterns.
QStringList configuredHostAliases();

} // namespace sortie::link
