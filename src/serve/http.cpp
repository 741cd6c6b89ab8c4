#include "serve/http.h"

#include "platform/system.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace sortie::serve {
namespace {

std::string boundaryOf(const QByteArray &contentType)
{
    constexpr QByteArrayView key = "boundary=";
    for (const QByteArray &part : contentType.split(';')) {
        if (part.trimmed().toLower().startsWith(key))
            return part.trimmed().mid(key.size()).replace('"', "").toStdString();
    }
    return {};
}

std::string_view uploadInForm(std::string_view form, const std::string &boundary)
{
    constexpr std::string_view blankLine = "\r\n\r\n";
    const std::string divider = "\r\n--" + boundary;
    const std::size_t first = findBytes(form, std::string_view(divider).substr(2));
    if (boundary.empty() || first == std::string_view::npos)
        return {};
    form.remove_prefix(first + divider.size() - 2);

    std::string_view longest;
    for (std::size_t end = 0; (end = findBytes(form, divider)) != std::string_view::npos;
         form.remove_prefix(end + divider.size())) {
        const std::string_view part = form.substr(0, end);
        const std::size_t headEnd = findBytes(part, blankLine);
        if (headEnd == std::string_view::npos)
            continue;
        const std::string_view content = part.substr(headEnd + blankLine.size());
        // A browser sends a file field that was left empty, too.
        if (!content.empty() && findBytes(part.substr(0, headEnd), "filename=") != std::string_view::npos)
            return content;
        if (content.size() > longest.size())
            longest = content;
    }
    return longest;
}

} // namespace

HttpResponse errorResponse(Status status, const QString &message)
{
    HttpResponse response{
        status, QJsonDocument(QJsonObject{{"error", message}}).toJson(QJsonDocument::Compact) + '\n'};
    if (status == Status::Unavailable)
        response.headers.insert("Retry-After", "1");
    if (status == Status::Unauthorized)
        response.headers.insert("WWW-Authenticate", "Bearer");
    return response;
}

std::string_view uploadIn(const HttpRequest &request)
{
    const QByteArray type = request.headers.value("content-type");
    return type.toLower().startsWith("multipart/") ? uploadInForm(request.body, boundaryOf(type))
                                                   : request.body;
}

} // namespace sortie::serve
