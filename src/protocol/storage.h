#pragma once

#include "protocol/messages.h"

/// Buckets and web addresses. Only agents talk to them: a client asks the one on its own computer.
namespace sortie::protocol {

bool isBucketAddress(std::string_view text);
/// A bucket's or a web address, which the machine downloads by itself.
bool isRemoteSource(std::string_view text);
/// For logs and messages: without the account and the query, which often are secrets.
std::string shownAddress(std::string_view address);
/// Whether a path or an address is `folder` or lies below it.
bool liesWithin(std::string_view path, std::string_view folder);

struct BucketAddress {
    std::string bucket;
    std::string key;

    static Result<BucketAddress> parse(std::string_view url);
    [[nodiscard]] std::string url() const { return "s3://" + bucket + "/" + key; }
    /// The key as a folder: empty, or with a final slash.
    [[nodiscard]] std::string prefix() const { return key.empty() || key.ends_with('/') ? key : key + "/"; }
};

/// Whether the job's agent reads or writes a bucket.
bool usesBuckets(const JobRequest &request);

/// Where one of a job's uploads goes. A pattern that ends in "/." sends that folder's contents without the
/// folder's own path.
struct UploadPlace {
    std::string pattern;
    std::string base;     ///< The start of each file's path that is no part of its key.
    BucketAddress folder; ///< Apart for each trial of a sweep, each later attempt and each further node.

    static Result<UploadPlace> of(const JobRequest &request, const UploadRequest &upload);
    /// `path` is relative to the workspace.
    [[nodiscard]] BucketAddress addressOf(const std::string &path) const;
    /// The reverse. Empty for a key that this upload cannot have made.
    [[nodiscard]] std::string pathOf(const std::string &key) const;
};

/// With no key, requests are anonymous. With no endpoint, they go to Amazon.
struct StorageAccess {
    std::string keyId;
    std::string secret;
    std::string token;
    std::string region;
    std::string endpoint;
    std::string roots; ///< The client's root certificates, for a machine that lacks them.

    /// These are for StartJob::credentials.
    void addTo(std::map<std::string, std::string> &credentials) const;
    static StorageAccess in(const std::map<std::string, std::string> &credentials);
    /// Takes what AWS_ACCESS_KEY_ID, AWS_ENDPOINT_URL and the like say.
    void overrideWith(const std::map<std::string, std::string> &variables);
};

struct StoredObject {
    std::string key;
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    std::string version; ///< Changes when the contents do.
};

struct SourceFacts {
    bool exists = false;
    bool isFolder = false;
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;
    bool isPartial = false; ///< There is more than was counted.
    StoredObject object;    ///< Unless it is a folder.
};

/// A missing object is an answer. A missing bucket, a wrong key or a web server's refusal is a failure.
struct CheckSource {
    static constexpr const char *kind = "check-source";
    using Reply = SourceFacts;
    StorageAccess access;
    std::string source;
};

/// Fails unless the key may write below the address, and leaves nothing there. The reply is about what is
/// there already.
struct CheckDestination {
    static constexpr const char *kind = "check-destination";
    using Reply = SourceFacts;
    StorageAccess access;
    std::string address;
};

struct ObjectPage {
    std::vector<StoredObject> objects;
    std::vector<std::string> folders; ///< Whole prefixes, each with its final slash.
    std::string next;                 ///< Names the next page; empty on the last.
};

struct WantedObject {
    std::string bucket;
    StoredObject object;
    std::string path; ///< Absolute.
};

} // namespace sortie::protocol
