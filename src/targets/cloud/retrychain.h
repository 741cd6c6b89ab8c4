#pragma once

#include "plan/placement.h"
#include "store/table.h"
#include "support/paths.h"

#include <QJsonArray>

namespace sortie::core {

/// A job's attempts. The record has the first one's id, and lasts until the last one has ended.
struct Chain {
    QString id;
    QString target;
    Consent consent;
    QStringList attempts; ///< Each is noted before it is launched.
    QString checkpoint;   ///< On this computer.
    double checkedAt = 0; ///< For a new checkpoint.

    [[nodiscard]] TargetId targetId() const { return {TargetKind::Cloud, target}; }
    [[nodiscard]] QString snapshot() const { return paths::data() + "/snapshots/" + id; }

    static constexpr auto recordKind = "retries";
    [[nodiscard]] QJsonObject toJson() const
    {
        QJsonObject json{{"id", id},
                         {"target", target},
                         {"consent", consent.toJson()},
                         {"attempts", QJsonArray::fromStringList(attempts)}};
        if (!checkpoint.isEmpty())
            json["checkpoint"] = checkpoint;
        if (checkedAt > 0)
            json["checkedAt"] = checkedAt;
        return json;
    }
    static std::optional<Chain> fromJson(const QJsonObject &json)
    {
        const Chain chain{json["id"].toString(),
                          json["target"].toString(),
                          Consent::fromJson(json["consent"].toObject()),
                          json["attempts"].toVariant().toStringList(),
                          json["checkpoint"].toString(),
                          json["checkedAt"].toDouble()};
        return chain.id.isEmpty() || chain.attempts.isEmpty() ? std::nullopt : std::optional(chain);
    }
};

using Chains = store::Table<Chain>;

/// If the spec asks for retries, keeps what they will need: the files as they are now, the target and the
/// consent.
Result<void> provideForRetries(const store::Store &store, Launch &launch, const QString &target);

} // namespace sortie::core
