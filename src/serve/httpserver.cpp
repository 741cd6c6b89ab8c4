#include "serve/httpserver.h"

#include "base/phrase.h"
#include "platform/socket.h"
#include "support/text.h"

#include <QDeadlineTimer>

#include <microhttpd.h>

namespace sortie::serve {
namespace {

using namespace std::chrono_literals;

constexpr unsigned mostConnections = 512;
constexpr unsigned idleSeconds = 30;
constexpr auto uploadTime = 5min;
constexpr std::size_t allBodiesLimit = 8 * bodyLimit;
/// For a request's head and then for each piece of its body.
constexpr std::size_t connectionMemory = 128 * kibibyte;

Fields fieldsOf(MHD_Connection *connection, MHD_ValueKind kind)
{
    const auto add = [](void *fields, MHD_ValueKind, const char *name, const char *value) {
        static_cast<Fields *>(fields)->insert(QByteArray(name).toLower(), value);
        return MHD_YES;
    };
    Fields fields;
    MHD_get_connection_values(connection, kind, add, &fields);
    return fields;
}

MHD_Result send(MHD_Connection *connection, HttpResponse response)
{
    MHD_Response *reply = MHD_create_response_from_buffer(std::size_t(response.body.size()),
                                                          response.body.data(), MHD_RESPMEM_MUST_COPY);
    if (!reply)
        return MHD_NO;
    response.headers.insert({{"X-Content-Type-Options", "nosniff"}, {"Cache-Control", "no-store"}});
    for (const auto &[name, value] : std::as_const(response.headers).asKeyValueRange())
        MHD_add_response_header(reply, name.constData(), value.constData());
    const MHD_Result queued = MHD_queue_response(connection, unsigned(response.status), reply);
    MHD_destroy_response(reply);
    return queued;
}

/// Closing a socket with bytes unread resets it, and a client that is still sending never sees the answer.
void discardInput(int socket)
{
    constexpr std::chrono::seconds quiet(2);
    shutDownWriting(socket);
    const QDeadlineTimer deadline{std::chrono::seconds(idleSeconds)};
    std::vector<char> buffer(connectionMemory);
    while (!deadline.hasExpired() && waitUntilReadable(socket, quiet) &&
           readAvailable(socket, buffer.data(), buffer.size()) > 0) {
    }
}

HttpResponse tooLarge()
{
    return errorResponse(Status::TooLarge, Tr::tr("The request is past the limit of %1 MB. Shrink the image, "
                                                  "or save it as JPEG.")
                                               .arg(bodyLimit / mebibyte));
}

} // namespace

/// One request, from its head to the end of its answer.
class HttpServer::Exchange {
public:
    Exchange(HttpServer &server, HttpRequest request) : m_server(server), m_request(std::move(request)) {}
    Exchange(const Exchange &) = delete;
    Exchange &operator=(const Exchange &) = delete;
    ~Exchange() { dropBody(); }

    /// Called once for the head, then for each piece of the body, then with no piece.
    static MHD_Result advance(void *server, MHD_Connection *connection, const char *path, const char *method,
                              const char * /*version*/, const char *piece, std::size_t *size, void **state)
    {
        if (auto *exchange = static_cast<Exchange *>(*state))
            return *size > 0 ? exchange->take({piece, std::exchange(*size, 0)})
                             : exchange->answer(connection);
        auto *exchange = new Exchange(*static_cast<HttpServer *>(server),
                                      {method, path, fieldsOf(connection, MHD_HEADER_KIND),
                                       fieldsOf(connection, MHD_GET_ARGUMENT_KIND)});
        *state = exchange;
        return exchange->begin(connection);
    }

    static void end(void * /*server*/, MHD_Connection *connection, void **state,
                    MHD_RequestTerminationCode how)
    {
        const std::unique_ptr<Exchange> exchange(static_cast<Exchange *>(std::exchange(*state, nullptr)));
        if (exchange && exchange->m_leftBodyUnread && how == MHD_REQUEST_TERMINATED_COMPLETED_OK)
            discardInput(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    }

private:
    MHD_Result begin(MHD_Connection *connection)
    {
        const std::size_t length = m_request.headers.value("content-length").toULongLong();
        m_refusal = m_server.m_handlers.screen(m_request);
        if (!m_refusal && length > bodyLimit)
            m_refusal = tooLarge();
        if (!m_refusal)
            m_request.body.reserve(length);
        m_leftBodyUnread = m_refusal && (length > 0 || m_request.headers.contains("transfer-encoding"));
        return m_leftBodyUnread ? answer(connection) : MHD_YES;
    }

    /// No answer can be sent in the middle of a body, so the rest of a refused one is read and dropped.
    MHD_Result take(std::string_view piece)
    {
        if (!m_refusal) {
            m_request.body += piece;
            const auto held = m_server.m_bytesHeld += piece.size();
            if (held > allBodiesLimit)
                m_refusal = errorResponse(Status::Unavailable,
                                          Tr::tr("Too many images are on their way. Try again shortly."));
            if (m_request.body.size() > bodyLimit)
                m_refusal = tooLarge();
            if (m_refusal)
                dropBody();
        }
        return m_deadline.hasExpired() ? MHD_NO : MHD_YES;
    }

    MHD_Result answer(MHD_Connection *connection)
    {
        HttpResponse response = m_refusal ? *m_refusal : m_server.m_handlers.answer(m_request);
        dropBody();
        return send(connection, std::move(response));
    }

    void dropBody()
    {
        m_server.m_bytesHeld -= m_request.body.size();
        std::string().swap(m_request.body);
    }

    HttpServer &m_server;
    HttpRequest m_request;
    std::optional<HttpResponse> m_refusal;
    QDeadlineTimer m_deadline{uploadTime};
    bool m_leftBodyUnread = false;
};

Result<void> HttpServer::start(Fd listeningSocket)
{
    // The library closes the descriptor that it is given.
    const int given = listeningSocket.release();
    if (given >= 0)
        m_daemon = MHD_start_daemon(
            MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr, nullptr,
            &Exchange::advance, this, MHD_OPTION_LISTEN_SOCKET, given, MHD_OPTION_NOTIFY_COMPLETED,
            &Exchange::end, this, MHD_OPTION_CONNECTION_LIMIT, mostConnections, MHD_OPTION_CONNECTION_TIMEOUT,
            idleSeconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, connectionMemory, MHD_OPTION_END);
    return m_daemon ? Result<void>() : systemError(phrase("start the server"));
}

void HttpServer::stop()
{
    if (m_daemon)
        MHD_stop_daemon(std::exchange(m_daemon, nullptr));
}

} // namespace sortie::serve
