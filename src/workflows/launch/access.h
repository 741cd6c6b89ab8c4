#pragma once

#include "plan/placement.h"

/// Whether a job will get its image and its repository.
namespace sortie::core {

struct Access {
    std::map<std::string, std::string> credentials; ///< For StartJob.
    QStringList warnings;
};

/// Takes the logins from the keychain, and tries them from this computer. It fails where the job is sure to:
/// a kept login is refused, or a machine that is yet to be rented would find nothing. Any other machine may
/// have the image, or a login, of its own.
Result<Access> checkAccess(const Launch &launch);

} // namespace sortie::core
