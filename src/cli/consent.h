#pragma once

#include "cli/command.h"
#include "workflows/proposal.h"

namespace sortie::cli {

/// `options`, and those that answer the questions before a machine is rented.
QList<Option> withConsentOptions(QList<Option> options);

/// Asks the proposal's open questions, unless options answer them.
Result<void> askQuestions(const core::Proposal &proposal, const Arguments &arguments, core::Answers &answers);

/// Prints what the job will run on and, where that is rented, what it costs.
void printReview(const core::Proposal &proposal);

} // namespace sortie::cli
