#include "accounts/logins.h"

#include "secrets/keychain.h"
#include "support/paths.h"
#include "support/settings.h"
#include "support/text.h"

#include <QRegularExpression>
#include <QSettings>
#include <QUrl>

namespace sortie::core {

namespace {

const QString dockerHub = QStringLiteral("docker.io");

QString groupOf(LoginKind kind)
{
    return kind == LoginKind::Registry ? "registry-login" : "git-login";
}

/// In the settings, for the user name, and in the keychain, for the password.
QString keyOf(LoginKind kind, const QString &server)
{
    return groupOf(kind) + '/' + server;
}

QSettings settings()
{
    return {paths::settingsFile(), QSettings::IniFormat};
}

QString canonicalRegistry(const QString &server)
{
    static const QStringList hubNames{"index.docker.io", "registry-1.docker.io", "hub.docker.com"};
    return hubNames.contains(server.toLower()) ? dockerHub : server.toLower();
}

bool hasControlCharacter(const QString &text)
{
    return std::ranges::any_of(text, [](QChar character) { return character.unicode() < ' '; });
}

} // namespace

Result<ImageName> ImageName::parse(const QString &image)
{
    // The first part is a registry only if it could not be a user of Docker Hub.
    static const QRegularExpression form(QRegularExpression::anchoredPattern(
        R"((?:(?<registry>localhost|[A-Za-z0-9][A-Za-z0-9-]*(?:\.[A-Za-z0-9-]+)+|[A-Za-z0-9][A-Za-z0-9.-]*:\d+)/)?)"
        R"((?<repository>[a-z0-9][a-z0-9._-]*(?:/[a-z0-9][a-z0-9._-]*)*))"
        R"((?::(?<tag>\w[\w.-]{0,127}))?(?:@(?<digest>[a-z0-9]+:[0-9a-f]{32,}))?)"));
    const QRegularExpressionMatch match = form.match(image);
    if (!match.hasMatch())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "\"%1\" is not the name of a container image. Write it as for \"docker pull\", in lower case, such as pytorch/pytorch:latest.")
                .arg(image));
    const auto part = [&](const char *name, const QString &fallback) {
        return match.captured(name).isEmpty() ? fallback : match.captured(name);
    };
    ImageName name{canonicalRegistry(part("registry", dockerHub)), match.captured("repository"),
                   part("digest", part("tag", "latest"))};
    if (name.registry == dockerHub && !name.repository.contains('/'))
        name.repository.prepend("library/");
    return name;
}

Result<QString> serverIn(LoginKind kind, const QString &text)
{
    const QUrl url(text.contains("://") ? text.trimmed() : "https://" + text.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http"))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Give the name of a server, such as %1.")
                             .arg(kind == LoginKind::Registry ? "ghcr.io" : "github.com"));
    const QString host = url.host(QUrl::FullyEncoded);
    const QString server = url.port(443) == 443 ? host : host + ':' + QString::number(url.port());
    return kind == LoginKind::Registry ? canonicalRegistry(server) : server;
}

Result<std::optional<Login>> findLogin(LoginKind kind, const QString &server)
{
    const QString user = settings().value(keyOf(kind, server)).toString();
    if (user.isEmpty())
        return std::optional<Login>();
    const std::optional<QString> password = secrets::read(keyOf(kind, server));
    if (!password)
        return makeError(
            ErrorCode::Denied,
            Tr::tr("The keychain does not give the password for %1. Unlock it, or add the login again.")
                .arg(server));
    return std::optional(Login{server, user, *password});
}

std::optional<Login> registryLogin(const QString &image)
{
    const Result<ImageName> name = ImageName::parse(image);
    const Result<QString> server = name ? serverIn(LoginKind::Registry, name->registry) : name.error();
    std::optional<Login> login = server ? findLogin(LoginKind::Registry, *server).valueOr({}) : std::nullopt;
    if (login)
        login->server = name->registry; // As the image spells it, which is what a runtime looks for.
    return login;
}

QList<Login> listLogins(LoginKind kind)
{
    QSettings file = settings();
    file.beginGroup(groupOf(kind));
    QList<Login> logins;
    for (const QString &server : file.childKeys())
        logins.append({server, file.value(server).toString()});
    return logins;
}

Result<void> saveLogin(LoginKind kind, const Login &login)
{
    SORTIE_LET(server, serverIn(kind, login.server));
    if (login.user.isEmpty() || login.user.contains(':') || hasControlCharacter(login.user))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Give a user name for %1, with no colon in it.").arg(server));
    if (login.password.isEmpty() || hasControlCharacter(login.password))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Give the password or token for %1, on one line.").arg(server));
    SORTIE_TRY(secrets::write(keyOf(kind, server), login.password));
    return saveSettings({{keyOf(kind, server), login.user}});
}

Result<void> removeLogin(LoginKind kind, const QString &server)
{
    SORTIE_LET(name, serverIn(kind, server));
    if (!settings().contains(keyOf(kind, name)))
        return makeError(
            ErrorCode::NotFound,
            Tr::tr("No login is saved for %1. \"sortie login list\" shows those that are.").arg(name));
    SORTIE_TRY(secrets::remove(keyOf(kind, name)));
    return saveSettings({{keyOf(kind, name), QVariant()}});
}

} // namespace sortie::core
