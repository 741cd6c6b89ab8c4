#pragma once

#include "accounts/credentials.h"
#include "link/agentlink.h"
#include "plan/target.h"

#include <atomic>

namespace sortie::jobs {

class Context;

/// How src/targets, which lies above, makes its targets known: see targets::openContext().
struct TargetFactory {
    store::Read<TargetId> (*parse)(const store::Store &store, const QString &text);
    std::unique_ptr<Target> (*make)(Context &context, const TargetId &id);
};

/// The store and the open connections, which all work on jobs shares. Thread-safe.
class Context {
public:
    static Result<std::shared_ptr<Context>> open(std::shared_ptr<Prompter> prompter, TargetFactory targets);

    [[nodiscard]] const store::Store &store() const { return m_store; }

    /// What the user's text means now. A job's target is parsed already: see store::Job::targetId().
    store::Read<TargetId> parse(const QString &text) const { return m_targets.parse(m_store, text); }
    std::unique_ptr<Target> target(const TargetId &id) { return m_targets.make(*this, id); }
    /// For one attempt to connect.
    Credentials credentials(Asking asking)
    {
        return {m_store, m_secrets, asking == Asking::Allowed ? m_prompter.get() : nullptr};
    }

    /// The one connection to a target, made if there is none.
    Result<std::shared_ptr<link::AgentLink>> connect(const TargetId &id, Asking asking,
                                                     const std::stop_token &stop);
    /// The same for the user's text.
    Result<std::shared_ptr<link::AgentLink>> connect(const QString &target, Asking asking,
                                                     const std::stop_token &stop);
    /// Whether this process has reached the target before.
    bool hasReached(const TargetId &id);
    /// The next connect() starts anew. Work that holds the old link finishes on it.
    void disconnect(const QString &target);

    /// Asks the machine, and stores the answer.
    Result<protocol::MachineFacts> describe(const QString &target, Asking asking,
                                            const std::stop_token &stop);

private:
    struct Connection {
        std::mutex connecting;
        std::shared_ptr<link::AgentLink> link;
        std::atomic<bool> wasMade = false;
    };

    Context(store::Store store, std::shared_ptr<Prompter> prompter, TargetFactory targets)
        : m_store(std::move(store)), m_prompter(std::move(prompter)), m_targets(targets)
    {
    }

    store::Store m_store;
    std::shared_ptr<Prompter> m_prompter;
    TargetFactory m_targets;
    SecretMemory m_secrets;
    std::mutex m_mutex;
    std::map<TargetId, std::shared_ptr<Connection>> m_connections;
};

/// Whether trying again later can help.
bool isConnectionProblem(const Error &error);

} // namespace sortie::jobs
