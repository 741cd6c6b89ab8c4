#include "link/ssh/needs.h"

#include "base/units.h"
#include "link/ssh/hostkeys.h"
#include "link/ssh/signin.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/user.h"
#include "support/paths.h"
#include "support/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sortie::link {

namespace {

constexpr std::chrono::seconds patience(5);

Message usesSetting(const char *name)
{
    return Tr::tr("Your SSH settings use %1.").arg(name);
}

QString keyFileText(const QString &file)
{
    return toQt(readFile(file.toStdString(), 64 * kibibyte).valueOr({}));
}

/// Each as a line of a ".pub" file.
QStringList agentKeys(const SshEndpoint &endpoint)
{
    ProcessSpec list{{"ssh-add", "-L"}};
    if (endpoint.identityAgent.startsWith('/'))
        list.variables["SSH_AUTH_SOCK"] = endpoint.identityAgent.toStdString();
    if (endpoint.identityAgent == "none" || valueOf(list.variables, "SSH_AUTH_SOCK").empty())
        return {};
    return toQt(captureOutput(list, patience).valueOr({})).split('\n', Qt::SkipEmptyParts);
}

bool hasKerberosTicket()
{
    const Variables variables = currentVariables();
    if (!findProgram("klist", variables).empty())
        return bool(captureOutput({{"klist", "-s"}}, patience));
    return variables.contains("KRB5CCNAME") || pathExists("/tmp/krb5cc_" + std::to_string(userNumber()));
}

bool isSecurityKey(const QString &file)
{
    // The private file holds its type in the clear, near its start.
    const QByteArray contents = QByteArray::fromBase64(keyFileText(file).section('\n', 1, 3).toLatin1());
    return contents.contains("sk-ssh-ed25519@") || contents.contains("sk-ecdsa-");
}

Message reasonInSettings(const SshEndpoint &endpoint)
{
    const QString socket = endpoint.setting("controlpath");
    if (!socket.isEmpty() && (endpoint.setting("controlmaster") != "false" || QFileInfo::exists(socket)))
        return Tr::tr("Your SSH settings share one connection, with ControlMaster.");

    // Each with the value that libssh can honour. Where that is empty, `ssh -G` prints no line.
    static constexpr std::array<std::pair<const char *, const char *>, 11> usual{{
        {"CertificateFile", ""},
        {"PKCS11Provider", ""},
        {"KnownHostsCommand", ""},
        {"RevokedHostKeys", ""},
        {"BindAddress", ""},
        {"BindInterface", ""},
        {"AddressFamily", "any"},
        {"VerifyHostKeyDNS", "false"},
        {"HostbasedAuthentication", "no"},
        {"PubkeyAuthentication", "true"},
        {"ProxyUseFdpass", "no"},
    }};
    for (const auto &[name, value] : usual) {
        const QString set = endpoint.setting(QByteArray(name).toLower().constData(), value);
        if (set != value && set != "none")
            return usesSetting(name);
    }
    if (!endpoint.setting("preferredauthentications", "publickey").startsWith("publickey"))
        return usesSetting("PreferredAuthentications");

    // Another ssh may have questions of its own. What is left of tokens and variables, only OpenSSH can fill
    // in.
    static const QRegularExpression runsSsh(R"((^|[\s/"'])ssh\s)");
    static const QRegularExpression unexpanded(R"(%[CijkLl]|\$)");
    if (endpoint.jumps.isEmpty() &&
        (endpoint.proxyCommand.contains(runsSsh) || endpoint.proxyCommand.contains("%k")))
        return usesSetting("ProxyCommand");
    if (endpoint.identityAgent.contains(unexpanded))
        return usesSetting("IdentityAgent");
    if (!endpoint.identityFiles.filter(unexpanded).isEmpty())
        return usesSetting("IdentityFile");

    // Debian and Fedora turn this on for everyone, so it takes a ticket too.
    if ((endpoint.setting("gssapiauthentication") == "yes" ||
         endpoint.setting("gssapikeyexchange") == "yes") &&
        hasKerberosTicket())
        return Tr::tr("You have a Kerberos ticket.");
    return {};
}

Message reasonInKeys(const SshEndpoint &endpoint)
{
    bool hasLockedKey = false;
    bool hasKeyFile = false;
    for (const QString &file : endpoint.identityFiles) {
        const bool exists = QFileInfo::exists(file);
        if (QFileInfo::exists(file + "-cert.pub") || (exists && file.endsWith("-cert.pub")))
            return Tr::tr("The key %1 has a certificate.").arg(paths::abbreviated(file));
        if (exists ? keyFileText(file).contains(QRegularExpression("^(ssh|ecdsa|sk)-"))
                   : QFileInfo::exists(file + ".pub"))
            return Tr::tr("%1 picks one of the keys in ssh-agent.").arg(paths::abbreviated(file));
        if (isSecurityKey(file))
            return Tr::tr("%1 is on a security key.").arg(paths::abbreviated(file));
        hasKeyFile = hasKeyFile || exists;
        hasLockedKey = hasLockedKey || (exists && !opensWithoutPassphrase(file));
    }
    if (endpoint.identitiesOnly && !hasLockedKey)
        return {};
    const QStringList held = agentKeys(endpoint);
    if (!held.filter(QRegularExpression(R"(^\S+-cert-v01@)")).isEmpty())
        return Tr::tr("Your ssh-agent holds a certificate.");
    // libssh offers them in the agent's order, and stalls for a minute once the server has had enough.
    // Servers usually allow six tries, and some only three.
    if ((hasLockedKey && held.size() > 2) || (!hasKeyFile && held.size() > 5))
        return Tr::tr("Your ssh-agent holds many keys, of which the right one must be offered first.");
    return {};
}

} // namespace

Message whyOpenSshIsNeeded(const SshEndpoint &endpoint)
{
    if (Message reason = reasonInSettings(endpoint); !reason.empty())
        return reason;
    if (readKnownKeys(endpoint).hasAuthority)
        return Tr::tr("A certificate authority in known_hosts vouches for %1.").arg(endpoint.label());
    return reasonInKeys(endpoint);
}

bool hasUsableOpenSsh(const SshEndpoint &endpoint)
{
    return endpoint.settings.contains("pubkeyacceptedalgorithms"); // It got this name in that version.
}

bool agentHolds(const SshEndpoint &endpoint, const QString &publicKeyFile)
{
    const QString key = keyFileText(publicKeyFile).simplified().section(' ', 1, 1);
    return !key.isEmpty() && !agentKeys(endpoint).filter(key).isEmpty();
}

} // namespace sortie::link
