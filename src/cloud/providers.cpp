#include "cloud/providers.h"

#include "cloud/clients/clients.h"
#include "cloud/keys.h"
#include "support/logging.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::cloud {

static std::shared_ptr<Provider> withBearerKey(const QString &name, const QString &key)
{
    static const QHash<QString, std::shared_ptr<Provider> (*)(const QString &)> makers{
        {"lambda", makeLambda}, {"paperspace", makePaperspace}, {"runpod", makeRunPod}, {"vast", makeVast}};
    return makers.contains(name) ? makers[name](key) : nullptr;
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
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("Sortie cannot rent from \"%1\". Choose aws, lambda, paperspace, runpod or vast.")
                .arg(name));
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
    const Error malformed =
        makeError(ErrorCode::BadInput,
                  Tr::tr("That is not a key for %1: a key is one word, without quotes. Copy it again from %2")
                      .arg(traits.title, traits.keyPage));
    if (traits.name != "aws") {
        if (!word.match(key).hasMatch())
            return malformed;
        return withBearerKey(traits.name, key);
    }
    SORTIE_LET(keys, parseAwsKeys(key));
    if (!word.match(keys.id + keys.secret).hasMatch())
        return malformed;
    return makeAws(keys);
}

std::shared_ptr<Provider> keylessProvider(const QString &name)
{
    return name == "aws" ? makeAws({}) : withBearerKey(name, {});
}

} // namespace sortie::cloud
