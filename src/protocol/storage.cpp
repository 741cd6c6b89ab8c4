#include "protocol/storage.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "platform/files.h"
#include "platform/glob.h"
#include "platform/process.h"
#include "protocol/fields.h"

namespace sortie::protocol {

// clang-format off
FIELDS(StorageAccess, keyId, secret, token, region, endpoint, roots)
FIELDS(StoredObject, key, size, modified, version)
MESSAGE(SourceFacts, exists, isFolder, files, bytes, isPartial, object)
MESSAGE(CheckSource, access, source)
MESSAGE(CheckDestination, access, address)
// clang-format on

static constexpr std::string_view bucketScheme = "s3://";
static constexpr const char *credentialName = "storage";

bool isBucketAddress(std::string_view text)
{
    return text.starts_with(bucketScheme);
}

bool isRemoteSource(std::string_view text)
{
    return isBucketAddress(text) || text.starts_with("https://") || text.starts_with("http://");
}

std::string shownAddress(std::string_view address)
{
    if (isBucketAddress(address) || !isRemoteSource(address))
        return std::string(address);
    std::string shown(address.substr(0, address.find_first_of("?#")));
    const std::size_t start = shown.find("//") + 2;
    const std::size_t at = shown.substr(0, shown.find('/', start)).rfind('@');
    return at == std::string::npos ? shown : shown.erase(start, at + 1 - start);
}

bool liesWithin(std::string_view path, std::string_view folder)
{
    folder.remove_suffix(folder.ends_with('/') ? 1 : 0);
    return !folder.empty() && path.starts_with(folder) &&
           (path.size() == folder.size() || path[folder.size()] == '/');
}

Result<BucketAddress> BucketAddress::parse(std::string_view url)
{
    const std::string_view rest = isBucketAddress(url) ? url.substr(bucketScheme.size()) : "";
    const std::string_view bucket = rest.substr(0, rest.find('/'));
    const auto isAllowed = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '-' || c == '.' || c == '_' || c == ':'; // Ceph has TENANT:NAME.
    };
    if (bucket.empty() || bucket.starts_with('.') || !std::ranges::all_of(bucket, isAllowed))
        return Error{ErrorCode::BadInput,
                     phrase("\"%1\" is not an address in a bucket. Write it as s3://BUCKET/PATH.",
                            lastLines(shownAddress(url), 1))};
    return BucketAddress{std::string(bucket),
                         std::string(rest.substr(std::min(rest.size(), bucket.size() + 1)))};
}

bool usesBuckets(const JobRequest &request)
{
    return !request.uploads.empty() ||
           std::ranges::any_of(request.inputs, isBucketAddress, &InputRequest::source) ||
           std::ranges::any_of(request.steps, isBucketAddress, &StepRequest::creates);
}

Result<UploadPlace> UploadPlace::of(const JobRequest &request, const UploadRequest &upload)
{
    SORTIE_LET(folder, BucketAddress::parse(upload.to));
    folder.key = folder.prefix();
    if (!request.sweep.empty())
        folder.key += (request.node.lead.empty() ? request.id : request.node.lead) + "/";
    if (request.attempt.number > 1)
        folder.key += "attempt-" + std::to_string(request.attempt.number) + "/";
    if (request.node.rank > 0)
        folder.key += "rank-" + std::to_string(request.node.rank) + "/";
    if (!upload.pattern.ends_with("/."))
        return UploadPlace{upload.pattern, {}, folder};
    const std::string pattern = upload.pattern.substr(0, upload.pattern.size() - 2);
    return UploadPlace{pattern, pattern + "/", folder};
}

BucketAddress UploadPlace::addressOf(const std::string &path) const
{
    return {folder.bucket, folder.key + path.substr(path.starts_with(base) ? base.size() : 0)};
}

std::string UploadPlace::pathOf(const std::string &key) const
{
    const std::string path = key.starts_with(folder.key) ? base + key.substr(folder.key.size()) : "";
    const bool matches = path == pattern || matchesGlob(pattern, path) || matchesGlob(pattern + "/**", path);
    return matches && isSafeRelativePath(path) ? path : "";
}

void StorageAccess::addTo(std::map<std::string, std::string> &credentials) const
{
    credentials[credentialName] = toJson(*this);
}

StorageAccess StorageAccess::in(const std::map<std::string, std::string> &credentials)
{
    return fromJson<StorageAccess>(valueOf(credentials, credentialName)).valueOr({});
}

void StorageAccess::overrideWith(const std::map<std::string, std::string> &variables)
{
    const auto take = [&](std::string &field, const char *name) {
        if (std::string value = valueOf(variables, name); !value.empty())
            field = std::move(value);
    };
    if (!valueOf(variables, "AWS_ACCESS_KEY_ID").empty()) { // The parts of a key belong together.
        keyId = valueOf(variables, "AWS_ACCESS_KEY_ID");
        secret = valueOf(variables, "AWS_SECRET_ACCESS_KEY");
        token = valueOf(variables, "AWS_SESSION_TOKEN");
    }
    take(region, "AWS_DEFAULT_REGION");
    take(region, "AWS_REGION");
    take(endpoint, "AWS_ENDPOINT_URL");
    take(endpoint, "AWS_ENDPOINT_URL_S3");
}

} // namespace sortie::protocol
