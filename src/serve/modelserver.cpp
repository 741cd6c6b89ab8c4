#include "serve/modelserver.h"

#include "models/exports.h"
#include "models/tasks/task.h"
#include "platform/socket.h"
#include "protocol/logmask.h"
#include "serve/access.h"
#include "support/text.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSysInfo>

namespace sortie::serve {
namespace {

using detection::PredictRequest;

struct Route {
    const char *path;
    const char *method;
    bool needsToken;
    const char *file = nullptr; ///< Of the page, among the resources.
    const char *type = nullptr;
};

// The page is the same for every model, and a browser can send no token for it. Nor can most health checks.
constexpr Route routes[] = {
    {"/predict", "POST", true},
    {"/model", "GET", true},
    {"/health", "GET", false},
    {"/", "GET", false, ":/serve/index.html", "text/html; charset=utf-8"},
    {"/page.css", "GET", false, ":/serve/page.css", "text/css; charset=utf-8"},
    {"/page.js", "GET", false, ":/serve/page.js", "text/javascript; charset=utf-8"},
    {"/icon.svg", "GET", false, ":/icons/sortie.svg", "image/svg+xml"},
};

const Route *routeOf(const HttpRequest &request)
{
    const auto *found =
        std::ranges::find_if(routes, [&](const Route &route) { return request.path == route.path; });
    return found == std::end(routes) ? nullptr : found;
}

/// The page's files have their words in double braces.
QString translated(const QString &text)
{
    static const QRegularExpression marked(R"(\{\{([^{}\n]+)\}\})");
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &words : marked.globalMatch(text)) {
        result += text.mid(done, words.capturedStart() - done) +
                  QCoreApplication::translate("Page", qUtf8Printable(words.captured(1))).toHtmlEscaped();
        done = words.capturedEnd();
    }
    return result + text.mid(done);
}

HttpResponse pageFile(const Route &route)
{
    QFile file(route.file);
    if (!file.open(QIODevice::ReadOnly))
        return errorResponse(Status::NotFound, Tr::tr("This build of Sortie has no page."));
    return {Status::Ok,
            translated(QString::fromUtf8(file.readAll())).toUtf8(),
            {{"Content-Type", route.type},
             {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; "
                                         "frame-ancestors 'none'; require-trusted-types-for 'script'"}}};
}

HttpResponse jsonResponse(const QJsonDocument &document)
{
    return {Status::Ok, document.toJson(QJsonDocument::Compact) + '\n'};
}

Status statusOf(ErrorCode code)
{
    switch (code) {
    case ErrorCode::BadInput:
    case ErrorCode::Unsupported:
        return Status::BadRequest;
    case ErrorCode::TooLarge:
        return Status::TooLarge;
    case ErrorCode::Busy:
    case ErrorCode::Cancelled:
        return Status::Unavailable;
    default:
        return Status::Failed;
    }
}

Result<void> readThreshold(const HttpRequest &request, const char *name, float &threshold)
{
    if (!request.query.contains(name))
        return {};
    bool isNumber = false;
    threshold = request.query.value(name).toFloat(&isNumber);
    if (isNumber && threshold >= 0 && threshold <= 1)
        return {};
    return makeError(ErrorCode::BadInput, Tr::tr("Set %1 to a number from 0 to 1.").arg(name));
}

/// For a client to use: "http://127.0.0.1:8000".
QString urlOf(const ListeningSocket &listener)
{
    const QString numbers = toQt(listener.address);
    const QString name = numbers == "0.0.0.0" || numbers == "::" ? QSysInfo::machineHostName()
                         : numbers.contains(':')                 ? '[' + numbers + ']'
                                                                 : numbers;
    return "http://" + name + ':' + QString::number(listener.port);
}

} // namespace

Result<std::shared_ptr<ModelServer>> ModelServer::start(const ServeOptions &options,
                                                        const std::stop_token &stop)
{
    protocol::hideFromLog(options.token.toStdString());
    SORTIE_LET(listener, listenTcp(options.host.toStdString(), options.port));
    if (!isLoopbackAddress(listener.address) && options.token.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("Other computers can reach %1, so the server needs a token. Put a long random one "
                   "in %2, or in a file that --token-file names.")
                .arg(options.host, tokenVariable));
    const auto server = std::make_shared<ModelServer>(options, urlOf(listener));
    SORTIE_TRY(server->m_model.load(stop));
    SORTIE_TRY(server->m_http.start(std::move(listener.socket)));
    return server;
}

ModelServer::ModelServer(ServeOptions options, QString url)
    : m_options(std::move(options)), m_url(std::move(url)),
      m_model(m_options.model, std::size_t(m_options.queue)),
      m_http({[this](const HttpRequest &request) { return screen(request); },
              [this](const HttpRequest &request) { return answer(request); }})
{
}

void ModelServer::stop()
{
    std::call_once(m_stopped, [this] {
        m_stopping.request_stop();
        m_http.stop();
    });
}

QString ModelServer::curlLine() const
{
    const QString address = m_url.contains('[') ? "-g '" + m_url + "/predict'" : m_url + "/predict";
    const QString post = "--data-binary @image.jpg " + address;
    // Through standard input, the token stays out of the list of processes.
    return m_options.token.isEmpty() ? "curl " + post
                                     : QStringLiteral("echo \"Authorization: Bearer $%1\" | curl -H @- %2")
                                           .arg(tokenVariable, post);
}

std::optional<HttpResponse> ModelServer::screen(const HttpRequest &request) const
{
    const bool hasToken = !m_options.token.isEmpty();
    if (auto refusal = hasToken ? std::nullopt : checkLocal(request))
        return refusal;
    const Route *route = routeOf(request);
    if (!route)
        return errorResponse(Status::NotFound, Tr::tr("There is nothing here. POST an image to /predict."));
    if ((request.method == "HEAD" ? "GET" : request.method) != route->method) {
        HttpResponse refusal =
            errorResponse(Status::WrongMethod, Tr::tr("Use %1 for %2.").arg(route->method, route->path));
        refusal.headers.insert("Allow", route->method);
        return refusal;
    }
    return hasToken && route->needsToken ? checkToken(request, m_options.token) : std::nullopt;
}

HttpResponse ModelServer::answer(const HttpRequest &request)
{
    if (const Route *route = routeOf(request); route && route->file)
        return pageFile(*route);
    if (request.path == "/health")
        return health();
    if (request.path == "/model")
        return describeModel();
    Result<HttpResponse> response = predict(request);
    if (response) {
        ++m_answered;
        return std::move(*response);
    }
    const Status status = statusOf(response.error().code);
    m_turnedAway += status == Status::Unavailable ? 1 : 0;
    return errorResponse(status, response.error().message);
}

HttpResponse ModelServer::health()
{
    // The cause would name the model's path, to a caller who has shown no token.
    if (!m_model.check(m_stopping.get_token()))
        return errorResponse(Status::Unavailable, Tr::tr("The model is not loaded. /predict says why."));
    return jsonResponse(QJsonDocument(QJsonObject{{"status", "ok"}}));
}

PredictRequest ModelServer::usualRequest() const
{
    PredictRequest request;
    request.confidence = m_options.confidence.value_or(request.confidence);
    request.iou = m_options.iou.value_or(model()->defaultIou);
    return request;
}

HttpResponse ModelServer::describeModel() const
{
    const ServedModel::Info info = model();
    const PredictRequest usual = usualRequest();
    const auto rounded = [](float value) { return std::round(value * 1e4) / 1e4; };
    QJsonArray classes;
    for (int id = info->firstClass; id < std::ssize(info->names); ++id)
        classes.append(QJsonObject{{"class", id}, {"name", toQt(info->nameOf(id))}});
    return jsonResponse(QJsonDocument(QJsonObject{{"name", toQt(m_options.model.path).section('/', -1)},
                                                  {"family", toQt(info->family)},
                                                  {"task", models::taskOf(info->task).name()},
                                                  {"size", info->size},
                                                  {"conf", rounded(usual.confidence)},
                                                  {"iou", rounded(usual.iou)},
                                                  {"max_objects", info->maxDetections},
                                                  {"classes", classes}}));
}

Result<HttpResponse> ModelServer::predict(const HttpRequest &request)
{
    PredictRequest asked = usualRequest();
    SORTIE_TRY(readThreshold(request, "conf", asked.confidence));
    SORTIE_TRY(readThreshold(request, "iou", asked.iou));
    const std::string_view image = uploadIn(request);
    if (image.empty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("The request holds no image. Send one as the body, or as a field of a form."));
    SORTIE_LET(found, m_model.predict(image, asked, m_stopping.get_token()));
    const detection::Prediction &prediction = found.prediction;
    HttpResponse response = jsonResponse(QJsonDocument(models::toJson(prediction.detections, *found.model)));
    response.headers.insert(
        {{"X-Picture-Size",
          QByteArray::number(prediction.width) + 'x' + QByteArray::number(prediction.height)},
         {"Server-Timing", "model;dur=" + QByteArray::number(prediction.milliseconds, 'f', 2)}});
    if (prediction.bestCut > 0) {
        // A header is ASCII and is read by programs, so it stays English like the JSON.
        const QByteArray remedy = found.model->maxDetectionsIsFixed
                                      ? "Export the model again with a higher max_det."
                                      : "Serve the model with a higher --max-objects.";
        response.headers.insert("X-Sortie-Warning", "Only the best " +
                                                        QByteArray::number(found.model->maxDetections) +
                                                        " objects are listed. " + remedy);
    }
    return response;
}

} // namespace sortie::serve
