#include "link/ssh/hostkeys.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace sortie::link {

static HostKey describe(ssh_key key, const QString &server)
{
    unsigned char *hash = nullptr;
    std::size_t size = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != 0)
        return {server};
    const QByteArray bytes(reinterpret_cast<const char *>(hash), qsizetype(size));
    ssh_clean_pubkey_hash(&hash);
    return {server, ssh_key_type_to_char(ssh_key_type(key)),
            "SHA256:" + bytes.toBase64(QByteArray::OmitTrailingEquals)};
}

/// The key on a known_hosts line, if the line is about the server.
static std::optional<HostKey> parseLine(std::string line, const QString &name)
{
    std::ranges::replace(line, '\t', ' ');
    ssh_knownhosts_entry *entry = nullptr;
    if (ssh_known_hosts_parse_line(qUtf8Printable(name), line.c_str(), &entry) != SSH_OK)
        return std::nullopt;
    HostKey key = describe(entry->publickey, name);
    ssh_knownhosts_entry_free(entry);
    return key;
}

KnownKeys readKnownKeys(const SshEndpoint &endpoint)
{
    constexpr std::string_view revokedMarker = "@revoked";
    constexpr std::string_view authorityMarker = "@cert-authority";
    KnownKeys known;
    known.name = !endpoint.hostKeyAlias.isEmpty() ? endpoint.hostKeyAlias
                 : endpoint.port == 22
                     ? endpoint.host
                     : QString("[%1]:%2").arg(endpoint.host, QString::number(endpoint.port));
    for (const QString &file : endpoint.knownHostsFiles) {
        const std::string text = readFile(file.toStdString()).valueOr({});
        for (const std::string_view rawLine : split(text, '\n')) {
            const std::string_view line = trimmed(rawLine);
            if (line.starts_with(revokedMarker)) {
                if (const auto key =
                        parseLine(std::string(trimmed(line.substr(revokedMarker.size()))), known.name))
                    known.revoked.append(key->fingerprint);
            } else if (line.starts_with(authorityMarker)) {
                // For an unusual port, OpenSSH also tries the name without it.
                const std::string rest(trimmed(line.substr(authorityMarker.size())));
                known.hasAuthority |= parseLine(rest, known.name) || parseLine(rest, endpoint.host);
            } else if (!line.empty() && line.front() != '#' && line.front() != '@') {
                if (const auto key = parseLine(std::string(line), known.name)) {
                    known.file = known.accepted.isEmpty() ? file : known.file;
                    known.accepted.append(*key);
                }
            }
        }
    }
    return known;
}

QString KnownKeys::keyTypes() const
{
    if (accepted.isEmpty())
        return {};
    QStringList types;
    for (const HostKey &key : accepted)
        types += key.type == "ssh-rsa" ? QStringList{"rsa-sha2-512", "rsa-sha2-256"} : QStringList{key.type};
    // The others follow, so that a server with only a new kind of key is reported as changed, not as
    // unreachable.
    types += {"ssh-ed25519", "ecdsa-sha2-nistp256", "rsa-sha2-512"};
    types.removeDuplicates();
    return types.join(',');
}

static Error changedKey(const HostKey &key, const QString &expected, const Message &remedy)
{
    return makeError(ErrorCode::HostKeyChanged,
                     Tr::tr("The host key of %1 has changed, so Sortie refused to connect: someone may be "
                            "impersonating it. If you know that the machine was reinstalled, %2")
                         .arg(key.server, remedy),
                     expected.isEmpty()
                         ? key.fingerprint
                         : QString(Tr::tr("Expected %1\nFound    %2").arg(expected, key.fingerprint)));
}

Error changedKeyError(const HostKey &key, const QString &expected, const QString &file, const QString &name)
{
    return changedKey(key, expected,
                      Tr::tr("run: ssh-keygen -f %1 -R '%2'").arg(paths::abbreviated(file), name));
}

Error revokedKeyError(const QString &server)
{
    return makeError(
        ErrorCode::HostKeyChanged,
        Tr::tr("The host key of %1 is revoked in known_hosts. Ask its administrator for the new one.")
            .arg(server));
}

Result<void> checkHostKey(const HostKey &key, const KnownKeys &known, const QString &trusted,
                          SshDelegate &delegate)
{
    if (key.fingerprint.isEmpty() || known.revoked.contains(key.fingerprint))
        return revokedKeyError(key.server);
    if (key.fingerprint == trusted)
        return {};
    if (!trusted.isEmpty())
        return changedKey(key, trusted, Tr::tr("remove the host from Sortie and add it again."));
    if (std::ranges::count(known.accepted, key.fingerprint, &HostKey::fingerprint) > 0)
        return {};
    if (!known.accepted.isEmpty())
        return changedKeyError(key, known.accepted.first().fingerprint, known.file, known.name);
    return delegate.trust(key);
}

HostKey presentedKey(const SshSession &session, const QString &server)
{
    ssh_key raw = nullptr;
    ssh_get_server_publickey(session.get(), &raw);
    const SshKey key(raw);
    return key ? describe(key.get(), server) : HostKey{server};
}

} // namespace sortie::link
