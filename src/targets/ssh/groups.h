#pragma once

#include "store/table.h"

namespace sortie::jobs {

/// Machines that run one job together, a node on each. The first has rank 0.
struct Group {
    QString name;
    QStringList hosts;

    bool operator==(const Group &) const = default;

    static constexpr auto recordKind = "group";
    [[nodiscard]] QJsonObject toJson() const;
    static std::optional<Group> fromJson(const QJsonObject &json);
};

/// By name.
using Groups = store::Table<Group>;

/// Its hosts, and the jobs on them, stay.
Result<void> removeGroup(const store::Store &store, const QString &name);
/// Takes a host out of all groups. One that is left with a single host is removed.
Result<void> leaveGroups(const store::Store &store, const QString &host);

} // namespace sortie::jobs
