#pragma once

#include "base/units.h"
#include "protocol/notifications.h"

#include <chrono>
#include <map>
#include <memory>
#include <stop_token>

namespace sortie::net {

class Transfer;

/// Names are in lower case.
using Headers = std::map<std::string, std::string>;

/// A text, or a stretch of an open file.
struct WebBody {
    std::string_view text;
    int file = -1;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// For AWS's Signature Version 4. It covers a text body, unless x-amz-content-sha256 says otherwise.
struct AwsSigner {
    std::string keyId; ///< With none, the request is not signed.
    std::string secret;
    std::string token;
    std::string region;
    std::string service;
};

struct WebRequest {
    std::string method;
    std::string url;
    Headers headers; ///< One with an empty value is left out.
    WebBody body;
    AwsSigner signer;
    /// Never from HTTPS to HTTP, and no other server gets the request's credentials.
    bool followsRedirects = false;
    bool acceptsGzip = false;
    std::uint64_t largestBody = 16 * mebibyte; ///< The most that is held in memory, once unpacked.
    std::chrono::milliseconds timeout{0};      ///< For all of the request, however steadily it goes.
};

struct WebResponse {
    int status = 0;
    Headers headers;

    /// Empty if there is none.
    [[nodiscard]] std::string header(const std::string &name) const;
};

/// HTTP for one thread, on connections that are kept between requests, and through the proxy that the usual
/// variables name. A lost connection is Disconnected or Unreachable, and a stop is Cancelled.
class WebClient {
public:
    /// Certificates are checked against this machine's roots and `extraRoots`, which are PEM.
    WebClient(std::string extraRoots, std::stop_token stop);
    ~WebClient();

    /// How long the server may stay silent: a minute, unless this is called.
    void setSilenceTimeout(std::chrono::milliseconds timeout);

    /// Connects and encrypts, and sends nothing.
    Result<void> reach(const std::string &url);
    /// Returns once the response's head has come. Its body need not be read. The request is sent again only
    /// where a kept connection turns out to be closed, so a new client sends it once.
    Result<WebResponse> send(const WebRequest &request);
    /// The next piece of that body, valid until the next call. It is empty at the end.
    Result<std::string_view> readSome();
    /// All of a body of which nothing was read yet.
    Result<std::string> readRest();

    /// Whether the last request may have reached the server.
    [[nodiscard]] bool wasSent() const;

private:
    void setBody(const WebRequest &request);
    Result<void> setHeaders(const WebRequest &request);
    void takeLine(std::string_view line);
    [[nodiscard]] Error tooLarge() const;
    [[nodiscard]] Error explained(const Error &error) const;

    WebRequest m_request;
    std::string m_text; ///< The request's, which libcurl may still be sending after send().
    std::uint64_t m_uploaded = 0;
    std::optional<Error> m_fileError;
    WebResponse m_response;
    bool m_hasHead = false;
    std::string m_received;
    bool m_wasHandedOver = false;
    std::unique_ptr<Transfer> m_transfer;
};

std::string urlOf(const protocol::WebAddress &address);
std::string base64(std::string_view bytes);

/// 0 for text that is not a whole number.
std::uint64_t wholeNumber(std::string_view text, int base = 10);

/// Seconds since 1970 for a date as HTTP or ISO 8601 writes it; 0 for any other text.
std::int64_t secondsOfDate(const std::string &date);

/// All but unreserved characters and those in `kept`.
std::string percentEncoded(std::string_view text, std::string_view kept = {});
std::string percentDecoded(std::string_view text);

} // namespace sortie::net
