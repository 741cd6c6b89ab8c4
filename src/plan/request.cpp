#include "plan/request.h"

#include "accounts/accessprobe.h"
#include "accounts/logins.h"
#include "accounts/notifications.h"
#include "base/bytes.h"
#include "plan/gpus.h"
#include "plan/transfers.h"
#include "protocol/containers.h"
#include "protocol/imagefile.h"
#include "spec/script.h"
#include "support/text.h"

#include <QDir>

namespace sortie::core {

using namespace protocol;

namespace {

Result<void> checkImage(const QString &image)
{
    if (image.isEmpty() || isImageFile(image.toStdString()))
        return {};
    if (image.endsWith(".sif"))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("Give the full path that %1 has on the machine, starting with / or ~/.").arg(image));
    SORTIE_TRY(ImageName::parse(image));
    return {};
}

Result<void> checkSupport(const spec::JobSpec &spec)
{
    SORTIE_TRY(checkImage(spec.environment.image));
    SORTIE_TRY(checkRepositoryUrl(spec.project.url));
    if (spec.distributed.rendezvous.startsWith("etcd") && spec.distributed.endpoint.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("An etcd rendezvous needs a server. Set distributed.endpoint to its HOST:PORT, "
                   "or use c10d, which needs none."));
    return {};
}

Result<EnvironmentRequest> makeEnvironment(const spec::JobSpec &spec, const QString &folder)
{
    const bool isConda = !spec.environment.conda.isEmpty();
    const QString file = isConda ? spec.environment.conda : spec.environment.pip;
    if (file.isEmpty())
        return EnvironmentRequest{};
    const QString kind = isConda ? "conda" : "pip";
    SORTIE_LET(path, pathInWorkspace("environment." + kind, file));
    if (spec.project.type == spec::Project::Type::Local && !QFileInfo(QDir(folder), file).isFile())
        return makeError(
            ErrorCode::NotFound,
            Tr::tr("environment.%1 names %2, which is not in the project. Add the file, or correct its name.")
                .arg(kind, file));
    return EnvironmentRequest{kind.toStdString(), path};
}

std::vector<StepRequest> makeSteps(const spec::JobSpec &spec, const spec::ParamValues &params)
{
    std::vector<StepRequest> steps;
    const auto add = [&](const char *name, const QStringList &script, const QString &creates = {}) {
        if (script.isEmpty())
            return;
        StepRequest &step = steps.emplace_back(name);
        for (const QString &line : spec::renderScript(script))
            step.lines.push_back(line.toStdString());
        if (creates.isEmpty())
            return;
        step.creates = QDir::cleanPath(spec::substituteParams(creates, params)).toStdString();
        // What else it depends on shows while it runs. A library may read any variable, but one that follows
        // a parameter is there for a script, which must name it.
        std::string recipe = spec::substituteParams(creates, params).toStdString();
        for (const std::string &line : step.lines)
            appendText(recipe, line);
        for (const spec::Variable &variable : spec.env) {
            if (spec::findMentions(variable.value).isEmpty())
                appendText(recipe, (variable.name + '=' + variable.value).toStdString());
        }
        step.cacheKey = digestOf(recipe).hex().substr(0, 12);
    };
    add("setup", spec.setup.script);
    add("prepare", spec.prepare.script, spec.prepare.creates);
    add("run", spec.run.script);
    add("test", spec.test.script);
    add("teardown", spec.teardown.script);
    return steps;
}

NotificationRequest makeNotifications(const spec::Notification &wanted)
{
    const NotificationSettings defaults = NotificationSettings::load();
    return {(wanted.emailRecipient.isEmpty() ? defaults.recipient : wanted.emailRecipient).toStdString(),
            wanted.emailOnSuccess, wanted.emailOnFailure,
            (wanted.webhook.isEmpty() ? defaults.webhook : wanted.webhook).toStdString()};
}

void addVariables(JobRequest &request, const spec::JobSpec &spec, const spec::ParamValues &params)
{
    for (const spec::Variable &variable : spec.env)
        request.variables[variable.name.toStdString()] =
            spec::substituteParams(variable.value, params).toStdString();
    for (auto param = params.cbegin(); param != params.cend(); ++param) {
        request.params[param.key().toStdString()] = param.value().toStdString();
        request.variables[spec::paramVariable(param.key()).toStdString()] = param.value().toStdString();
    }
    if (!spec.environment.image.isEmpty())
        request.variables[imageVariable] = spec.environment.image.toStdString();
    for (const QString &name : spec.secrets)
        request.secretNames.push_back(name.toStdString());
}

} // namespace

Result<JobRequest> makeRequest(const spec::JobSpec &spec, const QString &folder,
                               const spec::ParamValues &params)
{
    SORTIE_TRY(checkSupport(spec));
    SORTIE_LET(environment, makeEnvironment(spec, folder));
    JobRequest request{.name = spec.project.name.toStdString(),
                       .store = storeName("projects/", QFileInfo(folder).canonicalFilePath()),
                       .environment = environment,
                       .steps = makeSteps(spec, params),
                       .maxHours = spec.job.maxHours,
                       .notices = makeNotifications(spec.job.notification),
                       .image = spec.environment.image.toStdString()};
    if (spec.project.type == spec::Project::Type::Git) {
        request.gitUrl = spec.project.url.toStdString();
        request.gitRef = spec.project.ref.toStdString();
    }
    askForGpus(request, spec.resources.accelerators);
    addVariables(request, spec, params);
    SORTIE_TRY(addTransfers(request, spec, folder, params));
    return request;
}

} // namespace sortie::core
