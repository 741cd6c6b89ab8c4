#include "net/webclient.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "net/transfer.h"
#include "platform/fd.h"
#include "platform/process.h"
#include "protocol/storage.h"

#include <algorithm>
#include <charconv>
#include <openssl/evp.h>

namespace sortie::net {

static std::string lowered(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return char(std::tolower(c)); });
    return lower;
}

std::string WebResponse::header(const std::string &name) const
{
    return valueOf(headers, name);
}

WebClient::WebClient(std::string extraRoots, std::stop_token stop)
    : m_transfer(std::make_unique<Transfer>(std::move(extraRoots), std::move(stop)))
{
    m_transfer->onLine = [this](std::string_view line) { takeLine(line); };
    m_transfer->onBytes = [this](std::string_view bytes) {
        m_hasHead = true;
        m_received += bytes;
        return m_received.size() <= m_request.largestBody;
    };
}

WebClient::~WebClient() = default;

void WebClient::setSilenceTimeout(std::chrono::milliseconds timeout)
{
    m_transfer->silence = timeout;
}

bool WebClient::wasSent() const
{
    return m_transfer->wasSent();
}

Result<void> WebClient::reach(const std::string &url)
{
    SORTIE_TRY(m_transfer->begin("CONNECT", url));
    m_transfer->set(CURLOPT_CONNECT_ONLY, 1L);
    return m_transfer->runUntil();
}

Result<WebResponse> WebClient::send(const WebRequest &request)
{
    Transfer &transfer = *m_transfer;
    SORTIE_TRY(transfer.begin(request.method, request.url));
    m_request = request;
    m_response = {};
    m_received.clear();
    m_received.reserve(Transfer::mostPerTurn);
    m_hasHead = m_wasHandedOver = false;
    transfer.set(CURLOPT_PROTOCOLS_STR, "http,https");
    transfer.set(CURLOPT_REDIR_PROTOCOLS_STR, request.url.starts_with("https:") ? "https" : "http,https");
    transfer.set(CURLOPT_FOLLOWLOCATION, long(request.followsRedirects));
    transfer.set(CURLOPT_MAXREDIRS, 10L);
    transfer.set(CURLOPT_TIMEOUT_MS, long(request.timeout.count()));
    setBody(request);
    SORTIE_TRY(setHeaders(request));
    if (const Result<void> answered = transfer.runUntil([this] { return m_hasHead; }); !answered)
        return explained(answered.error());
    return m_response;
}

void WebClient::setBody(const WebRequest &request)
{
    Transfer &transfer = *m_transfer;
    m_uploaded = 0;
    m_fileError.reset();
    transfer.set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    transfer.set(CURLOPT_NOBODY, long(request.method == "HEAD"));
    if (const WebBody &body = request.body; body.size == 0) {
        if (body.text.empty() && request.method != "PUT" && request.method != "POST")
            return;
        transfer.set(CURLOPT_POSTFIELDSIZE_LARGE, curl_off_t(body.text.size()));
        m_text = body.text;
        transfer.set(CURLOPT_POSTFIELDS, m_text.c_str());
        return;
    }
    const auto read = [](char *buffer, std::size_t, std::size_t room, WebClient *self) -> std::size_t {
        const WebBody &body = self->m_request.body;
        const std::size_t wanted = std::min<std::uint64_t>(room, body.size - self->m_uploaded);
        const Result<std::size_t> count = readAt(body.file, body.offset + self->m_uploaded, buffer, wanted);
        if (!count || (*count == 0 && wanted > 0)) {
            self->m_fileError =
                !count ? systemError(phrase("read a file"))
                       : Error{ErrorCode::Failed, phrase("A file shrank while it was being sent.")};
            return CURL_READFUNC_ABORT;
        }
        self->m_uploaded += *count;
        return *count;
    };
    const auto rewind = [](WebClient *self, curl_off_t offset, int) {
        self->m_uploaded = offset;
        return CURL_SEEKFUNC_OK;
    };
    transfer.set(CURLOPT_UPLOAD, 1L);
    transfer.set(CURLOPT_INFILESIZE_LARGE, curl_off_t(request.body.size));
    transfer.set(CURLOPT_READFUNCTION, +read);
    transfer.set(CURLOPT_READDATA, this);
    transfer.set(CURLOPT_SEEKFUNCTION, +rewind);
    transfer.set(CURLOPT_SEEKDATA, this);
}

Result<void> WebClient::setHeaders(const WebRequest &request)
{
    const AwsSigner &signer = request.signer;
    Headers headers = request.headers;
    // As options these two are not signed, so a server on the way may rewrite them.
    const auto agent = headers.extract("user-agent");
    m_transfer->set(CURLOPT_USERAGENT, agent ? agent.mapped().c_str() : "Sortie");
    m_transfer->set(CURLOPT_ACCEPT_ENCODING, request.acceptsGzip ? "gzip" : "identity");
    m_transfer->set(CURLOPT_HTTP_CONTENT_DECODING, long(request.acceptsGzip));
    headers.insert({{"expect", ""}, {"content-type", ""}}); // Which keeps libcurl from adding its own.
    if (!signer.keyId.empty()) {
        headers["x-amz-security-token"] = signer.token;
        m_transfer->set(CURLOPT_AWS_SIGV4, ("aws:amz:" + signer.region + ":" + signer.service).c_str());
        m_transfer->set(CURLOPT_USERNAME, signer.keyId.c_str());
        m_transfer->set(CURLOPT_PASSWORD, signer.secret.c_str());
    }
    std::vector<std::string> lines;
    std::string all = signer.keyId + signer.region;
    for (const auto &[name, value] : headers)
        all += lines.emplace_back(name + (value.empty() ? ":" : ": " + value));
    if (all.find_first_of("\r\n") != std::string::npos) // libcurl would send it as it is.
        return Error{
            ErrorCode::BadInput,
            phrase("A key or a setting for %1 holds a line break. Enter it again.", m_transfer->host())};
    m_transfer->setList(CURLOPT_HTTPHEADER, lines);
    return {};
}

void WebClient::takeLine(std::string_view line)
{
    if (m_hasHead) // A trailer.
        return;
    if (line.starts_with("HTTP/")) {
        m_response = {int(m_transfer->info<long>(CURLINFO_RESPONSE_CODE))};
    } else if (line.empty()) {
        m_hasHead = m_response.status >= 200 && !(m_request.followsRedirects && m_response.status / 100 == 3);
    } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
        m_response.headers[lowered(line.substr(0, colon))] = trimmed(line.substr(colon + 1));
    }
}

Result<std::string_view> WebClient::readSome()
{
    if (std::exchange(m_wasHandedOver, true))
        m_received.clear();
    if (const Result<void> came = m_transfer->runUntil([this] { return !m_received.empty(); }); !came)
        return explained(came.error());
    return std::string_view(m_received);
}

Result<std::string> WebClient::readRest()
{
    if (wholeNumber(m_response.header("content-length")) > m_request.largestBody)
        return tooLarge();
    if (const Result<void> came = m_transfer->runUntil(); !came)
        return explained(came.error());
    return std::exchange(m_received, {});
}

Error WebClient::tooLarge() const
{
    return {ErrorCode::TooLarge, phrase("%1 gave an answer of more than %2. Check the address.",
                                        m_transfer->host(), formatBytes(m_request.largestBody))};
}

Error WebClient::explained(const Error &error) const
{
    const CURLcode code = m_transfer->outcome();
    const bool isUnusable = code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_URL_MALFORMAT;
    const std::string first = protocol::shownAddress(m_request.url);
    if (code == CURLE_WRITE_ERROR)
        return tooLarge();
    if (code == CURLE_TOO_MANY_REDIRECTS)
        return {ErrorCode::Failed, phrase("%1 redirects without end. Check the address.", first)};
    if (isUnusable && m_response.status / 100 == 3)
        return {ErrorCode::Failed,
                phrase("%1 leads on to %2, which is not an encrypted web address. If you trust that, give "
                       "it instead.",
                       first, lastLines(protocol::shownAddress(m_response.header("location")), 1))};
    if (isUnusable || code == CURLE_WEIRD_SERVER_REPLY)
        return {ErrorCode::Failed,
                phrase("%1 did not answer in HTTP. Check the address and its port.", m_transfer->host())};
    return m_fileError.value_or(error);
}

std::string urlOf(const protocol::WebAddress &address)
{
    return (address.encrypted ? "https://" : "http://") +
           (address.account.empty() ? "" : percentEncoded(address.account, "%:") + "@") + address.authority +
           address.path;
}

std::string base64(std::string_view bytes)
{
    std::string text(bytes.size() / 3 * 4 + 5, '\0');
    text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char *>(text.data()),
                                reinterpret_cast<const unsigned char *>(bytes.data()), int(bytes.size())));
    return text;
}

std::uint64_t wholeNumber(std::string_view text, int base)
{
    std::uint64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number, base);
    return number;
}

std::int64_t secondsOfDate(const std::string &date)
{
    if (date.size() < 19 || date[4] != '-' || date[10] != 'T')
        return std::max<std::int64_t>(0, curl_getdate(date.c_str(), nullptr));
    using namespace std::chrono;
    const auto at = [&](std::size_t start) { return int(wholeNumber(std::string_view(date).substr(start))); };
    const sys_seconds time =
        sys_days(year(at(0)) / at(5) / at(8)) + hours(at(11)) + minutes(at(14)) + seconds(at(17));
    return std::max<std::int64_t>(0, time.time_since_epoch().count());
}

std::string percentEncoded(std::string_view text, std::string_view kept)
{
    std::string encoded;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isalnum(byte) != 0 || contains("-._~", {&c, 1}) || contains(kept, {&c, 1}))
            encoded += c;
        else
            encoded += {'%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
    }
    return encoded;
}

std::string percentDecoded(std::string_view text)
{
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool isEscape = text[at] == '%' && at + 2 < text.size() &&
                              std::ranges::all_of(text.substr(at + 1, 2),
                                                  [](unsigned char c) { return std::isxdigit(c) != 0; });
        decoded += isEscape ? char(wholeNumber(text.substr(at + 1, 2), 16)) : text[at];
        at += isEscape ? 2 : 0;
    }
    return decoded;
}

} // namespace sortie::net
