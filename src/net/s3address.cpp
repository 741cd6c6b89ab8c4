#include "net/s3address.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"

#include <ctime>
#include <openssl/evp.h>
#include <openssl/hmac.h>

namespace sortie::net {

using namespace protocol;

namespace {

using HashBytes = std::array<unsigned char, EVP_MAX_MD_SIZE>;

/// The machine's OpenSSL settings may name modules, which a static program cannot load.
void startOpenSsl()
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, nullptr);
}

std::string sha256(std::string_view bytes)
{
    HashBytes hash{};
    unsigned size = 0;
    EVP_Digest(bytes.data(), bytes.size(), hash.data(), &size, EVP_sha256(), nullptr);
    return {hash.begin(), hash.begin() + size};
}

std::string hmac(std::string_view key, std::string_view bytes)
{
    HashBytes hash{};
    unsigned size = 0;
    HMAC(EVP_sha256(), key.data(), int(key.size()), reinterpret_cast<const unsigned char *>(bytes.data()),
         bytes.size(), hash.data(), &size);
    return {hash.begin(), hash.begin() + size};
}

std::string hex(std::string_view bytes)
{
    std::string text;
    for (const unsigned char byte : bytes)
        text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    return text;
}

std::string timeStamp(std::time_t seconds)
{
    std::tm parts{};
    std::array<char, 32> text{};
    return {text.data(),
            std::strftime(text.data(), text.size(), "%Y%m%dT%H%M%SZ", ::gmtime_r(&seconds, &parts))};
}

bool fitsHostName(std::string_view name)
{
    return !name.empty() &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

} // namespace

Result<WebAddress> addressOfObject(const StorageAccess &access, const BucketAddress &object,
                                   const Query &query)
{
    std::string url = access.endpoint;
    // Amazon's certificate does not cover a bucket with a dot in its name as part of the host.
    const bool isInHost = url.empty() && fitsHostName(object.bucket);
    if (url.empty()) {
        if (!fitsHostName(access.region))
            return Error{ErrorCode::BadInput,
                         phrase("\"%1\" is not a region. Set AWS_REGION to one such as us-east-1.",
                                lastLines(access.region, 1))};
        url = "https://" + (isInHost ? object.bucket + "." : "") + "s3." + access.region + ".amazonaws.com" +
              (access.region.starts_with("cn-") ? ".cn" : "");
    }
    if (!url.ends_with('/'))
        url += '/';
    if (!isInHost && !object.bucket.empty())
        url += percentEncoded(object.bucket) + (object.key.empty() ? "" : "/");
    url += percentEncoded(object.key, "/");
    for (char separator = '?'; const auto &[name, value] : query)
        url += std::exchange(separator, '&') + percentEncoded(name) + "=" + percentEncoded(value);

    Result<WebAddress> address = WebAddress::parse(url);
    if (!address || !address->account.empty() || contains(access.endpoint, "?"))
        return Error{ErrorCode::BadInput,
                     phrase("AWS_ENDPOINT_URL is not the address of a store. Write it as https://HOST or "
                            "http://HOST:PORT.")};
    return address;
}

void signForS3(WebRequest &request, const StorageAccess &access, std::int64_t unixSeconds)
{
    startOpenSsl();
    const std::string stamp = timeStamp(unixSeconds);
    Headers &headers = request.headers;
    headers.insert({{"host", request.address.authority},
                    {"x-amz-date", stamp},
                    {"x-amz-content-sha256", "UNSIGNED-PAYLOAD"}});
    if (!access.token.empty())
        headers["x-amz-security-token"] = access.token;

    const std::string &target = request.address.path;
    const std::size_t mark = target.find('?');
    std::string canonical = request.method + "\n" + target.substr(0, mark) + "\n" +
                            (mark == std::string::npos ? "" : target.substr(mark + 1)) + "\n";
    std::string names;
    for (const auto &[name, value] : headers) {
        canonical += name + ":" + value + "\n";
        names += (names.empty() ? "" : ";") + name;
    }
    canonical += "\n" + names + "\n" + headers["x-amz-content-sha256"];

    const std::string scope = stamp.substr(0, 8) + "/" + access.region + "/s3/aws4_request";
    std::string key = "AWS4" + access.secret;
    for (const std::string_view part : split(scope, '/'))
        key = hmac(key, part);
    const std::string signature =
        hmac(key, "AWS4-HMAC-SHA256\n" + stamp + "\n" + scope + "\n" + hex(sha256(canonical)));
    headers["authorization"] = "AWS4-HMAC-SHA256 Credential=" + access.keyId + "/" + scope +
                               ", SignedHeaders=" + names + ", Signature=" + hex(signature);
}

Result<std::string> contentMd5(const WebBody &body)
{
    constexpr std::uint64_t step = 64 * kibibyte;
    startOpenSsl();
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX *)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(context.get(), EVP_md5());
    EVP_DigestUpdate(context.get(), body.text.data(), body.text.size());
    for (std::uint64_t done = 0; done < body.size; done += step) {
        SORTIE_LET(bytes, readAt(body.file, body.offset + done, std::min(step, body.size - done)));
        EVP_DigestUpdate(context.get(), bytes.data(), bytes.size());
    }
    HashBytes hash{};
    unsigned size = 0;
    EVP_DigestFinal(context.get(), hash.data(), &size);
    return base64(std::string(hash.begin(), hash.begin() + size));
}

} // namespace sortie::net
