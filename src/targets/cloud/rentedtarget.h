#pragma once

#include "link/ssh/sshdelegate.h"
#include "plan/target.h"
#include "targets/cloud/machine.h"

namespace sortie::rental {

/// SSH with Sortie's own key. Providers publish no host keys and reuse their addresses, so the key that a
/// machine first shows is pinned to that machine, and known_hosts is left out of it.
class RentedBackend : public backends::Backend, private link::SshDelegate {
public:
    RentedBackend(store::Store store, QString name) : m_store(std::move(store)), m_name(std::move(name)) {}

    /// Fails with Gone where the provider says that the machine is not running.
    Result<std::unique_ptr<link::Pipe>> runScript(const std::string &script,
                                                  const std::stop_token &stop) override;
    [[nodiscard]] link::AgentSetup agentSetup() const override { return {m_name, ".sortie", true}; }

private:
    Result<std::unique_ptr<link::Pipe>> open(const Machine &machine, const std::string &script,
                                             const std::stop_token &stop);

    Result<QString> trustedFingerprint(const QString &server) override;
    Result<void> trust(const link::HostKey &key) override;
    Result<QString> secret(const link::SecretPrompt &prompt) override;
    void secretWorked(const QString & /*key*/) override {}

    store::Store m_store;
    QString m_name;
    QString m_shownKey;
};

/// Says what became of a machine that is not running, and what can be done.
Error goneError(const Machine &machine);

} // namespace sortie::rental
