#include "cli/consent.h"

#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "offers/wording.h"
#include "plan/gpus.h"
#include "support/text.h"

namespace sortie::cli {

namespace {

constexpr double mostGraceHours = 168;

/// --yes does not answer it: agreeing to a price is not agreeing to lose the results.
Result<double> askForGrace(const app::CostEstimate &estimate, const Arguments &arguments)
{
    if (arguments.has("grace"))
        return arguments.number("grace", 0, 0, mostGraceHours);
    const QString situation =
        Tr::tr(
            "%1 keeps no disk here, so outputs that are not fetched when the machine is released are lost.")
            .arg(estimate.provider);
    if (!canPrompt())
        return makeError(
            ErrorCode::NeedsConsent,
            situation + ' ' +
                Tr::tr(
                    "Send them to a bucket with io.outputs.to, pay for a wait with --grace HOURS, or accept the loss with --grace 0."));
    printNote(situation + ' ' + Tr::tr("A bucket under io.outputs.to avoids that."));
    const std::optional<QString> answer =
        readAnswer(Tr::tr("For how many paid hours may it wait for you? 0 accepts the loss."), true);
    if (!answer)
        return cancelledError();
    return Arguments{.options = {{"grace", {answer->trimmed()}}}}.number("grace", 0, 0, mostGraceHours);
}

/// Nor does --yes answer this.
Result<void> askForNoLimit(const Arguments &arguments)
{
    if (arguments.has("no-limit"))
        return {};
    const QString situation =
        Tr::tr("This job has no autostop, budget or time limit: its machine is billed until you stop it.");
    if (!canPrompt())
        return makeError(ErrorCode::NeedsConsent,
                         situation + ' ' +
                             Tr::tr("Set job.autostop or job.budget, or agree with --no-limit."));
    return confirm(situation + ' ' + Tr::tr("Go on?"), false);
}

} // namespace

QList<Option> withConsentOptions(QList<Option> options)
{
    return options
           << Option{"grace", "HOURS",
                     Tr::tr(
                         "Where no disk can be kept: how long a rented machine waits for its outputs to be fetched")}
           << Option{"no-limit", {}, Tr::tr("Agree to rent with no autostop, budget or time limit")};
}

Result<app::Consent> askConsent(const app::Review &review, const Arguments &arguments)
{
    if (!review.machine.isEmpty())
        printNote(review.machine);
    if (!review.gpuRefusal.isEmpty())
        return app::gpuRefusalError(review.gpuRefusal);
    if (!review.gpuQuestion.isEmpty()) {
        if (arguments.yes())
            printWarning(review.gpuQuestion + ' ' + Tr::tr("--yes agrees."));
        SORTIE_TRY(confirm(review.gpuQuestion, arguments.yes()));
    }
    if (!review.estimate)
        return app::Consent();
    const app::CostEstimate &estimate = *review.estimate;
    const QString price = offers::formatPrice(estimate.hourlyPrice * estimate.machines);
    printNote(estimate.mostCost ? Tr::tr("It costs %1 an hour, and at most %2.")
                                      .arg(price, offers::formatPrice(estimate.mostCost))
                                : Tr::tr("It costs %1 an hour, with no cap.").arg(price));
    std::ranges::for_each(estimate.terms, printNote);
    app::Consent consent{estimate.highestPrice, estimate.needsKeyOnMachine, estimate.hasNoLimit};
    if (estimate.needsGraceChoice) {
        SORTIE_LET(hours, askForGrace(estimate, arguments));
        consent.graceHours = hours;
    }
    if (estimate.hasNoLimit)
        SORTIE_TRY(askForNoLimit(arguments));
    if (estimate.needsKeyOnMachine)
        SORTIE_TRY(confirm(
            Tr::tr(
                "To end its own bill, the machine needs your %1 key, which can do anything in that account. Put it there, for root alone to read?")
                .arg(estimate.provider),
            arguments.yes()));
    SORTIE_TRY(confirm(estimate.isReused ? Tr::tr("Run it there?") : Tr::tr("Rent it?"), arguments.yes()));
    return consent;
}

} // namespace sortie::cli
