#include "secrets/jobsecrets.h"

#include "secrets/keychain.h"
#include "support/logging.h"

namespace sortie::secrets {

std::optional<JobSecret> JobSecrets::find(const QString &name) const
{
    if (const QString value = m_dotenv.valueOf(name); !value.isEmpty())
        return JobSecret{hideFromLog(value), JobSecret::Source::Dotenv};
    if (const std::optional<QString> kept = read(jobSecretKey(name)))
        return JobSecret{*kept, JobSecret::Source::Keychain};
    if (qEnvironmentVariableIsSet(qPrintable(name)))
        return JobSecret{hideFromLog(qEnvironmentVariable(qPrintable(name))), JobSecret::Source::Variable};
    return std::nullopt;
}

} // namespace sortie::secrets
