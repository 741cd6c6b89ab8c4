#pragma once

#include "net/webclient.h"
#include "protocol/storage.h"

namespace sortie::net {

/// By name, neither of them encoded.
using Query = std::map<std::string, std::string>;

/// Where an object lies: below the endpoint or, with none, at Amazon.
Result<protocol::WebAddress> addressOfObject(const protocol::StorageAccess &access,
                                             const protocol::BucketAddress &object, const Query &query);

/// The value for Content-MD5, by which the store checks that a body arrived whole.
Result<std::string> contentMd5(const WebBody &body);

} // namespace sortie::net
