#pragma once

#include "accounts/awskeys.h"
#include "cloud/provider.h"

#include <QMap>

#include <memory>

/// With empty keys, clients are good only for previews.
namespace sortie::cloud {

using ClientMaker = std::shared_ptr<Provider> (*)(const QString &key);

/// By the clouds' names.
QMap<QString, ClientMaker> &clientMakers();

/// A client's file has one of these as a constant, with the name of its row in support/clouds.cpp.
template <typename Client>
struct Registration {
    explicit Registration(const char *name)
    {
        clientMakers()[name] = [](const QString &key) -> std::shared_ptr<Provider> {
            return std::make_shared<Client>(key);
        };
    }
};

/// For keys from a profile, which has more to say than a saved key does.
std::shared_ptr<Provider> makeAws(const AwsKeys &keys);

} // namespace sortie::cloud
