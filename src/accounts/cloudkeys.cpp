#include "accounts/cloudkeys.h"

#include "secrets/keychain.h"
#include "support/text.h"

namespace sortie::cloud {

QString keychainEntryOf(const Traits &traits)
{
    return "cloud/" + traits.name;
}

QString keyInVariable(const Traits &traits)
{
    return qEnvironmentVariable(qPrintable(traits.keyVariable)).trimmed();
}

QString keychainSource()
{
    return Tr::tr("the keychain");
}

QString keychainProblem()
{
    const Result<void> state = secrets::checkKeychain();
    if (state)
        return {};
    return state.error().message + ' ' +
           Tr::tr("Until then, only keys from variables and AWS profiles work.");
}

Error noKeyError(const Traits &traits)
{
    const QString variables = traits.name == "aws" ? "AWS_PROFILE" : traits.keyVariable;
    if (const Result<void> state = secrets::checkKeychain(); !state)
        return makeError(ErrorCode::Denied, Tr::tr("Sortie cannot read a key for %1. %2 Or set %3.")
                                                .arg(traits.title, state.error().message, variables));
    return makeError(
        ErrorCode::Denied,
        Tr::tr("There is no key for %1. Add one in Settings or with \"sortie auth %2\", or set %3.")
            .arg(traits.title, traits.name, variables));
}

QString findKey(const Traits &traits)
{
    const QString key = keyInVariable(traits);
    return key.isEmpty() ? secrets::read(keychainEntryOf(traits)).value_or(QString()) : key;
}

Result<void> removeKey(const Traits &traits)
{
    // A locked keychain looks empty, and would let a removal seem to succeed.
    if (secrets::read(keychainEntryOf(traits)))
        return secrets::remove(keychainEntryOf(traits));
    SORTIE_TRY(secrets::checkKeychain());
    return makeError(ErrorCode::NotFound, Tr::tr("The keychain has no key for %1.").arg(traits.title));
}

} // namespace sortie::cloud
