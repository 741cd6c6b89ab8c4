#include "workflows/deploy/testrequest.h"

#include "base/units.h"
#include "cloud/api/http.h"
#include "platform/files.h"
#include "support/localised.h"
#include "support/quoting.h"
#include "support/text.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QMimeDatabase>

namespace sortie::core {

using Body = TestRequest::Body;

namespace {

constexpr std::uint64_t largestImage = 32 * mebibyte;
constexpr qsizetype longestShown = 100'000;

QString contentType(const TestRequest &request)
{
    if (request.body == Body::Image)
        return QMimeDatabase().mimeTypeForFile(request.content, QMimeDatabase::MatchExtension).name();
    return request.body == Body::Json ? "application/json" : "text/plain; charset=utf-8";
}

Result<QByteArray> bodyOf(const TestRequest &request)
{
    if (request.body != Body::Image)
        return request.body == Body::None ? QByteArray() : request.content.toUtf8();
    SORTIE_LET(bytes, readFile(request.content.toStdString(), largestImage));
    return QByteArray::fromStdString(bytes);
}

} // namespace

QString TestRequest::url() const
{
    const QString below = path.trimmed();
    return address + (below.startsWith('/') ? "" : "/") + encodedForSending(below);
}

QString TestRequest::curlLine() const
{
    QStringList words{"curl", readableShellWord(url())};
    if (body != Body::None)
        words << "-H" << readableShellWord("Content-Type: " + contentType(*this));
    // Only --data-raw leaves alone a text that starts with "@".
    if (body == Body::Image)
        words << "--data-binary" << readableShellWord('@' + content);
    else if (body != Body::None)
        words << "--data-raw" << readableShellWord(content);
    return words.join(' ');
}

QString TestAnswer::text() const
{
    if (body.left(longestShown).contains('\0'))
        return Tr::tr("%1 that are not text").arg(localBytes(std::uint64_t(body.size())));
    const QJsonDocument json = body.size() < longestShown ? QJsonDocument::fromJson(body) : QJsonDocument();
    const QByteArray whole = json.isNull() ? body : json.toJson();
    return QString::fromUtf8(whole.left(longestShown)).trimmed() + (whole.size() > longestShown ? "…" : "");
}

Result<TestAnswer> send(const TestRequest &request, const std::stop_token &stop)
{
    SORTIE_LET(body, bodyOf(request));
    cloud::HttpRequest http{.method = "GET", .url = QUrl(request.url()), .body = body};
    if (request.body != Body::None) {
        http.method = "POST";
        http.headers.insert("content-type", contentType(request).toLatin1());
    }
    QElapsedTimer clock;
    clock.start();
    const Result<cloud::HttpReply> reply = cloud::sendOnce(http, stop);
    if (!reply)
        return makeError(
            reply.error().code,
            Tr::tr("No answer came (%1). The deployment's log may say why.").arg(reply.error().message));
    return TestAnswer{reply->status, reply->body, double(clock.nsecsElapsed()) / 1e9};
}

} // namespace sortie::core
