#include "net/errors.h"

#include "base/phrase.h"
#include "base/textutil.h"

namespace sortie::net {

using namespace protocol;

static bool isPassing(int status)
{
    return status == 408 || status == 429 || (status >= 500 && status != 501 && status != 507);
}

static Error explainDenial(const std::string &code, const std::string &method, const BucketAddress &object,
                           const StorageAccess &access, const std::string &store)
{
    const Message place =
        phrase("Settings, with \"sortie auth aws\", or in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
    const Message action = object.bucket.empty() ? phrase("list the buckets")
                           : method == "GET"     ? phrase("read %1", object.url())
                                                 : phrase("write to %1", object.url());
    if (access.keyId.empty())
        return {ErrorCode::Denied,
                phrase("It takes a key to %L1, and there is none. Give one in %L2.", action, place)};
    if (code == "InvalidAccessKeyId")
        return {
            ErrorCode::Denied,
            phrase("%1 does not know the access key. Give one that is for this store in %L2.", store, place)};
    if (code == "SignatureDoesNotMatch")
        return {ErrorCode::Denied,
                phrase("The secret of the access key for %1 is wrong. Correct it in %L2.", store, place)};
    if (contains(code, "Token"))
        return {ErrorCode::Denied,
                phrase("The temporary key for %1 has expired, or its session token is wrong. Sign in again, "
                       "or use a lasting key.",
                       store)};
    return {ErrorCode::Denied,
            phrase("The access key is not allowed to %L1. Grant it that in the bucket's policy, or use "
                   "another key.",
                   action)};
}

Error explainStoreError(int status, const XmlElement &answer, const std::string &method,
                        const std::string &server, const BucketAddress &object, const StorageAccess &access)
{
    const std::string &code = answer["Code"].text;
    const std::string store = access.endpoint.empty() ? "Amazon S3" : server;
    Error error{ErrorCode::Failed,
                phrase("%1 refused a request for %2 with status %3. Check the address and AWS_ENDPOINT_URL.",
                       store, object.url(), status)};
    if (code == "NoSuchBucket" || code == "InvalidBucketName")
        error = {
            ErrorCode::NotFound,
            phrase("The bucket %1 does not exist at %2. Create it, or correct its name or AWS_ENDPOINT_URL.",
                   object.bucket, store)};
    else if (code == "NoSuchKey")
        error = {ErrorCode::NotFound,
                 phrase("%1 does not exist. Correct the address, or put the data there.", object.url())};
    else if (code == "InvalidObjectState")
        error = {ErrorCode::Failed,
                 phrase("%1 is in an archive storage class. Restore it first.", object.url())};
    else if (status == 507 || contains(code, "Quota"))
        error = {ErrorCode::OverQuota,
                 phrase("The bucket %1 is full. Make room in it, or use another.", object.bucket)};
    else if (isPassing(status) || code == "RequestTimeout" || code == "BadDigest" ||
             code == "IncompleteBody" || code == "InternalError" || code == "SlowDown")
        error = {ErrorCode::Busy, phrase("%1 is overloaded or failing. Try again later.", store)};
    else if (status == 401 || status == 403 || contains(code, "Token"))
        error = explainDenial(code, method, object, access, store);
    if (!code.empty())
        error.detail = lastLines(code + ": " + answer["Message"].text.substr(0, 300), 3);
    return error;
}

Error explainWebError(int status, const std::string &url)
{
    const std::string shown = shownAddress(url);

    if (status == 404 || status == 410)
        return {ErrorCode::NotFound,
                phrase("%1 does not exist (status %2). Correct the address.", shown, status)};
    if (status == 401 || status == 403)
        return {ErrorCode::Denied,
                phrase("The server refuses to give out %1 (status %2). Use a public or signed address that "
                       "has not expired, or download it in a prepare step.",
                       shown, status)};
    if (isPassing(status))
        return {
            ErrorCode::Busy,
            phrase("The server of %1 is overloaded or failing (status %2). Try again later.", shown, status)};
    return {ErrorCode::Failed,
            phrase("The server did not give out %1 (status %2). Check the address.", shown, status)};
}

bool isMissingBucket(const Error &error)
{
    return error.detail.starts_with("NoSuchBucket") || error.detail.starts_with("InvalidBucketName");
}

bool isMissingObject(const Error &error)
{
    return error.code == ErrorCode::NotFound && !isMissingBucket(error);
}

bool mayPass(const Error &error)
{
    return error.code == ErrorCode::Busy || error.code == ErrorCode::Disconnected ||
           error.code == ErrorCode::Unreachable;
}

} // namespace sortie::net
