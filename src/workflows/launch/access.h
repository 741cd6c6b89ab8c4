#pragma once

#include "plan/placement.h"

/// Whether a job will get its image and its repository.
namespace sortie::app {

struct Access {
    std::map<std::string, std::string> credentials; ///< For StartJob.
    QStringList warnings;
};

/// Takes the logins from the keychain, and tries them from this computer. It fails where the job is sure to:
/// a kept login is refused, or a machine that is yet to be rented would find nothing. Any other machine may
/// have the image, or a login, of its own.
Result<Access> checkAccess(jobs::Context &context, const Launch &launch);

/// Refuses an address that holds a password or token, which would end up in logs and in the store.
Result<void> checkRepositoryUrl(const QString &url);

/// Says, for a job with an image, what the machine will do about it. Fails if it cannot run containers.
Result<void> reviewContainer(jobs::Context &context, const Plan &plan, const QString &target,
                             const std::stop_token &stop, Review &review);

} // namespace sortie::app
