// A FIDO key in software, for OpenSSH's SecurityKeyProvider. Its one Ed25519 key signs once the file that
// TOUCH_FILE names exists.

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <unistd.h>
#include <vector>

namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::uint8_t userWasPresent = 1;
constexpr int unsupported = -2;

/// OpenSSH frees it.
struct Buffer {
    std::uint8_t *data;
    std::size_t size;
};

struct Enrolment {
    std::uint8_t flags;
    Buffer publicKey, handle, signature, attestation, authenticatorData;
};

struct Signature {
    std::uint8_t flags;
    std::uint32_t counter;
    Buffer r, s;
};

template <typename T>
T *allocate(std::size_t count = 1)
{
    return static_cast<T *>(std::calloc(count, sizeof(T)));
}

Buffer makeBuffer(std::size_t size)
{
    return {allocate<std::uint8_t>(size), size};
}

EVP_PKEY *theKey()
{
    static const std::array<std::uint8_t, 32> seed{1};
    static EVP_PKEY *const key =
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), seed.size());
    return key;
}

void appendHash(Bytes &bytes, const void *data, std::size_t size)
{
    bytes.resize(bytes.size() + SHA256_DIGEST_LENGTH);
    SHA256(static_cast<const std::uint8_t *>(data), size, &bytes[bytes.size() - SHA256_DIGEST_LENGTH]);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

std::uint32_t sk_api_version()
{
    return 0x000a0000; // Since OpenSSH 9.1.
}

int sk_enroll(std::uint32_t /*algorithm*/, const std::uint8_t * /*challenge*/, std::size_t /*size*/,
              const char * /*application*/, std::uint8_t flags, const char * /*pin*/, void * /*options*/,
              Enrolment **reply)
{
    *reply = allocate<Enrolment>();
    **reply = {flags, makeBuffer(32), makeBuffer(1), makeBuffer(1)};
    return EVP_PKEY_get_raw_public_key(theKey(), (*reply)->publicKey.data, &(*reply)->publicKey.size) - 1;
}

int sk_sign(std::uint32_t /*algorithm*/, const std::uint8_t *data, std::size_t size, const char *application,
            const std::uint8_t * /*handle*/, std::size_t /*handleSize*/, std::uint8_t /*flags*/,
            const char * /*pin*/, void * /*options*/, Signature **reply)
{
    const char *touch = std::getenv("TOUCH_FILE");
    while (touch && ::unlink(touch) != 0)
        ::usleep(20'000);
    Bytes message;
    appendHash(message, application, std::strlen(application));
    for (const int byte : {int(userWasPresent), 0, 0, 0, 0}) // Then the counter.
        message.push_back(std::uint8_t(byte));
    appendHash(message, data, size);
    *reply = allocate<Signature>();
    **reply = {userWasPresent, 0, makeBuffer(64)};
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EVP_DigestSignInit(context, nullptr, nullptr, nullptr, theKey());
    const int made =
        EVP_DigestSign(context, (*reply)->r.data, &(*reply)->r.size, message.data(), message.size());
    EVP_MD_CTX_free(context);
    return made - 1;
}

int sk_load_resident_keys(const char * /*pin*/, void * /*options*/, void * /*keys*/, std::size_t * /*count*/)
{
    return unsupported;
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)
