#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "support/text.h"
#include "targets/slurm/partitions.h"
#include "targets/slurm/target.h"
#include "targets/ssh/hosts.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::cli {
namespace {

QJsonObject toJson(const store::Host &host, bool isAdded)
{
    return {{"name", host.name},
            {"address", host.address},
            {"identity", host.identityFile},
            {"host_key", host.hostKey},
            {"dir", host.folder},
            {"jump", host.jump},
            {"source", isAdded ? "added" : "ssh_config"}};
}

QJsonObject toJson(const QString &name, const protocol::MachineFacts &facts, const link::SshClient &client)
{
    QJsonArray gpus;
    for (const protocol::Gpu &gpu : facts.gpus)
        gpus.append(QJsonObject{
            {"name", toQt(gpu.name)}, {"vram_gb", std::max(0.0, gpu.memoryMib / 1024)}, {"busy", gpu.busy}});
    return {{"name", name},
            {"system", toQt(facts.system)},
            {"dir", toQt(facts.folder)},
            {"vcpus", facts.cpus},
            {"memory_gb", double(facts.memoryBytes) / double(gibibyte)},
            {"free_disk_gb", double(facts.freeDiskBytes) / double(gibibyte)},
            {"gpus", gpus},
            {"driver", toQt(facts.driverVersion)},
            {"cuda", toQt(facts.cudaVersion)},
            {"client", client.reason.empty() ? ""
                       : client.isOpenSsh    ? "openssh"
                                             : "libssh"},
            {"client_reason", toQt(client.reason.english())}};
}

Result<void> addHost(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    const QString name = arguments.positional[0].trimmed();
    SORTIE_TRY(jobs::saveHost(*context, {name, arguments.positional[1], arguments.value("identity"),
                                         arguments.value("host-key"), arguments.value("dir"),
                                         arguments.value("jump")}));
    SORTIE_LET(host, jobs::findHost(context->store(), name));
    arguments.json() ? printJson(toJson(host, true))
                     : printNote(Tr::tr("Saved. \"sortie host test %1\" tries it.").arg(name));
    return {};
}

Result<void> listHosts(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(hosts, context->store().hosts());
    store::Damage damage;
    SORTIE_LET(facts, context->store().allFacts(damage));
    printWarnings(damage);
    QJsonArray array;
    QList<QStringList> rows;
    const auto add = [&](const store::Host &host, bool isAdded) {
        array.append(toJson(host, isAdded));
        rows.append({host.name, isAdded ? host.address : "~/.ssh/config",
                     facts.contains(host.name) ? jobs::summaryOf(facts.value(host.name)) : QString()});
    };
    for (const store::Host &host : hosts)
        add(host, true);
    for (const QString &alias : jobs::unaddedAliases(hosts))
        add({alias, alias}, false);
    if (arguments.json())
        printJson(array);
    else if (rows.isEmpty())
        printNote(Tr::tr("There are no hosts yet. Add one with \"sortie host add NAME USER@HOST\"."));
    else
        printTable({Tr::tr("NAME"), Tr::tr("ADDRESS"), Tr::tr("LAST SEEN WITH")}, rows);
    return {};
}

Result<void> removeHost(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    const QString &name = arguments.positional.first();
    SORTIE_LET(hasJobs, jobs::hasUnfinishedJobs(context->store(), name));
    if (hasJobs)
        SORTIE_TRY(confirm(
            Tr::tr("%1 has unfinished jobs, which would go on out of Sortie's sight. Remove it all the same?")
                .arg(name),
            arguments.yes()));
    return jobs::removeHost(*context, name);
}

Result<void> testHost(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    const QString &name = arguments.positional.first();
    const Result<protocol::MachineFacts> described = context->describe(name, jobs::Asking::Allowed, {});
    // Afterwards, since connecting may have found that it takes the other client.
    SORTIE_LET(hosts, context->store().hosts());
    const std::optional<store::Host> host =
        name == jobs::localTarget ? std::nullopt : jobs::hostNamed(hosts, jobs::hostOf(name));
    const link::SshClient client = host ? jobs::clientOf(*host).valueOr({}) : link::SshClient();
    if (!client.reason.empty() && !arguments.json())
        printNote(client.description());
    SORTIE_TRY(described);
    const protocol::MachineFacts &facts = *described;
    if (!facts.gpuProblem.empty())
        printWarning(facts.gpuProblem);
    if (arguments.json())
        printJson(toJson(name, facts, client));
    else
        printTable({}, {{Tr::tr("%1 is ready for jobs.").arg(name)},
                        {toQt(facts.system) + " · " + jobs::summaryOf(facts)},
                        {Tr::tr("Sortie's folder there is %1").arg(toQt(facts.folder))}});
    SORTIE_LET(pools, slurm::storedPools(context->store(), name));
    for (const QString &partition : slurm::partitionsIn(pools))
        printNote(slurm::Target{name, partition}.text() + ": " + core::describeNodes(pools, partition) +
                  " · " + core::describeState(pools, partition));
    return {};
}

const Registration registration{
    {"host add",
     "NAME ADDRESS",
     Tr::tr("Add or change an SSH host; ADDRESS is [USER@]HOST[:PORT]"),
     {{"identity", "FILE", Tr::tr("Sign in with this private key")},
      {"host-key", "SHA256:...", Tr::tr("Accept only the host key with this fingerprint")},
      {"dir", "REMOTE_DIR", Tr::tr("Keep jobs here instead of ~/.sortie")},
      {"jump", "ADDRESS", Tr::tr("Go through this jump host")}},
     addHost},
    {"host list", {}, Tr::tr("List the SSH hosts"), {}, listHosts},
    {"host remove", "NAME", Tr::tr("Forget an SSH host"), {}, removeHost},
    {"host test", "NAME", Tr::tr("Connect to a host and describe it"), {}, testHost},
};

} // namespace
} // namespace sortie::cli
