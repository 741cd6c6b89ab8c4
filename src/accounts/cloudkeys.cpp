#include "accounts/cloudkeys.h"

#include "accounts/awskeys.h"
#include "cloud/providers.h"
#include "secrets/keychain.h"
#include "support/text.h"

namespace sortie::cloud {

static QString entryOf(const Traits &traits)
{
    return "cloud/" + traits.name;
}

static QString keyInVariable(const Traits &traits)
{
    return qEnvironmentVariable(qPrintable(traits.keyVariable)).trimmed();
}

QString keychainSource()
{
    return Tr::tr("the keychain");
}

KeyStatus keyStatus(const Traits &traits)
{
    KeyStatus status{.isSaved = secrets::read(entryOf(traits)).has_value()};
    if (traits.name == "aws")
        status.source = awsKeySource();
    else if (!keyInVariable(traits).isEmpty())
        status.source = traits.keyVariable;
    else if (status.isSaved)
        status.source = keychainSource();
    return status;
}

QString keychainProblem()
{
    const Result<void> state = secrets::checkKeychain();
    if (state)
        return {};
    return messageOf(state.error()) + ' ' +
           Tr::tr("Until then, only keys from variables and AWS profiles work.");
}

bool awaitsKey(const Traits &traits)
{
    return !hasKey(traits.name) && secrets::checkKeychain();
}

Error noKeyError(const Traits &traits)
{
    const QString variables = traits.name == "aws" ? "AWS_PROFILE" : traits.keyVariable;
    if (const Result<void> state = secrets::checkKeychain(); !state)
        return makeError(ErrorCode::Denied, Tr::tr("Sortie cannot read a key for %1. %2 Or set %3.")
                                                .arg(traits.title, messageOf(state.error()), variables));
    return makeError(
        ErrorCode::Denied,
        Tr::tr("There is no key for %1. Add one in Settings or with \"sortie auth %2\", or set %3.")
            .arg(traits.title, traits.name, variables));
}

QString findKey(const Traits &traits)
{
    const QString key = keyInVariable(traits);
    return key.isEmpty() ? secrets::read(entryOf(traits)).value_or(QString()) : key;
}

Result<QString> saveKey(const Traits &traits, const QString &key, const std::stop_token &stop)
{
    SORTIE_LET(provider, providerWithKey(traits, key.trimmed()));
    const Result<void> checked = provider->checkAccount(stop);
    if (!checked && checked.error().code != ErrorCode::NoFunds)
        return checked.error();
    SORTIE_TRY(saveKeyUnchecked(traits, key));
    return checked ? QString() : messageOf(checked.error());
}

Result<void> saveKeyUnchecked(const Traits &traits, const QString &key)
{
    SORTIE_TRY(providerWithKey(traits, key.trimmed()));
    const Result<void> written = secrets::write(entryOf(traits), key.trimmed());
    if (written)
        return {};
    return makeError(written.error().code, Tr::tr("The key was not saved. %1 Or give the key in %2.")
                                               .arg(messageOf(written.error()), traits.keyVariable));
}

Result<void> removeKey(const Traits &traits)
{
    // A locked keychain looks empty, and would let a removal seem to succeed.
    if (secrets::read(entryOf(traits)))
        return secrets::remove(entryOf(traits));
    SORTIE_TRY(secrets::checkKeychain());
    return makeError(ErrorCode::NotFound, Tr::tr("The keychain has no key for %1.").arg(traits.title));
}

Result<void> checkKey(const Traits &traits, const std::stop_token &stop)
{
    SORTIE_LET(provider, openProvider(traits.name));
    return provider->checkAccount(stop);
}

} // namespace sortie::cloud
