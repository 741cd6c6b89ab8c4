#include "accounts/accessprobe.h"

#include "net/setup.h"
#include "net/webclient.h"
#include "support/text.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QUrlQuery>

namespace sortie::core {

namespace {

constexpr std::chrono::seconds timeout(15);
constexpr qint64 largestAnswer = 1 << 20;

using net::Headers;

struct Answer {
    int status = 0;
    QString challenge; ///< WWW-Authenticate.
    QByteArray body;   ///< Its beginning.
};

QUrl originOf(const QUrl &url)
{
    return url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

/// A long answer is cut short.
Result<Answer> ask(const std::string &verb, QUrl url, const Headers &headers, const std::stop_token &stop,
                   const std::string &body = {})
{
    net::WebClient web({}, stop);
    for (int hops = 0;; ++hops) {
        const Result<net::WebResponse> response = web.send({.method = verb,
                                                            .url = url.toEncoded().toStdString(),
                                                            .headers = headers,
                                                            .body = {body},
                                                            .timeout = timeout});
        if (!response)
            return stop.stop_requested() ? cancelledError()
                                         : makeError(ErrorCode::Unreachable, response.error().message);
        // Another server must not get the password, and its refusal would say nothing about the login.
        const QUrl next = url.resolved(QUrl(toQt(response->header("location"))));
        if (response->status / 100 == 3 && hops < 10 && originOf(next) == originOf(url)) {
            url = next;
            continue;
        }
        Answer answer{response->status, toQt(response->header("www-authenticate"))};
        for (std::string_view piece;
             answer.body.size() < largestAnswer && !(piece = web.readSome().valueOr({})).empty();)
            answer.body.append(piece.data(), qsizetype(piece.size()));
        return answer;
    }
}

Result<void> verdict(const Answer &answer)
{
    if (answer.status == 200)
        return {};
    const ErrorCode code = answer.status == 401 || answer.status == 403 ? ErrorCode::Denied
                           : answer.status == 404                       ? ErrorCode::NotFound
                                                                        : ErrorCode::Unreachable;
    return makeError(code, Tr::tr("It answered with status %1.").arg(answer.status));
}

std::string basic(const std::optional<Login> &login, const QUrl &url)
{
    return login && isSafeForPassword(url)
               ? "Basic " + net::base64((login->user + ':' + login->password).toStdString())
               : "";
}

bool isLoopback(const QUrl &url)
{
    return net::isLoopback(url.host().toStdString());
}

/// Most registries take a token, from a server that they name, instead of the password.
Result<std::string> fetchToken(const QString &challenge, const ImageName &image,
                               const std::optional<Login> &login, const std::stop_token &stop)
{
    const auto field = [&](const QString &name) {
        return QRegularExpression("\\b" + name + "=\"([^\"]*)\"").match(challenge).captured(1);
    };
    QUrl url(field("realm"));
    if (!isSafeForPassword(url))
        return makeError(ErrorCode::Unreachable, Tr::tr("Its sign-in is not encrypted."));
    QUrlQuery query(url);
    query.addQueryItem("service", field("service"));
    query.addQueryItem("scope", "repository:" + image.repository + ":pull");
    url.setQuery(query);
    SORTIE_LET(answer, ask("GET", url, {{"authorization", basic(login, url)}}, stop));
    SORTIE_TRY(verdict(answer));
    const QJsonObject json = QJsonDocument::fromJson(answer.body).object();
    return "Bearer " + json.value("token").toString(json.value("access_token").toString()).toStdString();
}

QByteArray packetLine(const QByteArray &text)
{
    return QByteArray::number(text.size() + 5, 16).rightJustified(4, '0') + text + '\n';
}

Result<void> findRef(const QUrl &url, const QString &ref, Headers headers, const std::stop_token &stop)
{
    const QByteArray name = ref.toUtf8();
    const QByteArrayList spellings{name, "refs/" + name, "refs/heads/" + name, "refs/tags/" + name};
    QByteArray body = packetLine("command=ls-refs") + "0001";
    for (const QByteArray &spelling : spellings)
        body += packetLine("ref-prefix " + spelling);
    headers.emplace("content-type", "application/x-git-upload-pack-request");
    SORTIE_LET(answer, ask("POST", url, headers, stop, body.toStdString() + "0000"));
    const bool isWhole = answer.status == 200 && answer.body.endsWith("0000");
    if (isWhole && std::ranges::none_of(spellings, [&](const QByteArray &spelling) {
            return answer.body.contains(' ' + spelling + '\n');
        }))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "The repository has no branch or tag \"%1\". Correct project.ref; a commit needs its whole hash.")
                .arg(ref));
    return {};
}

} // namespace

bool isSafeForPassword(const QUrl &url)
{
    return url.scheme() == "https" || (url.scheme() == "http" && isLoopback(url));
}

Result<void> probeImage(const ImageName &image, const std::optional<Login> &login,
                        const std::stop_token &stop)
{
    QUrl url("https://" + (image.registry == "docker.io" ? "registry-1.docker.io" : image.registry) + "/v2/" +
             image.repository + "/manifests/" + image.version);
    // A HEAD does not count against Docker Hub's limit on pulls.
    const auto askWith = [&](const std::string &authorization) {
        return ask("HEAD", url,
                   {{"accept",
                     "application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, "
                     "application/vnd.docker.distribution.manifest.list.v2+json, "
                     "application/vnd.docker.distribution.manifest.v2+json"},
                    {"authorization", authorization}},
                   stop);
    };
    Result<Answer> first = askWith({});
    if (!first && isLoopback(url)) { // Docker does the same.
        url.setScheme("http");
        first = askWith({});
    }
    SORTIE_TRY(first);
    if (first->status != 401)
        return verdict(*first);
    SORTIE_LET(authorization, first->challenge.startsWith("Bearer", Qt::CaseInsensitive)
                                  ? fetchToken(first->challenge, image, login, stop)
                                  : basic(login, url));
    SORTIE_LET(second, askWith(authorization));
    return verdict(second);
}

Result<void> probeRepository(const QUrl &url, const QString &ref, const std::optional<Login> &login,
                             const std::stop_token &stop)
{
    static const QRegularExpression hash("^([0-9a-f]{40}|[0-9a-f]{64})$");
    const QString base =
        url.adjusted(QUrl::RemoveUserInfo | QUrl::StripTrailingSlash).toString(QUrl::FullyEncoded);
    const QUrl greeting(base + "/info/refs?service=git-upload-pack");
    Headers headers{{"git-protocol", "version=2"}, {"user-agent", "git/2 (Sortie)"}};
    // As git does, it offers the login only when asked, so an expired one does not spoil a public repository.
    Result<Answer> answer = ask("GET", greeting, headers, stop);
    if (answer && answer->status == 401 && login) {
        headers.emplace("authorization", basic(login, url));
        answer = ask("GET", greeting, headers, stop);
    }
    SORTIE_TRY(answer);
    SORTIE_TRY(verdict(*answer));
    if (ref.isEmpty() || hash.match(ref).hasMatch() || !answer->body.contains("ls-refs"))
        return {};
    return findRef(QUrl(base + "/git-upload-pack"), ref, headers, stop);
}

Result<void> checkRepositoryUrl(const QString &url)
{
    static const QRegularExpression secret(R"(^https?://([^/@]*:[^/]+|(gh[a-z]_|github_pat_|glpat-)[^/]*)@)",
                                           QRegularExpression::CaseInsensitiveOption);
    if (!secret.match(url).hasMatch())
        return {};
    return makeError(
        ErrorCode::BadInput,
        Tr::tr(
            "project.url holds a password or token, which would be kept with the job. Take it out, and add it as a login in Settings or with \"sortie login add git\"."));
}

} // namespace sortie::core
