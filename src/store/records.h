#pragma once

#include "protocol/messages.h"
#include "store/targetid.h"

#include <QString>

namespace sortie::store {

struct Host {
    QString name;
    QString address; ///< [USER@]HOST[:PORT]
    QString identityFile;
    QString hostKey; ///< A fingerprint that the user gave in advance.
    QString folder;  ///< For the agent; empty for the default.
    QString jump;    ///< As ProxyJump takes it.

    bool operator==(const Host &) const = default;
};

struct Job {
    QString id;
    QString target;
    QString specPath;
    double createdAt = 0;
    protocol::JobRequest request;
    protocol::JobStatus status;
    bool hasJournal = false; ///< The whole journal has been copied here.
    bool hasOutputs = false; ///< So have the outputs.
    TargetKind targetKind = TargetKind::Host;

    [[nodiscard]] TargetId targetId() const { return {targetKind, target}; }
    [[nodiscard]] QString name() const { return QString::fromStdString(request.name); }
    [[nodiscard]] bool isFinished() const { return protocol::isFinal(status.state); }
    /// A further node of a job, which lists show through its leader.
    [[nodiscard]] bool isFollower() const { return request.node.rank > 0; }
    [[nodiscard]] bool isService() const { return request.service.port != 0; }
    /// US dollars so far, for all of its nodes. A job whose end nobody has seen stops costing with its
    /// machine.
    [[nodiscard]] double cost() const
    {
        const protocol::Billing &billing = request.billing;
        const double paid = (status.endedAt > 0 ? status.endedAt : unixTime()) - billing.paidFrom;
        return billing.paidFrom > 0 ? std::max(0.0, paid) / 3600 * billing.hourlyPrice * request.node.count
                                    : 0;
    }
    /// Until it ended, or until now.
    [[nodiscard]] double seconds() const
    {
        return status.startedAt > 0 ? (status.endedAt > 0 ? status.endedAt : unixTime()) - status.startedAt
                                    : 0;
    }
};

} // namespace sortie::store
