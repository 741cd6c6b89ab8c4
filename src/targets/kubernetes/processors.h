#pragma once

#include "targets/kubernetes/kubectl.h"

/// Nodes differ in their processors, and each kind needs programs of its own. The names are those of
/// Kubernetes: "amd64" and "arm64".
namespace sortie::kubernetes {

inline const QString processorLabel = QStringLiteral("kubernetes.io/arch");
/// The agent's folder in every pod.
inline const QString agentHome = QStringLiteral("/sortie/home");

/// Those that this installation has an agent for.
QStringList servedProcessors();
/// As "uname -m" prints it.
QString machineOf(const QString &processor);
/// Where a pod finds that agent.
QString agentPathFor(const QString &processor);

/// Connecting installs only what the pod's own node needs. This adds what the claim lacks for the others:
/// their agents and, `withTools`, the programs that build environments.
Result<void> providePrograms(const Kubectl &kubectl, const QString &pod, const QStringList &processors,
                             bool withTools);

} // namespace sortie::kubernetes
