#include "workflows/launch/review.h"

#include "accounts/notifications.h"
#include "plan/gpus.h"
#include "plan/placement.h"
#include "support/localised.h"
#include "support/text.h"
#include "targets/ownmachines.h"
#include "workflows/launch/access.h"
#include "workflows/launch/data/datacheck.h"

namespace sortie::app {

QString describeEnvironment(const Plan &plan, bool ready)
{
    const QString file = toQt(plan.request.environment.file);
    if (ready)
        return Tr::tr("The Python environment from %1 is on the machine already.").arg(file);
    const double gigabytes = plan.spec.environment.downloadGb;
    if (gigabytes <= 0)
        return Tr::tr(
                   "The machine first downloads the packages in %1, once. With PyTorch, expect 0.5 to 4 GB.")
            .arg(file);
    return Tr::tr("The machine first downloads about %1 of Python packages for %2, once.")
        .arg(localBytes(std::uint64_t(gigabytes * double(gibibyte))), file);
}

Result<Review> reviewMachine(jobs::Context &context, const Plan &plan, const spec::Resources &wanted,
                             const QString &target, const std::stop_token &stop)
{
    Review result;
    if (!plan.request.environment.kind.empty()) {
        SORTIE_LET(agent, context.connect(target, jobs::Asking::Allowed, stop));
        SORTIE_LET(state, agent->call(plan.environmentCheck(), stop));
        result.environment = describeEnvironment(plan, state.reply.ready);
        result.downloadsEnvironment = !state.reply.ready;
    }
    if (describesMachine(wanted)) {
        SORTIE_LET(facts, context.describe(target, jobs::Asking::Allowed, stop));
        const GpuFit fit = plan.request.service.port == 0 ? fitGpus(facts, wanted.accelerators) : GpuFit();
        result.gpuRefusal = fit.refusal;
        result.gpuQuestion = fit.question;
        const bool isUnfit = !fit.refusal.isEmpty() || !fit.question.isEmpty();
        spec::Resources rest = wanted;
        if (isUnfit || wanted.accelerators.share < 1) // A share does not need an idle GPU.
            rest.accelerators = {};
        const offers::OwnMachine machine = toOwnMachine(target, facts);
        result.warnings = offers::shortfalls(machine, rest);
        result.lacksGpus =
            isUnfit || !offers::shortfalls(machine, {.accelerators = rest.accelerators}).isEmpty();
        if (!facts.gpuProblem.empty() && !isUnfit && plan.request.gpuCount > 0)
            result.warnings.append(toQt(facts.gpuProblem));
    }
    SORTIE_TRY(reviewContainer(context, plan, target, stop, result));
    SORTIE_LET(notificationProblems, checkNotifications(context, plan.request.notices, target, stop));
    result.warnings += notificationProblems;
    return result;
}

Result<Review> review(jobs::Context &context, const Plan &plan, const QString &target,
                      const std::stop_token &stop)
{
    SORTIE_LET(placement, placementFor(context, target));
    Launch launch{.plan = plan, .target = target, .nodes = nodesOf(plan, exampleId, target), .stop = stop};
    SORTIE_LET(access, checkAccess(context, launch));
    SORTIE_LET(data, checkData(context, launch));
    launch.downloadBytes = data.downloadBytes;
    SORTIE_LET(result, placement->review(launch));
    result.data = data.notes;
    result.warnings += access.warnings + data.warnings;
    return result;
}

} // namespace sortie::app
