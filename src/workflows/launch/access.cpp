#include "workflows/launch/access.h"

#include "accounts/accessprobe.h"
#include "protocol/containers.h"
#include "protocol/imagefile.h"
#include "support/text.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QUrl>

namespace sortie::core {

using namespace protocol;

namespace {

/// Something that a server hands out.
struct Subject {
    QString name;
    QString key; ///< In the spec.
    QString server;
    bool hasLogin = false;
    bool isRenting = false;
};

Result<void> judge(const Result<void> &probed, const Subject &subject, QStringList &warnings)
{
    if (probed)
        return {};
    switch (probed.error().code) {
    case ErrorCode::Denied:
        if (subject.hasLogin)
            return makeError(
                ErrorCode::Denied,
                Tr::tr(
                    "%1 refuses your login for %2. Check %3, or replace the login in Settings or with \"sortie login add\".")
                    .arg(subject.server, subject.name, subject.key));
        return makeError(
            ErrorCode::Denied,
            Tr::tr(
                "%1 is private, or does not exist. Check %2, or add a login for %3 in Settings or with \"sortie login add\".")
                .arg(subject.name, subject.key, subject.server));
    case ErrorCode::NotFound: {
        const Message message =
            Tr::tr("%1 has no %2. Correct %3.").arg(subject.server, subject.name, subject.key);
        if (subject.isRenting)
            return makeError(ErrorCode::BadInput, message);
        warnings.append(message);
        return {};
    }
    case ErrorCode::Unreachable:
        warnings.append(
            Tr::tr(
                "%1 could not be checked with %2 from this computer, so the machine will try it unchecked. %3")
                .arg(subject.name, subject.server, probed.error().message));
        return {};
    default:
        return probed;
    }
}

std::string dockerConfig(const QString &registry, const Login &login)
{
    const QString key = registry == "docker.io" ? "https://index.docker.io/v1/" : registry;
    const QString auth = QString::fromLatin1((login.user + ':' + login.password).toUtf8().toBase64());
    const QJsonObject config{{"auths", QJsonObject{{key, QJsonObject{{"auth", auth}}}}}};
    return QJsonDocument(config).toJson(QJsonDocument::Compact).toStdString();
}

Result<void> checkImage(const QString &image, bool isRenting, const std::stop_token &stop, Access &access)
{
    SORTIE_LET(name, ImageName::parse(image));
    SORTIE_LET(server, serverIn(LoginKind::Registry, name.registry));
    SORTIE_LET(login, findLogin(LoginKind::Registry, server));
    if (login)
        access.credentials[registryAuthKey] = dockerConfig(name.registry, *login);
    else if (!isRenting)
        return {};
    return judge(probeImage(name, login, stop),
                 {image, "environment.image", server, login.has_value(), isRenting}, access.warnings);
}

Result<void> checkRepository(const JobRequest &request, bool isRenting, const std::stop_token &stop,
                             Access &access)
{
    const QString address = toQt(request.gitUrl);
    const QUrl url(address);
    if (url.scheme() != "https" && url.scheme() != "http") {
        if (isRenting && (url.scheme() == "ssh" || address.startsWith("git@")))
            access.warnings.append(
                Tr::tr(
                    "A rented machine has no SSH key for %1. Give the repository's https:// address, and add a login for it in Settings.")
                    .arg(address));
        return {};
    }
    SORTIE_LET(server, serverIn(LoginKind::Git, address));
    SORTIE_LET(login, isSafeForPassword(url) ? findLogin(LoginKind::Git, server) : std::optional<Login>());
    if (login) {
        access.credentials[gitOriginKey] = (url.scheme() + "://" + server).toStdString();
        access.credentials[gitUserKey] = login->user.toStdString();
        access.credentials[gitPasswordKey] = login->password.toStdString();
    } else if (!isRenting) {
        return {};
    }
    return judge(probeRepository(url, toQt(request.gitRef), login, stop),
                 {address, "project.url", server, login.has_value(), isRenting}, access.warnings);
}

} // namespace

Result<Access> checkAccess(const Launch &launch)
{
    const JobRequest &request = launch.plan.request;
    Access access;
    const bool isRenting = launch.capabilities.rents;
    if (isImageFile(request.image) && (isRenting || launch.capabilities.startsPod))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "%1 is a file for Apptainer, which %2 cannot run. Set environment.image to an image in a registry, or choose a host or Slurm.")
                .arg(toQt(request.image), launch.target));
    if (!request.image.empty() && !isImageFile(request.image))
        SORTIE_TRY(checkImage(toQt(request.image), isRenting, launch.stop, access));
    if (!request.gitUrl.empty())
        SORTIE_TRY(checkRepository(request, isRenting, launch.stop, access));
    return access;
}

} // namespace sortie::core
