#include "targets/ssh/groups.h"

#include "support/text.h"
#include "targets/ssh/hosts.h"
#include "targets/targets.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace sortie::jobs {

namespace {

const QString recordKind = QStringLiteral("group");

QStringList hostsIn(const QJsonObject &record)
{
    return record["hosts"].toVariant().toStringList();
}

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
    return store.changeRecord(recordKind, group.name, [&](QJsonObject &record) {
        record = group.hosts.size() < 2
                     ? QJsonObject()
                     : QJsonObject{{"name", group.name}, {"hosts", QJsonArray::fromStringList(group.hosts)}};
    });
}

} // namespace

QList<Group> groups(const store::Store &store)
{
    QList<Group> all;
    for (const QJsonObject &record : store.records(recordKind).valueOr({}))
        all.append({record["name"].toString(), hostsIn(record)});
    return all;
}

bool isGroupName(const store::Store &store, const QString &name)
{
    return !store.record(recordKind, name).valueOr({}).isEmpty();
}

Result<QStringList> membersOf(const store::Store &store, const QString &target)
{
    QStringList hosts{target};
    if (kindOf(store, target) == TargetKind::Group) {
        SORTIE_LET(record, store.record(recordKind, target));
        hosts = record.isEmpty() ? target.split(',') : hostsIn(record);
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
    const TargetKind kind = kindOf(store, group.name);
    if (findHost(store, group.name) || (kind != TargetKind::Host && kind != TargetKind::Group))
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
    if (!isGroupName(store, name))
        return makeError(
            ErrorCode::NotFound,
            Tr::tr("There is no group named \"%1\". \"sortie group list\" shows them all.").arg(name));
    return write(store, {name, {}});
}

Result<void> leaveGroups(const store::Store &store, const QString &host)
{
    for (Group &group : groups(store)) {
        if (group.hosts.removeAll(host) > 0)
            SORTIE_TRY(write(store, group));
    }
    return {};
}

} // namespace sortie::jobs
