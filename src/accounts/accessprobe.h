#pragma once

#include "accounts/logins.h"

#include <stop_token>

class QUrl;

/// Asks a registry or a git server, from this computer, whether it would hand something out.
///
/// The error is Denied or NotFound where the server said so, and Unreachable where there is no telling.
namespace sortie::core {

Result<void> probeImage(const ImageName &image, const std::optional<Login> &login,
                        const std::stop_token &stop);

/// `ref` may be empty. A commit's hash is taken on trust.
Result<void> probeRepository(const QUrl &url, const QString &ref, const std::optional<Login> &login,
                             const std::stop_token &stop);

/// Whether a password may be sent there: over TLS, or within the computer.
bool isSafeForPassword(const QUrl &url);

/// Refuses an address that holds a password or token, which would end up in logs and in the store.
Result<void> checkRepositoryUrl(const QString &url);

} // namespace sortie::core
