#include "targets/ssh/sshentry.h"

#include "base/hash.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/process.h"
#include "support/paths.h"
#include "support/quoting.h"
#include "support/text.h"
#include "targets/ssh/hosts.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace sortie::targets {

namespace {

using link::SshAddress;

const QString aliasEnding = QStringLiteral(".sortie");

QString entriesFolder()
{
    return paths::config() + "/ssh";
}

QString userConfig()
{
    return QDir::homePath() + "/.ssh/config";
}

/// Names that differ get aliases that differ.
QString aliasFor(const QString &name)
{
    static const QRegularExpression odd("[^a-z0-9_-]+");
    const QString plain = name.toLower().replace(odd, "_");
    const QString mark = '-' + toQt(digestOf(name.toStdString()).hex()).left(6);
    return plain + (plain == name ? QString() : mark) + aliasEnding;
}

QString knownHostsFile(const QString &name)
{
    return entriesFolder() + '/' + aliasFor(name) + ".known_hosts";
}

/// OpenSSH expands tokens such as %h in paths and in commands.
QString withoutTokens(QString text)
{
    return text.replace('%', "%%");
}

QString configWord(const QString &text)
{
    static const QRegularExpression special(R"([\s"'\\#=])");
    return text.contains(special) ? link::quotedForOpenSsh(text) : text;
}

QString pathSetting(const QString &keyword, const QString &path)
{
    return keyword + '=' + configWord(withoutTokens(path));
}

QStringList identityArguments(const QString &file)
{
    // With -i, ssh looks for the file before it expands the tokens, and then again after.
    return file.contains('%') ? QStringList{"-o", pathSetting("IdentityFile", file)}
                              : QStringList{"-i", file};
}

QStringList destinationArguments(const SshAddress &address)
{
    const QString destination = address.user.isEmpty() ? address.host : address.user + '@' + address.host;
    return address.port == 0 ? QStringList{destination}
                             : QStringList{"-p", QString::number(address.port), destination};
}

/// Sortie offers a host's key to its jump hosts too, after their own. ProxyJump would not.
Result<QString> proxyCommand(const QStringList &jumps, const QString &identityFile)
{
    QString command;
    for (const QString &jump : jumps) {
        SORTIE_LET(address, SshAddress::parse(jump));
        SORTIE_LET(endpoint, link::resolveEndpoint(address));
        QStringList words{"ssh"};
        for (const QString &file : endpoint.identityFiles + QStringList{identityFile}) {
            if (QFileInfo::exists(file))
                words += identityArguments(file);
        }
        if (!command.isEmpty())
            words << "-o" << "ProxyCommand=" + command;
        words += destinationArguments(address);
        for (QString &word : words)
            word = withoutTokens(readableShellWord(word));
        words.insert(1, "-W \"[%h]:%p\"");
        command = words.join(' ');
    }
    return "ProxyCommand=" + command;
}

Result<void> writePrivately(const QString &path, const QString &text)
{
    SORTIE_TRY(makeFolders(parentOf(path.toStdString())));
    return replaceFile(path.toStdString(), text.toStdString(), 0600);
}

} // namespace

Result<QStringList> sshArguments(const SshAddress &address, const QString &identityFile,
                                 const QStringList &jumps)
{
    QStringList words;
    if (!identityFile.isEmpty())
        words << identityArguments(identityFile) << "-o" << "IdentitiesOnly=yes";
    if (!jumps.isEmpty() && identityFile.isEmpty()) {
        words << "-J" << jumps.join(',');
    } else if (!jumps.isEmpty()) {
        SORTIE_LET(proxy, proxyCommand(jumps, identityFile));
        words << "-o" << proxy;
    }
    return words + destinationArguments(address);
}

Result<SshEntry> entryForHost(const store::Host &host)
{
    // The address may be an alias of the user's, whose settings do not apply under another name.
    SORTIE_LET(endpoint, jobs::endpointOf(host));
    QStringList settings{"HostName=" + withoutTokens(endpoint.host), "Port=" + QString::number(endpoint.port),
                         "User=" + configWord(endpoint.user)};
    for (const QString &file : endpoint.identityFiles) {
        if (QFileInfo::exists(file))
            settings << pathSetting("IdentityFile", file);
    }
    if (endpoint.identitiesOnly)
        settings << "IdentitiesOnly=yes";
    if (!endpoint.identityAgent.isEmpty())
        settings << pathSetting("IdentityAgent", endpoint.identityAgent);
    if (!endpoint.hostKeyAlias.isEmpty())
        settings << "HostKeyAlias=" + configWord(endpoint.hostKeyAlias);
    if (!endpoint.jumps.isEmpty() && !host.identityFile.isEmpty()) {
        SORTIE_LET(proxy, proxyCommand(endpoint.jumps, host.identityFile));
        settings << proxy;
    } else if (!endpoint.jumps.isEmpty()) {
        settings << "ProxyJump=" + endpoint.jumps.join(',');
    } else if (!endpoint.proxyCommand.isEmpty()) {
        settings << "ProxyCommand=" + withoutTokens(endpoint.proxyCommand);
    }
    return SshEntry{aliasFor(host.name), settings};
}

SshEntry entryForRented(const QString &name, const SshAddress &address, const QString &identityFile)
{
    QStringList settings{"HostName=" + withoutTokens(address.host),
                         "Port=" + QString::number(address.port > 0 ? address.port : 22),
                         pathSetting("IdentityFile", identityFile), "IdentitiesOnly=yes"};
    if (!address.user.isEmpty())
        settings << "User=" + address.user;
    return {aliasFor(name), settings + hostKeySettings(name)};
}

QStringList hostKeySettings(const QString &name)
{
    return {"HostKeyAlias=" + aliasFor(name), pathSetting("UserKnownHostsFile", knownHostsFile(name))};
}

Result<void> pinHostKey(const QString &name, const SshAddress &address, const QString &fingerprint)
{
    const auto keyAmong = [&fingerprint](const std::string &lines) {
        for (const QString &line : toQt(lines).split('\n')) {
            const QByteArray key = QByteArray::fromBase64(line.section(' ', 2, 2).toLatin1());
            const QByteArray hash = QCryptographicHash::hash(key, QCryptographicHash::Sha256);
            if (fingerprint.toLatin1() == "SHA256:" + hash.toBase64(QByteArray::OmitTrailingEquals))
                return line.section(' ', 1, 2);
        }
        return QString();
    };
    if (!keyAmong(readFile(knownHostsFile(name).toStdString()).valueOr({})).isEmpty())
        return {};
    const std::string port = std::to_string(address.port > 0 ? address.port : 22);
    SORTIE_LET(shown, captureOutput({{"ssh-keyscan", "-p", port, "--", address.host.toStdString()}},
                                    std::chrono::seconds(30)));
    const QString key = keyAmong(shown);
    if (key.isEmpty())
        return makeError(
            ErrorCode::HostKeyChanged,
            Tr::tr("The machine %1 did not show the host key that Sortie knows. Check under Machines "
                   "that it is still running.")
                .arg(name));
    return writePrivately(knownHostsFile(name), aliasFor(name) + ' ' + key + '\n');
}

Result<void> writeEntry(const SshEntry &entry)
{
    static const QRegularExpression control(R"(\p{Cc})");
    if (entry.settings.join(' ').contains(control))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "OpenSSH's settings cannot hold a path with a line break. Give the key file another name."));
    // As a pattern, since Sortie would offer a plain name as one more host of the user's.
    const QString pattern = entry.alias.chopped(aliasEnding.size()) + '?' + aliasEnding.mid(1);
    QString text = "# Sortie writes this file anew whenever it opens an editor.\nHost " + pattern + '\n';
    for (const QString &setting : entry.settings)
        text += "    " + setting.section('=', 0, 0) + ' ' + setting.section('=', 1) + '\n';
    return writePrivately(entriesFolder() + '/' + entry.alias + ".conf", text);
}

void removeEntriesExcept(const QStringList &names)
{
    QStringList aliases;
    std::ranges::transform(names, std::back_inserter(aliases), aliasFor);
    for (const QFileInfo &file :
         QDir(entriesFolder()).entryInfoList({"*.conf", "*.known_hosts"}, QDir::Files)) {
        if (!aliases.contains(file.completeBaseName()))
            removeFile(file.filePath().toStdString());
    }
}

QString includeLine()
{
    return "Include " + configWord(entriesFolder() + "/*.conf");
}

bool isIncluded(const SshEntry &entry)
{
    if (readFile(userConfig().toStdString()).valueOr({}).starts_with(includeLine().toStdString() + '\n'))
        return true;
    // The user may have put it elsewhere, or written it in another way.
    const Result<link::SshEndpoint> known = link::resolveEndpoint({.host = entry.alias});
    return known && entry.settings.contains("HostName=" + withoutTokens(known->host)) &&
           entry.settings.contains("Port=" + QString::number(known->port));
}

Result<void> addIncludeLine()
{
    const auto add = []() -> Result<void> {
        const QFileInfo config(userConfig());
        if (!config.dir().exists())
            QDir().mkdir(config.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        if (!config.exists() && !config.isSymLink())
            return writePrivately(config.filePath(), includeLine() + '\n');
        const std::string path = config.canonicalFilePath().toStdString(); // A link to it stays a link.
        SORTIE_LET(text, readFile(path));
        if (!config.isWritable())
            return Error{ErrorCode::Denied};
        return replaceFile(path, includeLine().toStdString() + "\n\n" + text, fileStatus(path).permissions);
    };
    const Result<void> added = add();
    if (added)
        return {};
    return makeError(ErrorCode::Failed,
                     Tr::tr("Sortie cannot change ~/.ssh/config. Put this line at its top yourself: %1")
                         .arg(includeLine()),
                     toQt(added.error().message.english()));
}

} // namespace sortie::targets
