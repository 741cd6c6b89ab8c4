#include "net/s3address.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/fd.h"

#include <openssl/evp.h>

namespace sortie::net {

using namespace protocol;

static bool fitsHostName(std::string_view name)
{
    return !name.empty() &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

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

Result<std::string> contentMd5(const WebBody &body)
{
    constexpr std::uint64_t step = 64 * kibibyte;
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX *)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(context.get(), EVP_md5());
    EVP_DigestUpdate(context.get(), body.text.data(), body.text.size());
    for (std::uint64_t done = 0; done < body.size; done += step) {
        SORTIE_LET(bytes, readAt(body.file, body.offset + done, std::min(step, body.size - done)));
        EVP_DigestUpdate(context.get(), bytes.data(), bytes.size());
    }
    std::array<unsigned char, EVP_MAX_MD_SIZE> hash{};
    unsigned size = 0;
    EVP_DigestFinal(context.get(), hash.data(), &size);
    return base64(std::string(hash.begin(), hash.begin() + size));
}

} // namespace sortie::net
