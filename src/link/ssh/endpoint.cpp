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

/// With -F, `ssh` would skip the system's file, so it is given one that includes both.
Result<QString> joinedConfig(const QString &own)
{
    const QString file = paths::cache() + "/ssh_config";
    const std::string text =
        ("Include " + quotedForOpenSsh(own) + "\nInclude /etc/ssh/ssh_config\n").toStdString();
    if (readFile(file.toStdString()).valueOr({}) != text)
        SORTIE_TRY(replaceFile(file.toStdString(), text, 0600, Durability::Cached));
    return file;
}

Result<Settings> readSettings(const SshAddress &address)
{
    if (findProgram("ssh", currentVariables()).empty())
        return Settings();
    SORTIE_LET(destination, openSshDestination(address));
    std::vector<std::string> command{"ssh", "-G"};
    std::ranges::transform(destination, std::back_inserter(command), &QString::toStdString);
    const auto output = captureOutput({command}, std::chrono::seconds(20));
    if (!output && !QFileInfo::exists(sshFolder() + "/config"))
        return Settings(); // As for a user with no name, whom `ssh` does not serve.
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
    SshEndpoint endpoint{.address = address, .settings = settings};
    endpoint.host = endpoint.setting("hostname", address.host);
    endpoint.port = endpoint.setting("port", QString::number(address.port != 0 ? address.port : 22)).toInt();
    endpoint.user = endpoint.setting("user", address.user.isEmpty() ? localUser() : address.user);
    endpoint.identitiesOnly = endpoint.setting("identitiesonly") == "yes";
    endpoint.hostKeyAlias = endpoint.setting("hostkeyalias");

    const auto expand = [&](const QString &text) { return expandTokens(text, endpoint, address); };
    endpoint.jumps = expand(endpoint.setting("proxyjump")).split(',', Qt::SkipEmptyParts);
    endpoint.identityAgent = expand(endpoint.setting("identityagent"));
    endpoint.proxyCommand = expand(endpoint.setting("proxycommand"));
    for (const QString &file :
         settings.value("identityfile", {"~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa"}))
        endpoint.identityFiles.append(expand(file));
    // The paths are printed with no quotes, and may hold spaces themselves.
    static const QRegularExpression gap(" (?=[/~%])");
    for (const QString &file : endpoint.setting("userknownhostsfile").split(gap, Qt::SkipEmptyParts))
        endpoint.knownHostsFiles.append(expand(file));
    endpoint.knownHostsFiles
        << sshFolder() + "/known_hosts"
        << endpoint.setting("globalknownhostsfile", "/etc/ssh/ssh_known_hosts").split(gap);
    endpoint.knownHostsFiles.removeAll("none");
    endpoint.knownHostsFiles.removeDuplicates();
    return endpoint;
}

Result<QList<SshEndpoint>> routeTo(const SshEndpoint &endpoint)
{
    QList<SshEndpoint> route{endpoint};
    while (!route.first().jumps.isEmpty()) {
        const QStringList jumps = route.first().jumps;
        if (route.size() > 32)
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("The ProxyJump settings for %1 go round in a circle. Correct ~/.ssh/config.")
                    .arg(endpoint.label()));
        SORTIE_LET(address, SshAddress::parse(jumps.last()));
        SORTIE_LET(jump, resolveEndpoint(address));
        if (jumps.size() > 1)
            jump.jumps = jumps.first(jumps.size() - 1);
        jump.identityFiles += route.first().identityFiles;
        jump.identityFiles.removeDuplicates();
        jump.chosenKey = endpoint.chosenKey;
        route.prepend(jump);
    }
    return route;
}

bool sharesHomeWithOpenSsh()
{
    return QFileInfo(toQt(userHomeFolder())) == QFileInfo(QDir::homePath());
}

Result<QStringList> openSshDestination(const SshAddress &address)
{
    QStringList words;
    if (const QString own = sshFolder() + "/config"; !sharesHomeWithOpenSsh() && QFileInfo::exists(own)) {
        SORTIE_LET(config, joinedConfig(own));
        words << "-F" << config;
    }
    if (!address.user.isEmpty())
        words << "-l" << address.user;
    if (address.port != 0)
        words << "-p" << QString::number(address.port);
    return words << "--" << address.host;
}

QString quotedForOpenSsh(QString path)
{
    return '"' + path.replace('\\', R"(\\)").replace('"', R"(\")") + '"';
}

QStringList configuredHostAliases()
{
    QStringList aliases;
    collectAliases(sshFolder() + "/config", 0, aliases);
    return aliases;
}

} // namespace sortie::link
