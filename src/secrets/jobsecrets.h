#pragma once

#include "secrets/dotenv.h"

#include <optional>

namespace sortie::secrets {

struct JobSecret {
    enum class Source { Dotenv, Keychain, Variable };

    QString value;
    Source source = Source::Dotenv;
};

/// Finds the values of the names in one project's `secrets`. Its .env comes first, since only that belongs to
/// the project: the keychain's entries and this process's variables are shared by all. Nothing is ever copied
/// out of a .env, so an edit to it counts at once.
class JobSecrets {
public:
    /// With no path, there is no .env. One that cannot be read counts as empty here, and stops a launch.
    explicit JobSecrets(const QString &specPath) : m_dotenv(readDotenv(specPath).valueOr({})) {}

    /// It blocks while the keychain answers.
    [[nodiscard]] std::optional<JobSecret> find(const QString &name) const;

private:
    Dotenv m_dotenv;
};

} // namespace sortie::secrets
