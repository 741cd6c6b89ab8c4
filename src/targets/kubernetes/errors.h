#pragma once

#include "targets/kubernetes/target.h"

/// What kubectl says when it fails, as errors with a cause and a remedy.
namespace sortie::kubernetes {

Error explainError(const Target &target, const QString &said);
Error unreachable(const Target &target, const QString &said);

/// Whether the cluster knows the user, and denies only this.
bool lacksRight(const Error &error);
/// Whether the namespace admits only pods that run with no privileges.
bool demandsNonRoot(const Error &error);
/// Whether a pod was refused for more "cpu" or "memory" than one may have, or than half of the quota.
bool asksTooMuch(const Error &error, const QString &resource);
/// Whether a quota that the text reports as exceeded would be so even if nothing else were running.
bool exceedsWholeQuota(const QString &said);
/// "gpus (asked for nvidia.com/gpu=2, in use …)", from such a text.
Message describeQuota(const QString &said);

/// "500m", "16Gi" and the like as a number; 0 for anything else.
double amountOf(const QString &quantity);

} // namespace sortie::kubernetes
