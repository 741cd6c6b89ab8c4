#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "support/text.h"
#include "targets/ssh/groups.h"
#include "targets/targets.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::cli {
namespace {

QJsonObject toJson(const jobs::Group &group)
{
    return {{"name", group.name}, {"hosts", QJsonArray::fromStringList(group.hosts)}};
}

Result<void> addGroup(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    const jobs::Group group{arguments.positional.first().trimmed(), arguments.positional.mid(1)};
    SORTIE_TRY(jobs::saveGroup(context->store(), group));
    arguments.json() ? printJson(toJson(group))
                     : printNote(Tr::tr("Saved. With distributed.nodes set to %1, a job uses all of it.")
                                     .arg(group.hosts.size()));
    return {};
}

Result<void> listGroups(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    QJsonArray array;
    QList<QStringList> rows;
    store::Damage damage;
    SORTIE_LET(groups, jobs::Groups(context->store()).all(&damage));
    printWarnings(damage);
    for (const jobs::Group &group : groups) {
        array.append(toJson(group));
        rows.append({group.name, group.hosts.join(", ")});
    }
    if (arguments.json())
        printJson(array);
    else if (rows.isEmpty())
        printNote(Tr::tr("There are no groups yet. Make one with \"sortie group add NAME HOST HOST\"."));
    else
        printTable({Tr::tr("NAME"), Tr::tr("HOSTS")}, rows);
    return {};
}

Result<void> removeGroup(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    return jobs::removeGroup(context->store(), arguments.positional.first());
}

const Registration registration{
    {"group add",
     "NAME HOST...",
     Tr::tr("Add or change a group of hosts, for jobs on several nodes"),
     {},
     addGroup},
    {"group list", {}, Tr::tr("List the groups of hosts"), {}, listGroups},
    {"group remove", "NAME", Tr::tr("Forget a group, and keep its hosts"), {}, removeGroup},
};

} // namespace
} // namespace sortie::cli
