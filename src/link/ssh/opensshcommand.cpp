#include "link/ssh/opensshcommand.h"

#include "base/hash.h"
#include "base/textutil.h"
#include "platform/files.h"
#include "support/paths.h"
#include "support/text.h"

#include <QFileInfo>

namespace sortie::link {

namespace {

QString withoutTokens(QString text)
{
    return text.replace('%', "%%");
}

QString pathWord(const QString &path)
{
    return quotedForOpenSsh(withoutTokens(path));
}

std::string shellWord(const QString &text)
{
    return shellQuoted(text.toStdString());
}

/// Against what suits a terminal and would break a pipe.
QStringList pipeSettings(const SshEndpoint &endpoint)
{
    QStringList settings{"RequestTTY=no",         "EscapeChar=none",         "RemoteCommand=none",
                         "PermitLocalCommand=no", "ClearAllForwardings=yes", "VisualHostKey=no",
                         "LogLevel=INFO"};
    if (endpoint.settings.contains("stdinnull")) // Before 8.7, ssh refuses these.
        settings << "StdinNull=no" << "ForkAfterAuthentication=no" << "SessionType=default";
    // Behind a proxy, the time that the user takes to answer it would count.
    if (endpoint.setting("connecttimeout") == "none" && endpoint.jumps.isEmpty() &&
        endpoint.proxyCommand.isEmpty())
        settings << "ConnectTimeout=15";
    return settings;
}

/// ssh asks about every key that these do not vouch for, and writes the answer to /dev/null.
QStringList hostKeySettings(const OpenSshHop &hop)
{
    QStringList settings{"StrictHostKeyChecking=ask", "FingerprintHash=sha256", "UpdateHostKeys=no",
                         "CheckHostIP=no", "NoHostAuthenticationForLocalhost=no"};
    if (!hop.keyTypes.isEmpty())
        settings << "HostKeyAlgorithms=" + hop.keyTypes;
    // A site that vouches for its keys may replace them, or have several behind one name.
    const bool siteVouches = hop.known.hasAuthority || hop.endpoint.settings.contains("knownhostscommand");
    if (hop.isPinned || (!hop.trusted.isEmpty() && !siteVouches)) {
        settings << "UserKnownHostsFile=/dev/null" << "GlobalKnownHostsFile=/dev/null"
                 << "KnownHostsCommand=none"
                 << "VerifyHostKeyDNS=no";
        if (hop.isPinned && hop.endpoint.settings.contains("gssapikeyexchange")) // It shows no key.
            settings << "GSSAPIKeyExchange=no";
        return settings;
    }
    QStringList files{"/dev/null"};
    std::ranges::transform(hop.endpoint.knownHostsFiles, std::back_inserter(files), pathWord);
    return settings << "UserKnownHostsFile=" + files.join(' ');
}

QStringList signInSettings(const OpenSshHop &hop)
{
    const SshEndpoint &endpoint = hop.endpoint;
    // BatchMode itself would also refuse a host key that Sortie trusts, and a key whose passphrase it keeps.
    QStringList settings{"BatchMode=no", "NumberOfPasswordPrompts=3"};
    if (!hop.mayPrompt)
        settings << "PasswordAuthentication=no" << "KbdInteractiveAuthentication=no";
    const bool sharesHome = sharesHomeWithOpenSsh();
    if (endpoint.chosenKey.isEmpty() && sharesHome)
        return settings;
    if (endpoint.identitiesOnly)
        settings << "IdentitiesOnly=yes";
    for (const QString &file : endpoint.identityFiles) {
        // Spelt as the settings do, or ssh would offer it twice.
        const QString shortName = paths::abbreviated(file);
        const bool isShort = sharesHome && endpoint.settings.value("identityfile").contains(shortName);
        if (QFileInfo::exists(file) || QFileInfo::exists(file + ".pub"))
            settings << "IdentityFile=" + pathWord(isShort ? shortName : file);
    }
    return settings;
}

QStringList masterSettings(const OpenSshHop &hop)
{
    const QString socket = hop.controlPath();
    QStringList settings{"ControlPath=" + (socket.isEmpty() ? "none" : pathWord(socket))};
    if (!hop.mayStartMaster())
        return settings << "ControlMaster=no";
    settings << "ControlMaster=auto"; // With "yes", ssh would pass a live master by.
    // Or the master would end with this pipe, and take along the user's terminals that had joined it.
    if (hop.endpoint.setting("controlpersist") == "no")
        settings << "ControlPersist=10m";
    // A master whose network has gone holds up every later connection until it ends.
    if (hop.endpoint.setting("serveraliveinterval") == "0")
        settings << "ServerAliveInterval=15" << "ServerAliveCountMax=8";
    return settings;
}

Result<QStringList> wordsFor(const OpenSshHop &hop, const QString &proxyScript, const QStringList &more)
{
    QStringList settings =
        pipeSettings(hop.endpoint) + hostKeySettings(hop) + signInSettings(hop) + masterSettings(hop);
    if (!proxyScript.isEmpty())
        settings << "ProxyCommand=/bin/sh " + withoutTokens(toQt(shellWord(proxyScript)))
                 << "ProxyUseFdpass=no";
    QStringList words{"ssh"};
    for (const QString &setting : settings)
        words << "-o" << setting;
    SORTIE_LET(destination, openSshDestination(hop.endpoint.address));
    return words + more + destination;
}

} // namespace

bool OpenSshHop::mayStartMaster() const
{
    // With "ask" and "autoask", a master would put its questions to a Sortie that is long gone.
    const QString mode = endpoint.setting("controlmaster");
    return (mode == "auto" || mode == "true") && !controlPath().isEmpty();
}

QString OpenSshHop::controlPath() const
{
    QString usual = avoidsMaster ? QString() : endpoint.setting("controlpath");
    if (usual.isEmpty() || !isPinned ||
        std::ranges::count(known.accepted, trusted, &HostKey::fingerprint) > 0)
        return usual;
    // A master does not tell which key it saw, and the user's own ssh does not know of this one.
    return QFileInfo(usual).path() + "/sortie-" +
           toQt(digestOf((usual + trusted).toStdString()).hex().substr(0, 16));
}

Result<ProcessSpec> openSshCommand(const QList<OpenSshHop> &hops, const std::string &command,
                                   const AskpassServer &askpass)
{
    // ProxyJump would pass none of these settings on. A script keeps them from the user's own shell, whatever
    // that is.
    QString proxyScript;
    for (int index = 0; index + 1 < hops.size(); ++index) {
        const SshEndpoint &next = hops[index + 1].endpoint;
        SORTIE_LET(words, wordsFor(hops[index], proxyScript,
                                   {"-W", '[' + next.host + "]:" + QString::number(next.port)}));
        SORTIE_LET(program, askpass.program(index));
        std::string script = "export SSH_ASKPASS=" + shellWord(program) + "\nexec";
        for (const QString &word : words)
            script += ' ' + shellWord(word);
        script += " 2>" + shellWord(errorFileOf(index, askpass)) + '\n';
        proxyScript = askpass.path("jump-" + QString::number(index));
        SORTIE_TRY(replaceFile(proxyScript.toStdString(), script, 0600, Durability::Cached));
    }
    SORTIE_LET(words, wordsFor(hops.last(), proxyScript, {}));
    SORTIE_LET(program, askpass.program(int(hops.size()) - 1));
    ProcessSpec spec;
    std::ranges::transform(words, std::back_inserter(spec.arguments), &QString::toStdString);
    spec.arguments.push_back(command);
    // SendEnv would give jobs this computer's locale, which the host may lack.
    std::erase_if(spec.variables, [](const auto &variable) {
        const std::string &name = variable.first;
        return name.starts_with("LC_") || name == "LANG" || name == "LANGUAGE" ||
               name == "SSH_ASKPASS_PROMPT";
    });
    spec.variables["SSH_ASKPASS"] = program.toStdString();
    spec.variables["SSH_ASKPASS_REQUIRE"] = "force";
    return spec;
}

QString errorFileOf(qsizetype hop, const AskpassServer &askpass)
{
    return askpass.path("errors-" + QString::number(hop));
}

} // namespace sortie::link
