#pragma once

#include "base/result.h"

#include <QList>
#include <QString>

/// A project's .env file, in the dialect that python-dotenv, Docker Compose and the shell have in common.
namespace sortie::secrets {

struct DotenvEntry {
    QString name;
    QString value;
    /// Whether its name or its value is that of a credential, or it is made from one.
    bool isSecret = false;
};

struct Dotenv {
    QList<DotenvEntry> entries; ///< In the file's order. Of two with one name, the later value counts.
    QList<int> badLines;        ///< Those that are neither NAME=VALUE nor a comment, from 1.

    /// Empty where there is no such entry.
    [[nodiscard]] QString valueOf(const QString &name) const;
};

Dotenv parseDotenv(QString text);

/// The .env beside this spec, and never one further up, which would be another project's. Empty without one.
Result<Dotenv> readDotenv(const QString &specPath);

} // namespace sortie::secrets
