#pragma once

#include "plan/plan.h"

namespace sortie::core {

/// The variables of a project's .env that its jobs would lack, since the file stays on this computer.
struct DotenvOffer {
    QStringList secrets;             ///< Only names: their values are read from the file at each launch.
    QList<spec::Variable> variables; ///< For `env`.
    QStringList warnings;

    [[nodiscard]] bool isEmpty() const { return secrets.isEmpty() && variables.isEmpty(); }
    [[nodiscard]] QStringList variableNames() const;
};

/// Empty where there is no .env, it is uploaded, or the spec has all of its names.
DotenvOffer dotenvOfferFor(const Plan &plan);

/// The spec's text with the offer added to `secrets` and `env`.
Result<QString> withOffer(const QString &specText, const DotenvOffer &offer);

} // namespace sortie::core
