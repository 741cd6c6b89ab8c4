#pragma once

#include "base/result.h"

#include <QList>
#include <QString>

/// Sign-ins to private container registries and git servers. Passwords are in the keychain; the settings list
/// only servers and user names, so that a public image never wakes a locked keychain.
namespace sortie::core {

enum class LoginKind { Registry, Git };

struct Login {
    QString server; ///< "ghcr.io" or "git.example.com:8443". Docker Hub is "docker.io".
    QString user;
    QString password; ///< Or a token.
};

/// The login that is kept for the image's registry.
std::optional<Login> registryLogin(const QString &image);

/// Nothing if none is kept for the server. Fails if one is, and the keychain does not give its password.
Result<std::optional<Login>> findLogin(LoginKind kind, const QString &server);
/// By server, without their passwords.
QList<Login> listLogins(LoginKind kind);
/// Replaces any other for that server.
Result<void> saveLogin(LoginKind kind, const Login &login);
Result<void> removeLogin(LoginKind kind, const QString &server);

/// The server in what the user typed, which may be a whole image name or address.
Result<QString> serverIn(LoginKind kind, const QString &text);

/// An image's name, with what docker takes for granted filled in.
struct ImageName {
    QString registry;
    QString repository;
    QString version; ///< A tag or a digest.

    static Result<ImageName> parse(const QString &image);
};

} // namespace sortie::core
