#include "targets/ssh/hosts.h"

#include "base/log.h"
#include "link/ssh/needs.h"
#include "secrets/keychain.h"
#include "support/localised.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/slurm/inventory.h"
#include "targets/slurm/target.h"
#include "targets/ssh/groups.h"

#include <QFileInfo>
#include <QMap>
#include <QRegularExpression>

namespace sortie::jobs {

using store::Host;

namespace {

Error badInput(const Message &message)
{
    return makeError(ErrorCode::BadInput, message);
}

Result<void> checkSettings(const Host &host)
{
    static const QRegularExpression name(R"(^[^\s:\p{C}-][^:\p{C}]{0,63}\z)");
    static const QRegularExpression fingerprint(R"(^SHA256:[A-Za-z0-9+/]{43}\z)");
    static const QRegularExpression control(R"(\p{Cc})");
    if (!host.name.contains(name))
        return badInput(
            Tr::tr("Give the host a name of up to 64 characters, with no colon and no dash at its start."));
    if (host.name == localTarget || host.name == "cheapest")
        return badInput(
            Tr::tr("\"%1\" already has a meaning as a target. Give the host another name.").arg(host.name));
    SORTIE_TRY(link::SshAddress::parse(host.address));
    for (const QString &jump : host.jump.isEmpty() ? QStringList() : host.jump.split(','))
        SORTIE_TRY(link::SshAddress::parse(jump));
    if (!host.identityFile.isEmpty() && !QFileInfo(host.identityFile).isFile())
        return badInput(Tr::tr("There is no key file %1. Check its path.").arg(host.identityFile));
    if (host.identityFile.endsWith(".pub") && !host.identityFile.endsWith("-cert.pub") &&
        !link::agentHolds(endpointOf(host).valueOr({}), host.identityFile))
        return badInput(Tr::tr("%1 is the public half of a key. Choose the file without \".pub\".")
                            .arg(host.identityFile));
    if (!host.hostKey.isEmpty() && !host.hostKey.contains(fingerprint))
        return badInput(
            Tr::tr(
                "\"%1\" is not a fingerprint. Give it as ssh-keygen -l prints it: SHA256: and 43 characters.")
                .arg(host.hostKey));
    if (host.folder.contains(control) || host.folder.contains(':') || host.folder == "~")
        return badInput(Tr::tr(
            "Give Sortie a folder of its own, such as ~/sortie, with no colon or line break in its path."));
    return {};
}

} // namespace

QStringList unaddedAliases(const QList<Host> &added)
{
    QStringList aliases = link::configuredHostAliases();
    aliases.removeAll(localTarget);
    for (const Host &host : added) {
        aliases.removeAll(host.name);
        aliases.removeAll(host.address);
    }
    return aliases;
}

std::optional<Host> hostNamed(const QList<Host> &added, const QString &name)
{
    if (const auto host = std::ranges::find(added, name, &Host::name); host != added.end())
        return *host;
    return link::configuredHostAliases().contains(name) ? std::optional(Host{name, name}) : std::nullopt;
}

store::Read<Host> findHost(const store::Store &store, const QString &name)
{
    SORTIE_LET(hosts, store.hosts());
    if (const std::optional<Host> host = hostNamed(hosts, name))
        return *host;
    QStringList names{localTarget};
    std::ranges::transform(hosts, std::back_inserter(names), &Host::name);
    return badInput(Tr::tr("There is no machine named \"%1\". Choose one of %2, or add it as an SSH host.")
                        .arg(name, (names + unaddedAliases(hosts)).join(", ")));
}

QString hostOf(const QString &target)
{
    return slurm::isTarget(target) ? slurm::Target::parse(target).host : target;
}

store::Read<bool> hasUnfinishedJobs(const store::Store &store, const QString &target)
{
    SORTIE_LET(open, store.openJobs());
    return std::ranges::any_of(
        open, [&](const store::Job &job) { return hostOf(job.target) == target && !job.isFinished(); });
}

Result<void> saveHost(Context &context, Host host)
{
    for (QString *text : {&host.name, &host.address, &host.hostKey, &host.folder})
        *text = text->trimmed();
    host.jump.remove(' ');
    host.hostKey.remove('=');
    if (!host.identityFile.isEmpty())
        host.identityFile = QFileInfo(paths::expanded(host.identityFile)).absoluteFilePath();
    SORTIE_TRY(checkSettings(host));
    SORTIE_LET(group, Groups(context.store()).find(host.name));
    if (group)
        return badInput(Tr::tr("A group is named \"%1\". Give the host another name.").arg(host.name));
    SORTIE_LET(hosts, context.store().hosts());
    SORTIE_LET(losesJobs, hostNamed(hosts, host.name).value_or(host).folder == host.folder
                              ? store::Read<bool>(false)
                              : hasUnfinishedJobs(context.store(), host.name));
    if (losesJobs)
        return badInput(
            Tr::tr(
                "%1 has unfinished jobs, which Sortie would not find in another folder. Let them end, or add the machine again under another name.")
                .arg(host.name));
    context.disconnect(host.name);
    return context.store().saveHost(host);
}

Result<void> removeHost(Context &context, const QString &name)
{
    SORTIE_LET(host, findHost(context.store(), name));
    if (const auto endpoint = endpointOf(host)) {
        SORTIE_TRY(context.store().trust(endpoint->serverName(), {}));
        debugIfFailed(secrets::remove(endpoint->passwordKey()));
        link::forgetClient(*endpoint);
    }
    context.disconnect(name);
    SORTIE_TRY(leaveGroups(context.store(), name));
    SORTIE_TRY(slurm::LoginNodes(context.store()).remove(name));
    return context.store().removeHost(name);
}

QString summaryOf(const protocol::MachineFacts &facts)
{
    QMap<QString, int> gpuCounts;
    for (const protocol::Gpu &gpu : facts.gpus)
        ++gpuCounts[toQt(gpu.name)];
    QStringList parts;
    for (auto gpu = gpuCounts.cbegin(); gpu != gpuCounts.cend(); ++gpu)
        parts.append(gpu.value() > 1 ? QString("%1 × %2").arg(gpu.value()).arg(gpu.key()) : gpu.key());
    if (parts.isEmpty())
        parts.append(Tr::tr("No GPU"));
    parts << (Tr::tr("%n CPU(s)", nullptr, int(facts.cpus)))
          << Tr::tr("%1 memory").arg(localBytes(facts.memoryBytes));
    if (facts.freeDiskBytes != UINT64_MAX)
        parts << Tr::tr("%1 of disk free").arg(localBytes(facts.freeDiskBytes));
    return parts.join(" · ");
}

Result<link::SshEndpoint> endpointOf(const store::Host &host)
{
    SORTIE_LET(address, link::SshAddress::parse(host.address));
    SORTIE_LET(endpoint, link::resolveEndpoint(address));
    if (!host.identityFile.isEmpty()) {
        // ssh finds a key's certificate by itself, but not a certificate's key.
        endpoint.chosenKey = paths::expanded(host.identityFile).remove(QRegularExpression(R"(-cert\.pub\z)"));
        endpoint.identityFiles = {endpoint.chosenKey};
        endpoint.identitiesOnly = true;
    }
    if (!host.jump.isEmpty())
        endpoint.jumps = host.jump.split(',');
    return endpoint;
}

Result<link::SshClient> clientOf(const store::Host &host)
{
    SORTIE_LET(endpoint, endpointOf(host));
    return link::chooseClient(endpoint);
}

Result<void> checkHosts(const store::Store &store, const QStringList &hosts)
{
    for (const QString &host : hosts) {
        if (host != localTarget)
            SORTIE_TRY(findHost(store, host));
    }
    return {};
}

} // namespace sortie::jobs
