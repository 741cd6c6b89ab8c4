#pragma once

#include "net/xml.h"
#include "protocol/storage.h"

/// What servers' errors mean to the user. One that may pass is Busy.
namespace sortie::net {

/// The error's detail starts with the store's own code.
Error explainStoreError(int status, const XmlElement &answer, const std::string &method,
                        const std::string &server, const protocol::BucketAddress &object,
                        const protocol::StorageAccess &access);

Error explainWebError(int status, const std::string &url);

/// Whether the object or page is not there, though its bucket or server is.
bool isMissingObject(const Error &error);
/// A bucket, which is a worse thing to miss.
bool isMissingBucket(const Error &error);

/// Whether the same request may succeed a little later.
bool mayPass(const Error &error);

} // namespace sortie::net
