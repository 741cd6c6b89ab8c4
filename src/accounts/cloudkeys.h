#pragma once

#include "cloud/provider.h"

/// The accounts' keys. Calls block, as the keychain's do. A key for AWS is written "ID:SECRET".
namespace sortie::cloud {

/// The `source` of a saved key.
QString keychainSource();

struct KeyStatus {
    QString source;       ///< Of the key in use, for people: a variable, "the keychain". Empty for none.
    bool isSaved = false; ///< The keychain has one.

    /// A variable or a profile comes before the saved key.
    [[nodiscard]] bool isOverridden() const { return isSaved && source != keychainSource(); }
};

KeyStatus keyStatus(const Traits &traits);

/// Why saved keys cannot be read just now, with what to do; empty if they can.
QString keychainProblem();
/// Whether the provider has no key, and one that was entered could be kept.
bool awaitsKey(const Traits &traits);
/// For a provider that has no key anywhere, or one that cannot be read.
Error noKeyError(const Traits &traits);

/// The provider's variable, or else the keychain's entry; empty for neither. AWS has findAwsKeys().
QString findKey(const Traits &traits);

/// Asks the provider, and saves a key that it accepts in the keychain. An account without funds has a sound
/// key all the same: the result is then a warning, and otherwise empty.
Result<QString> saveKey(const Traits &traits, const QString &key, const std::stop_token &stop);
Result<void> saveKeyUnchecked(const Traits &traits, const QString &key);
Result<void> removeKey(const Traits &traits);

/// Asks the provider about the key that is in use.
Result<void> checkKey(const Traits &traits, const std::stop_token &stop);

} // namespace sortie::cloud
