#include "cli/attach.h"
#include "cli/consent.h"
#include "cli/jobreport.h"
#include "cli/output.h"
#include "cli/planreview.h"
#include "cli/terminalprompter.h"
#include "jobs/pendingversions.h"
#include "store/localfiles.h"
#include "support/localised.h"
#include "support/text.h"
#include "versions/registry.h"
#include "workflows/deploy/serviceplan.h"
#include "workflows/deploy/tunnel.h"
#include "workflows/launch/preview.h"

#include <QFile>
#include <QJsonArray>

#include <iostream>

namespace sortie::cli {
namespace {

using core::Deployment;
using jobs::Context;
using store::Job;
using DeploymentAction = Result<void> (*)(Context &, const Deployment &, const Arguments &);

QJsonObject describe(const Deployment &deployment)
{
    QJsonArray history;
    for (const Job &job : deployment.jobs) {
        QJsonObject entry = toJson(job);
        entry.insert("version", core::versionOf(job));
        entry.insert("healthy", job.status.healthy && !job.isFinished());
        entry.insert("restarts", job.status.restarts);
        history.append(entry);
    }
    const Job &job = deployment.current();
    const std::optional<double> budgetLeft = deployment.budgetLeft();
    const bool isHere = deployment.serving() && job.target == jobs::localTarget;
    return {{"name", deployment.name},
            {"state", nameOf(deployment.state())},
            {"version", core::versionOf(job)},
            {"job", job.id},
            {"target", job.target},
            {"port", job.request.service.port},
            {"url", isHere ? QJsonValue(core::loopbackUrl(job.request.service.port)) : QJsonValue()},
            {"restarts", job.status.restarts},
            {"cost", deployment.cost()},
            {"budget_left", budgetLeft ? QJsonValue(*budgetLeft) : QJsonValue()},
            {"jobs", history}};
}

void printDeployments(const QList<Deployment> &deployments)
{
    QList<QStringList> rows;
    for (const Deployment &deployment : deployments) {
        const Job &job = deployment.current();
        rows.append({deployment.name, nameOf(deployment.state()), core::versionOf(job), job.target,
                     QString::number(job.request.service.port), QString::number(job.status.restarts),
                     '$' + QString::number(deployment.cost(), 'f', 2)});
    }
    printTable({Tr::tr("NAME"), Tr::tr("STATE"), Tr::tr("VERSION"), Tr::tr("TARGET"), Tr::tr("PORT"),
                Tr::tr("RESTARTS"), Tr::tr("COST")},
               rows);
}

void refreshOrWarn(Context &context, Deployment &deployment)
{
    if (const Result<void> asked = core::refresh(context, deployment, jobs::Asking::Allowed, {}); !asked)
        printWarning(asked.error().message + ' ' +
                     Tr::tr("%1 is shown as it was last seen.").arg(deployment.name));
}

Result<Deployment> asItIsNow(Context &context, const QString &name)
{
    SORTIE_LET(deployment, core::findDeployment(context.store(), name));
    refreshOrWarn(context, deployment);
    return deployment;
}

Result<versions::Version> chooseVersion(Context &context, const Arguments &arguments)
{
    QString reference = arguments.positional.value(0);
    if (reference.isEmpty()) {
        const Result<spec::LoadedSpec> here = spec::loadFile(arguments.value("spec"));
        if (!here)
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("Name a version from \"sortie model list\", or run this in a project's folder."));
        reference = here->spec.project.name;
    }
    printWarnings(jobs::catchUpVersions(context, jobs::Asking::Allowed, {}));
    return versions::find(context.store(), reference);
}

Result<core::ServiceOptions> readOptions(const Arguments &arguments)
{
    SORTIE_LET(port, arguments.integer("port", 0, 1, 65535));
    SORTIE_LET(budget, arguments.number("budget", 0, 0, core::mostBudget));
    SORTIE_LET(maxHours, arguments.number("max-hours", 0, 0, core::mostHours));
    const qsizetype device = QStringList{"auto", "cpu", "gpu"}.indexOf(arguments.value("device", "auto"));
    if (device < 0)
        return makeError(ErrorCode::BadInput, Tr::tr("--device takes auto, cpu or gpu."));
    return core::ServiceOptions{arguments.value("name"),
                                arguments.value("spec"),
                                port,
                                core::ServiceOptions::Device(device),
                                arguments.has("budget") ? std::optional(budget) : std::nullopt,
                                arguments.has("max-hours") ? std::optional(maxHours) : std::nullopt};
}

/// Shows the job's output on standard error until its service is healthy, or the job has ended.
Result<Job> waitUntilHealthy(Context &context, const Job &job)
{
    QFile log(jobs::journalPath(job.id, protocol::OutputFile));
    std::stop_source done;
    Message said;
    const auto onUpdate = [&](const Job &update) {
        if (log.isOpen() || log.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            std::cerr << log.readAll().toStdString();
        if (update.status.state == protocol::JobState::Queued &&
            std::exchange(said, update.status.message) != update.status.message)
            printNote(said);
        if (update.status.healthy)
            done.request_stop();
    };
    const Result<Job> ended = jobs::follow(context, job.id, {.stop = done.get_token(), .onUpdate = onUpdate});
    return done.stop_requested() ? context.store().job(job.id) : ended;
}

Result<void> reportOutcome(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_LET(deployment, asItIsNow(context, job.name()));
    if (arguments.json())
        printJson(describe(deployment));
    if (job.isFinished()) {
        if (const Job *serving = deployment.serving())
            printNote(Tr::tr("%1 goes on serving.").arg(core::versionOf(*serving)));
        return Error{ErrorCode::Failed, job.status.message};
    }
    if (!arguments.json())
        printDeployments({deployment});
    if (job.status.healthy)
        printNote(job.target == jobs::localTarget
                      ? Tr::tr("It answers at %1").arg(core::loopbackUrl(job.request.service.port))
                      : Tr::tr("\"sortie deploy tunnel %1\" gives it an address on this computer.")
                            .arg(job.name()));
    return {};
}

Result<void> deploy(const Arguments &arguments)
{
    SORTIE_LET(options, readOptions(arguments));
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(version, chooseVersion(*context, arguments));
    const QString name = options.name.isEmpty() ? core::deploymentName(version.project) : options.name;
    const Result<Deployment> before =
        arguments.has("dry-run") ? core::findDeployment(context->store(), name) : asItIsNow(*context, name);
    if (!before && before.error().code != ErrorCode::NotFound)
        return before.error();
    const Job *old = before && before->isRunning() ? &before->current() : nullptr;
    const QString target = arguments.value("on", old ? old->target : QString());
    if (target.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("Say where to deploy it: --on local, or --on and a name from \"sortie host list\"."));
    if (old)
        options = core::continuing(options, *old, target);
    SORTIE_TRY(core::placementFor(*context, target));

    SORTIE_LET(plan, core::planService(version, options, {}));
    plan.warnings += core::serviceWarnings(plan, target);
    printPlan(plan);
    if (arguments.has("dry-run")) {
        SORTIE_LET(text, core::preview(*context, plan, target));
        printBytes(text.toStdString());
        return {};
    }
    if (old)
        printNote(Tr::tr("%1 takes over from %2 on %3 once it is healthy.")
                      .arg(version.name(), core::versionOf(*old), old->target));
    SORTIE_LET(id, askAndLaunch(*context, {std::move(plan), target}, arguments));
    SORTIE_LET(job, context->store().job(id));
    SORTIE_LET(now, arguments.has("detach") ? job : waitUntilHealthy(*context, job));
    return reportOutcome(*context, now, arguments);
}

Result<void> list(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    store::Damage damage;
    SORTIE_LET(stored, context->store().jobs(&damage));
    printWarnings(damage);
    QList<Deployment> deployments = core::deploymentsIn(stored);
    QJsonArray array;
    for (Deployment &deployment : deployments) {
        refreshOrWarn(*context, deployment);
        array.append(describe(deployment));
    }
    if (arguments.json())
        printJson(array);
    else if (deployments.isEmpty())
        printNote(Tr::tr("Nothing is deployed. \"sortie deploy VERSION --on TARGET\" deploys a version."));
    else
        printDeployments(deployments);
    return {};
}

Result<void> show(Context &, const Deployment &deployment, const Arguments &arguments)
{
    if (arguments.json()) {
        printJson(describe(deployment));
        return {};
    }
    printDeployments({deployment});
    QList<QStringList> rows;
    for (const Job &job : deployment.jobs)
        rows.append({job.id, core::versionOf(job), job.target, clockTime(job.createdAt),
                     &job == deployment.serving() ? Tr::tr("serving") : nameOf(job.status.state),
                     localised(job.status.message)});
    printLine({});
    printTable({Tr::tr("JOB"), Tr::tr("VERSION"), Tr::tr("TARGET"), Tr::tr("DEPLOYED"), Tr::tr("STATE"),
                Tr::tr("NOTE")},
               rows);
    return {};
}

Result<void> logs(Context &context, const Deployment &deployment, const Arguments &arguments)
{
    const Job &job = deployment.current();
    using Until = jobs::Following::Until;
    if (!arguments.json()) {
        SORTIE_TRY(
            printOutput(context, job, arguments.has("follow") ? Until::Finished : Until::CaughtUp, false));
        return {};
    }
    QFile log(jobs::journalPath(refreshed(context, job, false).id, protocol::OutputFile));
    printJson(QJsonObject{
        {"name", deployment.name},
        {"job", job.id},
        {"output", log.open(QIODevice::ReadOnly) ? QString::fromUtf8(log.readAll()) : QString()}});
    return {};
}

Result<void> tunnel(Context &context, const Deployment &deployment, const Arguments &arguments)
{
    SORTIE_LET(port, arguments.integer("port", 0, 1, 65535));
    if (!deployment.isRunning())
        return makeError(ErrorCode::Failed,
                         Tr::tr("%1 is not running. Deploy a version first.").arg(deployment.name));
    SORTIE_LET(forward, core::openTunnel(deployment, port));
    const QString url = core::loopbackUrl(forward.localPort());
    arguments.json() ? printJson(QJsonObject{{"name", deployment.name}, {"url", url}}) : printLine(url);
    printNote(Tr::tr("That leads to %1, whichever version is serving, until Ctrl+C.").arg(deployment.name));
    forward.serve(context, {}, [](const Error &error) { printWarning(error.message); });
    return {};
}

Result<void> stop(Context &context, const Deployment &deployment, const Arguments &arguments)
{
    SORTIE_TRY(core::stopDeployment(context, deployment, {}));
    for (const Job &job : deployment.jobs) {
        if (!job.isFinished())
            SORTIE_TRY(jobs::follow(context, job.id, {}));
    }
    SORTIE_LET(stopped, core::findDeployment(context.store(), deployment.name));
    arguments.json() ? printJson(describe(stopped)) : printDeployments({stopped});
    if (const Job &last = deployment.current();
        deployment.isRunning() && last.request.billing.hourlyPrice > 0)
        printNote(
            Tr::tr(
                "Its machine is billed until it is released. \"sortie machine terminate %1\" does that now.")
                .arg(last.target));
    return {};
}

Result<void> remove(Context &context, const Deployment &deployment, const Arguments &arguments)
{
    SORTIE_TRY(confirm(Tr::tr("Delete %1 with its logs?").arg(deployment.name), arguments.yes()));
    SORTIE_TRY(core::removeDeployment(context, deployment, false, {}));
    if (arguments.json())
        printJson(QJsonObject{{"name", deployment.name}, {"deleted", true}});
    return {};
}

Command deploymentCommand(const QString &verb, const Message &summary, DeploymentAction action,
                          const QList<Option> &options = {})
{
    return {"deploy " + verb, "[NAME]", summary, options,
            [action](const Arguments &arguments) -> Result<void> {
                SORTIE_LET(context, openContext(arguments));
                SORTIE_LET(deployment, asItIsNow(*context, arguments.positional.value(0)));
                return action(*context, deployment, arguments);
            }};
}

const Registration registration{
    {"deploy", "[VERSION]", Tr::tr("Run the spec's service with a model version"),
     withConsentOptions(
         {{"on", "TARGET", Tr::tr("Where, as for \"sortie run\". A new version goes where the last one is")},
          {"name", "NAME", Tr::tr("The deployment, if not named after the project")},
          {"spec", "SPEC", Tr::tr("Use this project's files as they are now, not those it was trained with")},
          {"port", "N", Tr::tr("In place of service.port")},
          {"device", "KIND", Tr::tr("auto, cpu or gpu")},
          {"budget", "DOLLARS", Tr::tr("In place of job.budget; 0 for none")},
          {"max-hours", "HOURS", Tr::tr("Stop it after this long")},
          {"detach", {}, Tr::tr("Return without waiting for it to become healthy")},
          {"dry-run", {}, Tr::tr("Print the request and send nothing")}}),
     deploy},
    {"deploy list", {}, Tr::tr("List the deployments"), {}, list},
    deploymentCommand("show", Tr::tr("Show a deployment and the versions it has had"), show),
    deploymentCommand("logs", Tr::tr("Print a deployment's output"), logs,
                      {{"follow", {}, Tr::tr("Go on until its version is stopped")}}),
    deploymentCommand("tunnel", Tr::tr("Give a deployment an address on this computer"), tunnel,
                      {{"port", "N", Tr::tr("The port here")}}),
    deploymentCommand("stop", Tr::tr("Stop a deployment"), stop),
    deploymentCommand("remove", Tr::tr("Delete a deployment that has ended"), remove),
};

} // namespace
} // namespace sortie::cli
