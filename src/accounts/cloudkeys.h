#pragma once

#include "base/result.h"
#include "support/clouds.h"

/// The accounts' keys. Calls block, as the keychain's do. A key for AWS is written "ID:SECRET".
namespace sortie::cloud {

QString keychainEntryOf(const Traits &traits);
/// Empty if the provider's variable is not set.
QString keyInVariable(const Traits &traits);

/// The `source` of a saved key.
QString keychainSource();

/// Why saved keys cannot be read just now, with what to do; empty if they can.
QString keychainProblem();
/// For a provider that has no key anywhere, or one that cannot be read.
Error noKeyError(const Traits &traits);

/// The provider's variable, or else the keychain's entry; empty for neither. AWS has findAwsKeys().
QString findKey(const Traits &traits);

Result<void> removeKey(const Traits &traits);

} // namespace sortie::cloud
