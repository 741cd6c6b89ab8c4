#include "link/ssh/endpoint.h"

#include "platform/files.h"
#include "platform/process.h"
#include "platform/user.h"
#include "support/paths.h"
#include "support/text.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace sortie::link {

namespace {

using Settings = QHash<QString, QStringList>;

QString sshFolder()
{
    return QDir::homePath() + "/.ssh";
}

QString localUser()
{
    const QString name = QString::fromStdString(userName());
    return name.isEmpty() ? qEnvironmentVariable("USER") : name;
}

Result<Settings> readSettings(const SshAddress &address)
{
    const std::string config = (sshFolder() + "/config").toStdString();
    if (!pathExists(config) || findProgram("ssh", currentVariables()).empty())
        return Settings();
    std::vector<std::string> command{"ssh", "-G", "-F", config};
    if (!address.user.isEmpty())
        command.insert(command.end(), {"-l", address.user.toStdString()});
    if (address.port != 0)
        command.insert(command.end(), {"-p", std::to_string(address.port)});
    command.insert(command.end(), {"--", address.host.toStdString()});
    const auto output = captureOutput({command}, std::chrono::seconds(20));
    if (!output)
        return makeError(ErrorCode::BadInput,
                         Tr::tr("OpenSSH cannot read ~/.ssh/config. Correct the line that it names."),
                         toQt(output.error().detail));
    Settings settings;
    for (const QString &line : toQt(*output).split('\n'))
        settings[line.section(' ', 0, 0)].append(line.section(' ', 1));
    return settings;
}

QString expandTokens(const QString &text, const SshEndpoint &endpoint, const SshAddress &address)
{
    const QHash<QChar, QString> tokens{
        {'%', "%"},           {'h', endpoint.host}, {'p', QString::number(endpoint.port)},
        {'r', endpoint.user}, {'n', address.host},  {'d', QDir::homePath()},
        {'u', localUser()}};
    QString result;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const bool isToken = text[at] == '%' && at + 1 < text.size() && tokens.contains(text[at + 1]);
        result += isToken ? tokens.value(text[++at]) : text[at];
    }
    return paths::expanded(result);
}

void collectAliases(const QString &file, int depth, QStringList &aliases)
{
    static const QRegularExpression directive(R"(^\s*(host|include)[\s=]+([^#]*))",
                                              QRegularExpression::CaseInsensitiveOption);
    for (const QString &line : toQt(readFile(file.toStdString()).valueOr({})).split('\n')) {
        const QRegularExpressionMatch match = directive.match(line);
        for (const QString &word : QProcess::splitCommand(match.captured(2))) {
            if (match.captured(1).toLower() == "host") {
                if (SshAddress::parse(word) && !aliases.contains(word))
                    aliases.append(word);
            } else if (depth < 8) {
                const QFileInfo pattern(QDir(sshFolder()), paths::expanded(word));
                for (const QFileInfo &included :
                     pattern.dir().entryInfoList({pattern.fileName()}, QDir::Files))
                    collectAliases(included.filePath(), depth + 1, aliases);
            }
        }
    }
}

} // namespace

Result<SshAddress> SshAddress::parse(const QString &text)
{
    static const QRegularExpression form(
        R"(^(?:ssh://)?(?:(\w[\w.@+-]*)@)?(?:(\w[\w.-]*)|\[([0-9a-fA-F:.]+(?:%\w+)?)\])(?::(\d{1,5}))?\z)",
        QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = form.match(text.trimmed());
    const int port = match.captured(4).toInt();
    if (!match.hasMatch() || port > 65535 || (port == 0 && !match.captured(4).isEmpty()))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("\"%1\" is not an SSH address. Write [USER@]HOST[:PORT], such as ubuntu@gpu-box:22; "
                   "an IPv6 address goes in square brackets.")
                .arg(text));
    return SshAddress{match.captured(1), match.captured(2) + match.captured(3), port};
}

QString SshEndpoint::label() const
{
    return port == 22 ? host
                      : QString(host.contains(':') ? "[%1]:%2" : "%1:%2").arg(host, QString::number(port));
}

Result<SshEndpoint> resolveEndpoint(const SshAddress &address)
{
    SORTIE_LET(settings, readSettings(address));
    const auto setting = [&](const char *name, const QString &fallback = {}) {
        return settings.value(name).value(0, fallback);
    };
    SshEndpoint endpoint;
    endpoint.host = setting("hostname", address.host);
    endpoint.port = setting("port", QString::number(address.port != 0 ? address.port : 22)).toInt();
    endpoint.user = setting("user", address.user.isEmpty() ? localUser() : address.user);
    endpoint.identitiesOnly = setting("identitiesonly") == "yes";
    endpoint.hostKeyAlias = setting("hostkeyalias");
    endpoint.jumps = setting("proxyjump").split(',', Qt::SkipEmptyParts);

    const auto expand = [&](const QString &text) { return expandTokens(text, endpoint, address); };
    endpoint.identityAgent = expand(setting("identityagent"));
    endpoint.proxyCommand = expand(setting("proxycommand"));
    for (const QString &file :
         settings.value("identityfile", {"~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa"}))
        endpoint.identityFiles.append(expand(file));
    for (const QString &file : setting("userknownhostsfile").split(' ', Qt::SkipEmptyParts))
        endpoint.knownHostsFiles.append(expand(file));
    endpoint.knownHostsFiles << sshFolder() + "/known_hosts" << "/etc/ssh/ssh_known_hosts";
    endpoint.knownHostsFiles.removeDuplicates();
    return endpoint;
}

QStringList configuredHostAliases()
{
    QStringList aliases;
    collectAliases(sshFolder() + "/config", 0, aliases);
    return aliases;
}

} // namespace sortie::link
