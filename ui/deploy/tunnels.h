#pragma once

#include "support/background.h"
#include "workflows/deploy/deployments.h"

namespace sortie::ui {

/// The tunnels that the window keeps open, one for each deployment on another machine.
class Tunnels {
public:
    explicit Tunnels(std::shared_ptr<jobs::Context> context) : m_context(std::move(context)) {}

    /// Where it answers on this computer; empty if no version is serving. It opens a tunnel if it needs one.
    Result<QString> addressOf(const core::Deployment &deployment);
    /// Closes those of deployments that have ended.
    void prune(const QList<core::Deployment> &deployments);

private:
    struct Tunnel {
        int port = 0;
        Background serving;
    };

    std::shared_ptr<jobs::Context> m_context;
    std::map<QString, Tunnel> m_tunnels;
};

} // namespace sortie::ui
