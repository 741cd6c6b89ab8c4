#include "targets/ssh/groups.h"

#include "support/text.h"
#include "targets/ssh/hosts.h"
#include "targets/targets.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace sortie::jobs {

namespace {

Result<void> checkHosts(const store::Store &store, const QStringList &hosts)
{
    for (const QString &host : hosts) {
        if (host != localTarget)
            SORTIE_TRY(findHost(store, host));
    }
    return {};
}

Result<void> write(const store::Store &store, const Group &group)
{
    return group.hosts.size() < 2 ? Groups(store).remove(group.name) : Groups(store).put(group.name, group);
}

} // namespace

QJsonObject Group::toJson() const
{
    return {{"name", name}, {"hosts", QJsonArray::fromStringList(hosts)}};
}

std::optional<Group> Group::fromJson(const QJsonObject &json)
{
    const Group group{json["name"].toString(), json["hosts"].toVariant().toStringList()};
    return group.hosts.isEmpty() ? std::nullopt : std::optional(group);
}

store::Read<QStringList> membersOf(const store::Store &store, const QString &target)
{
    QStringList hosts{target};
    SORTIE_LET(kind, kindOf(store, target));
    if (kind == TargetKind::Group) {
        SORTIE_LET(group, Groups(store).find(target));
        hosts = group ? group->hosts : target.split(',');
        for (QString &host : hosts)
            host = host.trimmed();
    }
    SORTIE_TRY(checkHosts(store, hosts));
    return hosts;
}

Result<void> saveGroup(const store::Store &store, Group group)
{
    static const QRegularExpression name(R"(^[^\s:,/\p{C}-][^:,/\p{C}]{0,63}\z)");
    group.name = group.name.trimmed();
    if (!group.name.contains(name))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Give the group a name of up to 64 characters, with no colon, "
                                "comma or slash, and no dash at its start."));
    SORTIE_LET(kind, kindOf(store, group.name));
    SORTIE_LET(hosts, store.hosts());
    if (hostNamed(hosts, group.name) || (kind != TargetKind::Host && kind != TargetKind::Group))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("\"%1\" already has a meaning as a target. Give the group another name.").arg(group.name));
    if (group.hosts.size() < 2)
        return makeError(ErrorCode::BadInput, Tr::tr("A group needs two machines or more."));
    SORTIE_TRY(checkHosts(store, group.hosts));
    return write(store, group);
}

Result<void> removeGroup(const store::Store &store, const QString &name)
{
    // One that cannot be read can still be removed.
    if (const auto group = Groups(store).find(name); group && !*group)
        return makeError(
            ErrorCode::NotFound,
            Tr::tr("There is no group named \"%1\". \"sortie group list\" shows them all.").arg(name));
    return write(store, {name, {}});
}

Result<void> leaveGroups(const store::Store &store, const QString &host)
{
    SORTIE_LET(groups, Groups(store).all());
    for (Group &group : groups) {
        if (group.hosts.removeAll(host) > 0)
            SORTIE_TRY(write(store, group));
    }
    return {};
}

} // namespace sortie::jobs
