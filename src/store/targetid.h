#pragma once

#include <QString>

#include <compare>
#include <optional>

namespace sortie {

/// Only src/targets tells these apart. Other code asks for a target's Capabilities.
enum class TargetKind {
    Local,
    Host,       ///< An added host or an alias in ~/.ssh/config.
    Group,      ///< A group's name, or hosts with commas between them: one for each node.
    Slurm,      ///< slurm:HOST[/PARTITION]
    Kubernetes, ///< k8s:CONTEXT[/NAMESPACE]
    Machine,    ///< The name of a rented machine.
    Cloud,      ///< A cloud's name, an offer's id or "cheapest": a machine that is yet to be rented.
};

/// As it is stored.
QString nameOfTargetKind(TargetKind kind);
std::optional<TargetKind> targetKindNamed(const QString &name);

/// What a target's text meant when it was parsed. A host that is added later under that name changes nothing.
struct TargetId {
    TargetKind kind = TargetKind::Host;
    QString name;

    bool operator==(const TargetId &) const = default;
    std::strong_ordering operator<=>(const TargetId &) const = default;
};

namespace jobs {
/// No host or group can have this name.
inline const QString localTarget = QStringLiteral("local");
} // namespace jobs

} // namespace sortie
