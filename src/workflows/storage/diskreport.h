#pragma once

#include "protocol/holdings.h"

#include <QList>
#include <QString>

#include <optional>

class QJsonObject;

namespace sortie::core {

/// What Sortie holds on one machine.
struct DiskReport {
    QString target;
    /// Its `outputBytes` has only the jobs whose outputs are all on this computer.
    protocol::Holdings held;
    double measuredAt = 0;

    /// The size of the machine's copy of the outputs that were fetched.
    [[nodiscard]] std::uint64_t fetchedBytes() const;
};

using HoldingList = std::vector<protocol::Holding>;

/// Its kind and project mean nothing.
protocol::Holding totalOf(const HoldingList &parts);
/// One for each kind that takes any room, in the order of the kinds.
HoldingList byKind(const HoldingList &parts);
/// One for each project, the largest first, and then one for what they share.
HoldingList byProject(const HoldingList &parts);

Message titleOf(protocol::HoldingKind kind);
/// What it is, and when it can be freed.
Message explanationOf(protocol::HoldingKind kind);
Message projectTitleOf(const protocol::Holding &part);

/// "bytes", "kinds" and "projects", each with "freeable_bytes" unless the parts `wereFreed`.
QJsonObject toJson(const HoldingList &parts, bool wereFreed);

/// The last report on a target, which costs no connection.
std::optional<DiskReport> rememberedReport(const QString &target);
void remember(const DiskReport &report);

} // namespace sortie::core
