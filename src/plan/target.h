#pragma once

#include "link/agentlink.h"
#include "link/bootstrap.h"
#include "plan/scheduler.h"

namespace sortie::core {
class Placement;
}

namespace sortie::jobs {

/// Whether connecting may put questions to the user.
enum class Asking { Allowed, Never };

/// What code outside src/targets may know of a target's kind.
struct Capabilities {
    bool queued = false;     ///< A scheduler decides when and where a job runs.
    bool billed = false;     ///< Its machines are paid for by the hour.
    bool rents = false;      ///< Each launch gets new machines, which have nothing of the user's on them.
    bool multiNode = false;  ///< It can give each of a job's nodes a machine.
    bool replicates = false; ///< It can run several copies of a service.
    bool limitsTime = false; ///< It ends even a service at a time limit of its own.
    bool startsPod = false;  ///< Merely connecting makes something run there.
    /// The name for Placement::preview(), where that is the scheduler's own input.
    const char *previewFile = "";

    /// The job runs where connect() leads, and connecting costs nothing.
    [[nodiscard]] bool isOneOwnMachine() const { return !billed && !multiNode; }
};

/// A pipe to link::bootstrapScript(), and how its agent is to be started.
struct Channel {
    std::unique_ptr<link::Pipe> pipe;
    link::AgentSetup setup;
};

/// What a provider says became of a machine.
struct MachineFate {
    bool hasDisk = false; ///< It is kept, with the journals on it.
    bool wasPreempted = false;
    double releasedAt = 0;
    QString provider; ///< Its title.
    QString note;
};

/// A place where jobs run. Sync, logs, curves and downloads are the same everywhere, and all that differs is
/// here. Making one is cheap, and asks nobody.
class Target {
public:
    explicit Target(TargetId id) : m_id(std::move(id)) {}
    virtual ~Target() = default;

    [[nodiscard]] const TargetId &id() const { return m_id; }
    /// As a user writes it.
    [[nodiscard]] virtual QString plainName() const { return m_id.name; }
    [[nodiscard]] virtual Capabilities capabilities() const = 0;

    /// Blocks until the pipe is open. Context::connect() shares one between all work.
    virtual Result<Channel> connect(Asking asking, const std::stop_token &stop) = 0;
    /// The target whose connection and facts serve this one, such as a cluster's login node.
    [[nodiscard]] virtual TargetId gateway() const { return m_id; }
    /// The hosts that a launch signs in to with the user's own keys or passwords, by rank.
    virtual Result<QStringList> hosts() { return QStringList(); }
    /// Stores whatever else there is to learn over its connection, once it has been described.
    virtual Result<void> takeInventory(const std::shared_ptr<link::AgentLink> & /*agent*/,
                                       const std::stop_token & /*stop*/)
    {
        return {};
    }

    /// For one launch.
    virtual Result<std::unique_ptr<core::Placement>> placement() = 0;
    /// Null without a queue. One is made for each question, and is given only leaders: a job on several nodes
    /// is one entry. Leave an ended entry's reason empty where the job's own program ended, whatever its exit
    /// status, and use EndReason::Vanished for a job of which nothing is known.
    virtual Result<std::unique_ptr<core::Scheduler>> scheduler()
    {
        return std::unique_ptr<core::Scheduler>();
    }
    /// As last stored, unless it `asksProvider`. Only a rented machine has one.
    virtual Result<MachineFate> fate(bool /*asksProvider*/, const std::stop_token & /*stop*/)
    {
        return MachineFate();
    }

private:
    TargetId m_id;
};

} // namespace sortie::jobs
