#pragma once

#include "serve/httpserver.h"
#include "serve/servedmodel.h"

namespace sortie::serve {

struct ServeOptions {
    detection::LoadRequest model;
    /// For a request that names none. Unset, they are those of `sortie predict`.
    std::optional<float> confidence;
    std::optional<float> iou;
    QString host = "127.0.0.1";
    int port = 8000;  ///< 0 for any free one.
    QByteArray token; ///< May be empty only on loopback.
    int queue = 32;   ///< How many requests may be running or waiting.
};

/// A model behind HTTP, with a page for trying it. It runs on threads of its own until it is stopped.
class ModelServer {
public:
    /// Blocks until the model has loaded. Fails with Busy if the port is in use.
    static Result<std::shared_ptr<ModelServer>> start(const ServeOptions &options,
                                                      const std::stop_token &stop = {});

    /// Use start().
    ModelServer(ServeOptions options, QString url);
    ~ModelServer() { stop(); }

    /// From any thread, and more than once. When it returns, the port is free.
    void stop();

    [[nodiscard]] QString url() const { return m_url; }
    /// A command that posts an image. It names the token's variable, never the token.
    [[nodiscard]] QString curlLine() const;
    [[nodiscard]] ServedModel::Info model() const { return m_model.info(); }
    /// How many images were answered, and how many were turned away with 503.
    [[nodiscard]] qint64 answered() const { return m_answered; }
    [[nodiscard]] qint64 turnedAway() const { return m_turnedAway; }

private:
    [[nodiscard]] std::optional<HttpResponse> screen(const HttpRequest &request) const;
    HttpResponse answer(const HttpRequest &request);
    HttpResponse health();
    [[nodiscard]] HttpResponse describeModel() const;
    Result<HttpResponse> predict(const HttpRequest &request);
    [[nodiscard]] detection::PredictRequest usualRequest() const;

    ServeOptions m_options;
    QString m_url;
    ServedModel m_model;
    std::atomic<qint64> m_answered = 0;
    std::atomic<qint64> m_turnedAway = 0;
    std::stop_source m_stopping;
    std::once_flag m_stopped;
    HttpServer m_http;
};

} // namespace sortie::serve
