#include "cloud/providers.h"

#include "accounts/cloudkeys.h"
#include "cloud/clients/clients.h"
#include "support/logging.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::cloud {

QMap<QString, ClientMaker> &clientMakers()
{
    static QMap<QString, ClientMaker> makers;
    return makers;
}

static std::shared_ptr<Provider> makeClient(const QString &name, const QString &key)
{
    const ClientMaker make = clientMakers().value(name);
    return make ? make(key) : nullptr;
}

bool hasKey(const QString &name)
{
    const Traits *traits = findTraits(name);
    return traits && !(name == "aws" ? awsKeySource() : findKey(*traits)).isEmpty();
}

Result<std::shared_ptr<Provider>> openProvider(const QString &name)
{
    const Traits *traits = findTraits(name);
    if (!traits)
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Sortie cannot rent from \"%1\". Choose %2.").arg(name, rentableChoices()));
    if (name == "aws") {
        const Result<AwsKeys> keys = findAwsKeys();
        if (!keys)
            return Error{ErrorCode::Denied, keys.error().message, keys.error().detail};
        return makeAws(*keys);
    }
    const QString key = findKey(*traits);
    if (key.isEmpty())
        return noKeyError(*traits);
    return providerWithKey(*traits, key);
}

Result<std::shared_ptr<Provider>> providerWithKey(const Traits &traits, const QString &key)
{
    hideFromLog(key);
    // What would break a header, or the settings that a release script gives to curl.
    static const QRegularExpression word(R"(\A[!#-\[\]-~]{1,1000}\z)");
    QString secrets = key;
    if (traits.name == "aws") {
        SORTIE_LET(keys, parseAwsKeys(key));
        secrets = keys.id + keys.secret;
    }
    if (!word.match(secrets).hasMatch())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("That is not a key for %1: a key is one word, without quotes. Copy it again from %2")
                .arg(traits.title, traits.keyPage));
    return makeClient(traits.name, key);
}

std::shared_ptr<Provider> keylessProvider(const QString &name)
{
    return makeClient(name, {});
}

} // namespace sortie::cloud
