#include "cli/command.h"
#include "cli/terminalprompter.h"
#include "secrets/keychain.h"
#include "support/logging.h"
#include "support/text.h"

namespace sortie::cli {
namespace {

Result<void> setSecret(const Arguments &arguments)
{
    const QString &name = arguments.positional.first();
    hideFromLog(name.section('=', 1)); // Someone may have typed NAME=VALUE.
    const QString value = readAnswer(name, false).value_or(QString());
    if (value.isEmpty())
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Type the value of %1, or give it on standard input.").arg(name));
    return secrets::write(secrets::jobSecretKey(name), value);
}

Result<void> removeSecret(const Arguments &arguments)
{
    return secrets::remove(secrets::jobSecretKey(arguments.positional.first()));
}

const Registration registration{
    {"secret set", "NAME", Tr::tr("Save a job's secret in the keychain"), {}, setSecret},
    {"secret remove", "NAME", Tr::tr("Delete a job's secret from the keychain"), {}, removeSecret},
};

} // namespace
} // namespace sortie::cli
