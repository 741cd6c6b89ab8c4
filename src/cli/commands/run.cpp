#include "cli/attach.h"
#include "cli/consent.h"
#include "cli/output.h"
#include "cli/planreview.h"
#include "cli/terminalprompter.h"
#include "spec/params.h"
#include "support/text.h"
#include "workflows/launch/preview.h"

namespace sortie::cli {
namespace {

Result<void> run(const Arguments &arguments)
{
    SORTIE_LET(loaded, loadSpecToLaunch(arguments));
    if (!arguments.has("on"))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("Say where to run it: --on local, or --on and a name from \"sortie host list\"."));
    for (const spec::Problem &problem : loaded.problems)
        printWarning(loaded.describe(problem));
    SORTIE_LET(params, spec::resolveParams(loaded.spec.params, arguments.values("param")));
    SORTIE_LET(context, openContext(arguments));
    const QString target = arguments.value("on");
    SORTIE_TRY(core::placementFor(*context, target));

    SORTIE_LET(plan, core::makePlan(loaded, params, {}));
    if (arguments.has("dry-run")) {
        printPlan(plan);
        printChanges(plan);
        SORTIE_LET(text, core::preview(*context, plan, target));
        printBytes(text.toStdString());
        return {};
    }
    SORTIE_TRY(launchPlan(*context, std::move(plan), target, arguments));
    return {};
}

const Registration registration{
    {"run", "[SPEC]", Tr::tr("Launch a job and show its output"),
     withConsentOptions(
         {{"on", "TARGET",
           Tr::tr(
               "Where: local, a host, HOST,HOST..., slurm:HOST, k8s:CONTEXT, a cloud, an offer's id or cheapest")},
          {"param", "K=V", Tr::tr("Set a parameter; may be repeated")},
          gpusOption(),
          {"detach", {}, Tr::tr("Print the job's id and return once it has started")},
          {"dry-run", {}, Tr::tr("Print the request and send nothing")}}),
     run},
};

} // namespace
} // namespace sortie::cli
