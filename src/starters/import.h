#pragma once

#include "base/result.h"

#include <QStringList>

namespace sortie::starters {

struct Imported {
    QString format;    ///< "SkyPilot task", "Kubernetes Job" and so on.
    QString spec;      ///< YAML.
    QStringList notes; ///< A sentence for each thing that was left out or needs the user's attention.
};

/// Converts a SkyPilot task, a Kubernetes Job, a Gradient config or a `gradient experiments run` command.
/// Nothing in it is run or fetched, and the values of Secrets and of variables named like credentials are not
/// copied.
Result<Imported> importText(const QString &text);
Result<Imported> importFile(const QString &path);

} // namespace sortie::starters
