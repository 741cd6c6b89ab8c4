#pragma once

#include "jobs/portforward.h"
#include "workflows/deploy/deployments.h"

namespace sortie::core {

/// A port on this computer's loopback that leads to whichever version is serving, on whichever machine.
/// With no `localPort` it takes the service's own number if it can.
Result<jobs::PortForward> openTunnel(const Deployment &deployment, int localPort = 0);

/// The same on that port if it is free, else on any.
Result<jobs::PortForward> openTunnelNear(const QString &name, int wantedPort);

/// "http://127.0.0.1:8000".
QString loopbackUrl(int port);

} // namespace sortie::core
