#pragma once

#include "link/ssh/endpoint.h"
#include "store/records.h"

/// Tells OpenSSH what only Sortie knows about a machine: as arguments, or as an entry of its configuration.
/// Entries lie in Sortie's own folder, and count once ~/.ssh/config includes them.
namespace sortie::targets {

struct SshEntry {
    QString alias;
    QStringList settings; ///< Each is "Keyword=value".
};

/// They end with the destination. `identityFile` may be empty.
Result<QStringList> sshArguments(const link::SshAddress &address, const QString &identityFile,
                                 const QStringList &jumps);

Result<SshEntry> entryForHost(const store::Host &host);
SshEntry entryForRented(const QString &name, const link::SshAddress &address, const QString &identityFile);

/// Providers reuse their addresses, so a rented machine's host key is kept under its name, in a file of its
/// own.
QStringList hostKeySettings(const QString &name);
/// Fills that file with the server's key, if it has this fingerprint.
Result<void> pinHostKey(const QString &name, const link::SshAddress &address, const QString &fingerprint);

Result<void> writeEntry(const SshEntry &entry);
/// By the names that the machines have in Sortie.
void removeEntriesExcept(const QStringList &names);

/// What belongs at the top of ~/.ssh/config.
QString includeLine();
/// Whether ssh knows the entry, which has been written.
bool isIncluded(const SshEntry &entry);
/// Only with the user's consent.
Result<void> addIncludeLine();

} // namespace sortie::targets
