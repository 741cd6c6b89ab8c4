#pragma once

#include "platform/fd.h"
#include "serve/http.h"

#include <atomic>
#include <functional>

struct MHD_Daemon;

namespace sortie::serve {

/// HTTP/1.1 on libmicrohttpd, within fixed bounds of memory, connections and time. Each connection has a
/// thread, on which the handlers are called and may block.
class HttpServer {
public:
    struct Handlers {
        /// Sees a request before its body is read, and may refuse it.
        std::function<std::optional<HttpResponse>(const HttpRequest &)> screen;
        std::function<HttpResponse(const HttpRequest &)> answer;
    };

    explicit HttpServer(Handlers handlers) : m_handlers(std::move(handlers)) {}
    HttpServer(const HttpServer &) = delete;
    HttpServer &operator=(const HttpServer &) = delete;
    ~HttpServer() { stop(); }

    Result<void> start(Fd listeningSocket);
    /// Closes all connections, and waits for the handlers to return.
    void stop();

private:
    class Exchange;

    Handlers m_handlers;
    std::atomic<std::size_t> m_bytesHeld = 0; ///< Of all the bodies in memory.
    MHD_Daemon *m_daemon = nullptr;
};

} // namespace sortie::serve
