#pragma once

#include "cli/command.h"
#include "workflows/launch/review.h"

namespace sortie::cli {

/// `options`, and those that answer the questions before a machine is rented.
QList<Option> withConsentOptions(QList<Option> options);

/// Prints what the job will run on and, where that is rented, what it costs, and asks what must be asked.
Result<app::Consent> askConsent(const app::Review &review, const Arguments &arguments);

} // namespace sortie::cli
