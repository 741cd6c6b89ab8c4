#include "agent/job/caps.h"

#include "base/phrase.h"
#include "base/units.h"

namespace sortie::agent {

/// The job is told this much before its budget is gone, so that saving and releasing fit inside it.
static double windDownSeconds(double affordableSeconds)
{
    return std::min(120.0, affordableSeconds / 10);
}

Ending timeLimitEnding(double seconds)
{
    return {.reason = EndReason::TimeLimit,
            .message =
                phrase("The job was stopped after %L1, its job.max_hours. Raise that to let it finish.",
                       formatDuration(seconds))};
}

std::optional<Cap> paidCapOf(const protocol::JobRequest &request, double startedAt)
{
    const protocol::Billing &billing = request.billing;
    if (billing.hourlyPrice <= 0)
        return std::nullopt;
    std::optional<Cap> cap;
    if (const double seconds = request.maxHours * 3600; seconds > 0)
        cap = {startedAt + seconds, timeLimitEnding(seconds)};
    const double affordable = billing.budget / billing.hourlyPrice * 3600;
    const double spentAt = billing.paidFrom + affordable - windDownSeconds(affordable);
    if (billing.budget > 0 && (!cap || spentAt < cap->at))
        cap = {spentAt,
               {.reason = EndReason::Budget,
                .message = phrase(
                    "The job was stopped because its job.budget was used up. Raise that to let it finish.")}};
    return cap;
}

} // namespace sortie::agent
