#include "targets/ssh/groups.h"

#include "support/text.h"

#include <QJsonArray>

namespace sortie::jobs {

QJsonObject Group::toJson() const
{
    return {{"name", name}, {"hosts", QJsonArray::fromStringList(hosts)}};
}

std::optional<Group> Group::fromJson(const QJsonObject &json)
{
    const Group group{json["name"].toString(), json["hosts"].toVariant().toStringList()};
    return group.hosts.isEmpty() ? std::nullopt : std::optional(group);
}

Result<void> removeGroup(const store::Store &store, const QString &name)
{
    // One that cannot be read can still be removed.
    if (const auto group = Groups(store).find(name); group && !*group)
        return makeError(
            ErrorCode::NotFound,
            Tr::tr("There is no group named \"%1\". \"sortie group list\" shows them all.").arg(name));
    return Groups(store).remove(name);
}

Result<void> leaveGroups(const store::Store &store, const QString &host)
{
    SORTIE_LET(groups, Groups(store).all());
    for (Group &group : groups) {
        if (group.hosts.removeAll(host) > 0)
            SORTIE_TRY(group.hosts.size() < 2 ? Groups(store).remove(group.name)
                                              : Groups(store).put(group.name, group));
    }
    return {};
}

} // namespace sortie::jobs
