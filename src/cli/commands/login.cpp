#include "accounts/logins.h"
#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "support/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::cli {
namespace {

using core::LoginKind;

Result<LoginKind> kindNamed(const QString &word)
{
    if (word == "registry" || word == "git")
        return word == "git" ? LoginKind::Git : LoginKind::Registry;
    return makeError(
        ErrorCode::BadInput,
        Tr::tr("Say \"registry\" for private images or \"git\" for private repositories, not \"%1\".")
            .arg(word));
}

Result<void> addLogin(const Arguments &arguments)
{
    SORTIE_LET(kind, kindNamed(arguments.positional[0]));
    SORTIE_LET(server, core::serverIn(kind, arguments.positional[1]));
    const QString password =
        readAnswer(Tr::tr("Password or token for %1").arg(server), false).value_or(QString());
    return core::saveLogin(kind, {server, arguments.positional[2], password});
}

Result<void> listLogins(const Arguments &arguments)
{
    QJsonArray array;
    QList<QStringList> rows;
    for (const LoginKind kind : {LoginKind::Registry, LoginKind::Git}) {
        const QString word = kind == LoginKind::Git ? "git" : "registry";
        for (const core::Login &login : core::listLogins(kind)) {
            array.append(QJsonObject{{"kind", word}, {"server", login.server}, {"user", login.user}});
            rows.append({word, login.server, login.user});
        }
    }
    if (arguments.json())
        printJson(array);
    else if (rows.isEmpty())
        printNote(
            Tr::tr("There are no logins yet. Add one with \"sortie login add registry|git SERVER USER\"."));
    else
        printTable({Tr::tr("KIND"), Tr::tr("SERVER"), Tr::tr("USER")}, rows);
    return {};
}

Result<void> removeLogin(const Arguments &arguments)
{
    SORTIE_LET(kind, kindNamed(arguments.positional[0]));
    return core::removeLogin(kind, arguments.positional[1]);
}

const Registration registration{
    {"login add",
     "registry|git SERVER USER",
     Tr::tr("Save a password for private images or repositories in the keychain"),
     {},
     addLogin},
    {"login list", {}, Tr::tr("List the logins for registries and git servers"), {}, listLogins},
    {"login remove", "registry|git SERVER", Tr::tr("Delete a login from the keychain"), {}, removeLogin},
};

} // namespace
} // namespace sortie::cli
