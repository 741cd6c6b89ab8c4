#pragma once

#include "net/webclient.h"
#include "protocol/storage.h"

namespace sortie::net {

/// By name, neither of them encoded.
using Query = std::map<std::string, std::string>;

/// Where an object lies: below the endpoint or, with none, at Amazon. The query is in the order that is
/// signed.
Result<protocol::WebAddress> addressOfObject(const protocol::StorageAccess &access,
                                             const protocol::BucketAddress &object, const Query &query);

/// Adds the headers of Signature Version 4, which covers all that the request has. Unless one of those names
/// the body's hash, the body is not signed.
void signForS3(WebRequest &request, const protocol::StorageAccess &access, std::int64_t unixSeconds);

/// The value for Content-MD5, by which the store checks that a body arrived whole.
Result<std::string> contentMd5(const WebBody &body);

} // namespace sortie::net
