#pragma once

#include "accounts/credentials.h"
#include "link/agentlink.h"

namespace sortie::jobs {

inline const QString localTarget = QStringLiteral("local");

/// Whether connecting may put questions to the user.
enum class Asking { Allowed, Never };

/// The store and the open connections, which all work on jobs shares. Thread-safe.
class Context {
public:
    static Result<std::shared_ptr<Context>> open(std::shared_ptr<Prompter> prompter);

    [[nodiscard]] const store::Store &store() const { return m_store; }

    /// The one connection to a target, made if there is none.
    Result<std::shared_ptr<link::AgentLink>> connect(const QString &target, Asking asking,
                                                     const std::stop_token &stop);
    /// The next connect() starts anew. Work that holds the old link finishes on it.
    void disconnect(const QString &target);

    /// Asks the machine, and stores the answer.
    Result<protocol::MachineFacts> describe(const QString &target, Asking asking,
                                            const std::stop_token &stop);

private:
    struct Connection {
        std::mutex connecting;
        std::shared_ptr<link::AgentLink> link;
    };

    Context(store::Store store, std::shared_ptr<Prompter> prompter)
        : m_store(std::move(store)), m_prompter(std::move(prompter))
    {
    }

    store::Store m_store;
    std::shared_ptr<Prompter> m_prompter;
    SecretMemory m_secrets;
    std::mutex m_mutex;
    std::map<QString, std::shared_ptr<Connection>> m_connections;
};

} // namespace sortie::jobs
