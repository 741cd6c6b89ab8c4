#include "jobs/machinereview.h"

#include "base/textutil.h"
#include "jobs/notificationcheck.h"
#include "plan/gpus.h"
#include "platform/process.h"
#include "protocol/containers.h"
#include "support/localised.h"
#include "support/text.h"

namespace sortie::core {

using namespace protocol;

/// Says, for a job with an image, what the machine will do about it. Fails if it cannot run containers.
static Result<void> reviewContainer(jobs::Context &context, const Plan &plan, const QString &target,
                                    const std::stop_token &stop, Review &review)
{
    const JobRequest &request = plan.request;
    if (request.image.empty())
        return {};
    SORTIE_LET(agent, context.connect(target, jobs::Asking::Allowed, stop));
    SORTIE_LET(id, context.parse(target));
    const bool isRented = context.target(id)->capabilities().billed;
    SORTIE_LET(answer, agent->call(CheckContainers{request.image, valueOf(request.variables, runtimeVariable),
                                                   isRented},
                                   stop));
    const ContainerSupport &support = answer.reply;
    if (support.runtime.empty())
        return Error{ErrorCode::Unsupported, support.problem};
    if (!support.problem.empty())
        review.warnings.append(support.problem);

    const QString image = support.hasImage
                              ? Tr::tr("The job runs in %1, which %2 has on the machine already.")
                              : Tr::tr("The job runs in %1, which %2 first downloads, once.");
    const bool usesPip = request.environment.kind == "pip";
    const QString packages =
        usesPip ? Tr::tr("Pip adds the packages in %1 to it.").arg(toQt(request.environment.file))
                : review.environment;
    review.environment = (image.arg(toQt(request.image), toQt(support.runtime)) + ' ' + packages).trimmed();
    review.downloadsEnvironment = !support.hasImage || (review.downloadsEnvironment && !usesPip);
    return {};
}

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
        const bool isUnfit = !fit.refusal.empty() || !fit.question.isEmpty();
        spec::Resources rest = wanted;
        if (isUnfit || wanted.accelerators.share < 1) // A share does not need an idle GPU.
            rest.accelerators = {};
        const offers::OwnMachine machine = toOwnMachine(target, facts);
        std::ranges::copy(offers::shortfalls(machine, rest), std::back_inserter(result.warnings));
        result.lacksGpus =
            isUnfit || !offers::shortfalls(machine, {.accelerators = rest.accelerators}).isEmpty();
        if (!facts.gpuProblem.empty() && !isUnfit && plan.request.gpuCount > 0)
            result.warnings.append(facts.gpuProblem);
    }
    SORTIE_TRY(reviewContainer(context, plan, target, stop, result));
    SORTIE_LET(notificationProblems, checkNotifications(context, plan.request.notices, target, stop));
    result.warnings += notificationProblems;
    return result;
}

} // namespace sortie::core
