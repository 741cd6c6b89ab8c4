#include "deploy/tunnels.h"

#include "workflows/deploy/tunnel.h"

namespace sortie::ui {

/// A number that is the same each time, and is not the service's own: a later version may want that here.
static int tunnelPortFor(int servicePort)
{
    return 10'000 + servicePort % 10'000 + (servicePort / 10'000 == 1 ? 10'000 : 0);
}

Result<QString> Tunnels::addressOf(const core::Deployment &deployment)
{
    const store::Job *job = deployment.serving();
    if (!job)
        return QString();
    if (job->target == jobs::localTarget)
        return core::loopbackUrl(job->request.service.port);
    Tunnel &tunnel = m_tunnels[deployment.name];
    if (!tunnel.serving.isRunning()) {
        SORTIE_LET(forward, core::openTunnelNear(deployment.name, tunnelPortFor(job->request.service.port)));
        tunnel.port = forward.localPort();
        // Why a connection failed shows as the deployment's own state.
        tunnel.serving.run(
            [context = m_context, forward](std::stop_token stop) {
                forward.serve(*context, stop, [](const Error &) {});
                return true;
            },
            [](bool) {});
    }
    return core::loopbackUrl(tunnel.port);
}

void Tunnels::prune(const QList<core::Deployment> &deployments)
{
    std::erase_if(m_tunnels, [&](const auto &entry) {
        const auto found = std::ranges::find(deployments, entry.first, &core::Deployment::name);
        return found == deployments.end() || !found->isRunning();
    });
}

} // namespace sortie::ui
