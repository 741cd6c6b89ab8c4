#include "net/transfer.h"

#include "base/hash.h"
#include "base/log.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "net/setup.h"
#include "platform/certificates.h"
#include "platform/socket.h"
#include "platform/tcp.h"

#include <map>
#include <mutex>
#include <openssl/err.h>
#include <openssl/ssl.h>

namespace sortie::net {

using std::chrono::milliseconds;

namespace {

/// Reading the roots takes far longer than a handshake, so connections share them.
X509_STORE *trustStore(const std::string &extraRoots)
{
    static std::mutex mutex;
    static auto &stores = *new std::map<Digest, X509_STORE *>; // Threads may use them until the process ends.
    const std::string ownRoots = systemCertificates();
    const std::string pem = ownRoots == extraRoots ? ownRoots : ownRoots + "\n" + extraRoots;
    const std::scoped_lock lock(mutex);
    X509_STORE *&store = stores[digestOf(pem)];
    if (store)
        return store;
    store = X509_STORE_new();
    const std::unique_ptr<BIO, int (*)(BIO *)> text(BIO_new_mem_buf(pem.data(), int(pem.size())), BIO_free);
    while (X509 *root = PEM_read_bio_X509(text.get(), nullptr, nullptr, nullptr)) {
        X509_STORE_add_cert(store, root);
        X509_free(root);
    }
    ERR_clear_error();
    return store;
}

std::string partOf(CURLU *url, CURLUPart part)
{
    char *text = nullptr;
    curl_url_get(url, part, &text, CURLU_DEFAULT_PORT);
    const std::unique_ptr<char, void (*)(void *)> owner(text, curl_free);
    return text ? text : "";
}

} // namespace

Transfer::Transfer(std::string extraRoots, std::stop_token stop)
    : m_roots(std::move(extraRoots)), m_stop(std::move(stop))
{
    static std::once_flag once;
    std::call_once(once, [] {
        OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr); // A transfer may outlast main().
        curl_global_init(CURL_GLOBAL_DEFAULT);
    });
    m_easy.reset(curl_easy_init());
    m_multi.reset(curl_multi_init());
}

Transfer::~Transfer()
{
    end(CURLE_OK);
}

Result<void> Transfer::begin(const std::string &verb, const std::string &url)
{
    end(CURLE_OK);
    curl_easy_reset(m_easy.get());
    m_wasSent = false;
    m_url.reset(curl_url());
    // ".." is a name like any other in a bucket's key, and libcurl signs nothing under CURLOPT_PATH_AS_IS.
    if (url.find('\0') != std::string::npos ||
        curl_url_set(m_url.get(), CURLUPART_URL, url.c_str(), CURLU_PATH_AS_IS) != CURLUE_OK)
        return Error{ErrorCode::BadInput,
                     phrase("A server's address is not well formed. Check its name and its port.")};
    m_verb = verb;
    m_scheme = partOf(m_url.get(), CURLUPART_SCHEME);
    m_host = partOf(m_url.get(), CURLUPART_HOST);
    m_port = partOf(m_url.get(), CURLUPART_PORT);
    std::erase_if(m_host, [](char c) { return c == '[' || c == ']'; });
    set(CURLOPT_CURLU, m_url.get());
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L); // A stop does not wait for a name server.
    set(CURLOPT_CONNECTTIMEOUT, 15L);
    set(CURLOPT_SSLVERSION, long(CURL_SSLVERSION_TLSv1_2));
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_BUFFERSIZE, long(readSize));
    set(CURLOPT_UPLOAD_BUFFERSIZE, long(256 * kibibyte));
    if (isLoopback(m_host))
        set(CURLOPT_PROXY, "");
    setCallbacks();
    m_start = Clock::now();
    m_outcome.reset();
    curl_multi_add_handle(m_multi.get(), m_easy.get()); // Nothing happens until runUntil().
    return {};
}

void Transfer::setCallbacks()
{
    for (const CURLoption option :
         {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_PREREQDATA, CURLOPT_SSL_CTX_DATA})
        set(option, this);
    const auto takeLine = [](char *bytes, std::size_t, std::size_t size, Transfer *self) {
        self->onLine(trimmed({bytes, size}));
        return size;
    };
    const auto takeBytes = [](char *bytes, std::size_t, std::size_t size, Transfer *self) {
        return !self->onBytes || self->onBytes({bytes, size}) ? size : std::size_t(CURL_WRITEFUNC_ERROR);
    };
    const auto noteRequest = [](Transfer *self, char *, char *, int, int) {
        self->m_wasSent = true;
        return CURL_PREREQFUNC_OK;
    };
    const auto setUpTls = [](CURL *, SSL_CTX *context, Transfer *self) {
        SSL_CTX_set1_cert_store(context, trustStore(self->m_roots));
        if (self->m_scheme == "https") { // A record holds only 16 kB, and would cost two system calls.
            SSL_CTX_set_default_read_buffer_len(context, 128 * kibibyte);
            SSL_CTX_set_read_ahead(context, 1);
        }
        return CURLE_OK;
    };
    const auto makeSocket = [](void *, curlsocktype, curl_sockaddr *address) {
        return openSocket(address->family, address->socktype, address->protocol);
    };
    set(CURLOPT_HEADERFUNCTION, +takeLine);
    set(CURLOPT_WRITEFUNCTION, +takeBytes);
    set(CURLOPT_PREREQFUNCTION, +noteRequest);
    set(CURLOPT_SSL_CTX_FUNCTION, +setUpTls);
    set(CURLOPT_OPENSOCKETFUNCTION, +makeSocket);
}

void Transfer::setList(CURLoption option, const std::vector<std::string> &lines)
{
    m_list.reset();
    for (const std::string &line : lines)
        m_list.reset(curl_slist_append(m_list.release(), line.c_str()));
    set(option, m_list.get());
}

Result<void> Transfer::runUntil(const std::function<bool()> &isEnough)
{
    // curl_easy_perform() could neither be woken by a stop nor hand a body over piece by piece.
    const std::stop_callback wake(m_stop, [this] { curl_multi_wakeup(m_multi.get()); });
    for (Clock::time_point heard = Clock::now(); !m_outcome && !isEnough();) {
        int count = 0;
        const auto left = std::chrono::ceil<milliseconds>(heard + silence - Clock::now());
        if (m_stop.stop_requested()) {
            end(CURLE_ABORTED_BY_CALLBACK);
        } else if (left.count() <= 0) {
            end(CURLE_OPERATION_TIMEDOUT);
        } else if (curl_multi_perform(m_multi.get(), &count) != CURLM_OK) {
            end(CURLE_FAILED_INIT);
        } else if (const CURLMsg *done = curl_multi_info_read(m_multi.get(), &count)) {
            end(done->data.result);
        } else if (!isEnough()) {
            curl_multi_poll(m_multi.get(), nullptr, 0, int(left.count()), &count);
            heard = count > 0 ? Clock::now() : heard;
        }
    }
    return outcome() == CURLE_OK || isEnough() ? Result<void>() : explain();
}

void Transfer::end(CURLcode outcome)
{
    if (m_outcome)
        return;
    m_outcome = outcome;
    const auto spent = std::chrono::round<milliseconds>(Clock::now() - m_start);
    writeLog(LogLevel::Debug,
             m_verb + " " + m_host + ":" + m_port + ": status " +
                 std::to_string(info<long>(CURLINFO_RESPONSE_CODE)) + " in " + std::to_string(spent.count()) +
                 " ms" + (outcome == CURLE_OK ? "" : std::string(", ") + curl_easy_strerror(outcome)));
    set(CURLOPT_TIMEOUT_MS, 1L); // Or libcurl would go on waiting for a silent mail server.
    curl_multi_remove_handle(m_multi.get(), m_easy.get());
}

// libcurl's longer messages are not used: they may quote an address, or a proxy's password.
Error Transfer::explain() const
{
    const CURLcode code = outcome();
    const auto network = [code](Error error) {
        error.detail = curl_easy_strerror(code);
        return error;
    };
    if (m_stop.stop_requested())
        return {ErrorCode::Cancelled, "Cancelled."};
    if (code == CURLE_PEER_FAILED_VERIFICATION) {
        const long verdict = info<long>(CURLINFO_SSL_VERIFYRESULT); // libcurl compares the name itself.
        return {ErrorCode::Denied,
                phrase("The certificate of %1 is not trusted (%2). Check the name, or point SSL_CERT_FILE "
                       "at its authority's certificate.",
                       m_host,
                       X509_verify_cert_error_string(
                           verdict > X509_V_ERR_UNSPECIFIED ? verdict : X509_V_ERR_HOSTNAME_MISMATCH))};
    }
    if (code == CURLE_SSL_CONNECT_ERROR)
        return network(
            {ErrorCode::Disconnected,
             phrase("%1 did not answer in TLS. Check the port, and the kind of encryption.", m_host)});
    if (const long status = info<long>(CURLINFO_HTTP_CONNECTCODE); status >= 300)
        return {status >= 500 ? ErrorCode::Unreachable : ErrorCode::Failed,
                phrase("The proxy does not let a connection to %1 through (status %2). Check https_proxy, "
                       "or add the host to no_proxy.",
                       m_host, status)};
    if (code == CURLE_COULDNT_RESOLVE_PROXY || (!m_wasSent && info<long>(CURLINFO_USED_PROXY) != 0))
        return network(
            {ErrorCode::Unreachable,
             phrase("Cannot reach %1 through the proxy. Check %2_proxy, or add the host to no_proxy.", m_host,
                    m_scheme)});
    if (code == CURLE_COULDNT_RESOLVE_HOST)
        return network(connectError(m_host, m_port, 0));
    if (code == CURLE_COULDNT_CONNECT)
        return network(connectError(m_host, m_port, std::max(1, int(info<long>(CURLINFO_OS_ERRNO)))));
    if (code == CURLE_OPERATION_TIMEDOUT && !m_wasSent && info<curl_off_t>(CURLINFO_CONNECT_TIME_T) == 0)
        return network(connectError(m_host, m_port, ETIMEDOUT));
    return network(
        {ErrorCode::Disconnected,
         code == CURLE_OPERATION_TIMEDOUT
             ? phrase("%1 stopped answering. Check the network, and try again.", m_host)
             : phrase("The connection to %1 was lost. Check the network, and try again.", m_host)});
}

} // namespace sortie::net
