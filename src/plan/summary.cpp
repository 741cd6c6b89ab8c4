#include "plan/summary.h"

#include "plan/transfers.h"
#include "protocol/storage.h"
#include "spec/params.h"
#include "spec/shownscript.h"
#include "support/localised.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::core {

namespace {

class Sections {
public:
    void add(const QString &title, QStringList lines)
    {
        lines.removeAll(QString());
        if (!lines.isEmpty())
            m_sections.append(title + "\n  " + lines.join('\n').replace('\n', "\n  "));
    }
    [[nodiscard]] QString text() const { return m_sections.join("\n\n") + '\n'; }

private:
    QStringList m_sections;
};

void addValues(Sections &sections, const Plan &plan)
{
    const spec::ParamValues params = plan.params();
    QStringList lines;
    for (const spec::Param &param : plan.spec.params)
        lines.append(param.name + " = " + params[param.name]);
    sections.add(Tr::tr("Parameters"), std::exchange(lines, {}));
    for (const spec::Variable &variable : plan.spec.env)
        lines.append(variable.name + " = " + spec::substituteParams(variable.value, params));
    sections.add(Tr::tr("Variables"), lines);
    sections.add(Tr::tr("Secrets"), plan.spec.secrets);
}

void addFiles(Sections &sections, const Plan &plan)
{
    const protocol::JobRequest &request = plan.request;
    sections.add(
        Tr::tr("Project"),
        {!request.gitUrl.empty()
             ? Tr::tr("The machine clones %1").arg(toQt(request.gitUrl + ' ' + request.gitRef).trimmed())
         : plan.workspace ? sizeOf(*plan.workspace).text()
                          : QString()});
    QStringList lines;
    for (std::size_t index = 0; index < request.inputs.size(); ++index) {
        const protocol::InputRequest &input = request.inputs[index];
        lines.append(
            Tr::tr("%1, from %2 (%3)")
                .arg(toQt(input.to), toQt(protocol::shownAddress(input.source)), describeInput(plan, index)));
    }
    sections.add(Tr::tr("Inputs"), std::exchange(lines, {}));
    sections.add(Tr::tr("Credentials, kept on this computer"), credentialsOf(plan));
    for (const std::string &pattern : request.outputs)
        lines.append(toQt(pattern));
    if (lines.isEmpty() && request.service.port == 0)
        lines.append(Tr::tr("All that the job writes"));
    for (const protocol::UploadRequest &upload : request.uploads)
        lines.append(Tr::tr("%1 is also copied to %2").arg(toQt(upload.pattern), toQt(upload.to)));
    sections.add(Tr::tr("Outputs"), lines);
}

} // namespace

QString shownCommands(const spec::JobSpec &spec, const spec::ParamValues &params)
{
    QList<std::pair<QString, QStringList>> steps{{"setup", spec.setup.script},
                                                 {"prepare", spec.prepare.script}};
    if (spec.distributed.roles.isEmpty())
        steps.append({"run", spec.run.script});
    for (const spec::Role &role : spec.distributed.roles)
        steps.append({"run (" + role.name + ')', role.script.isEmpty() ? spec.run.script : role.script});
    steps.append({{"test", spec.test.script}, {"teardown", spec.teardown.script}});
    steps.removeIf([](const auto &step) { return step.second.isEmpty(); });
    QStringList lines;
    for (const auto &[name, script] : std::as_const(steps)) {
        if (steps.size() > 1)
            lines.append("# " + name);
        lines.append(spec::shownScript(script, params));
    }
    return lines.join('\n');
}

QString shownCommands(const Plan &plan)
{
    return shownCommands(plan.spec, plan.params());
}

QString UploadSize::text() const
{
    return Tr::tr("%Ln file(s), %1", nullptr, int(files)).arg(localBytes(bytes));
}

UploadSize sizeOf(const link::Scan &scan)
{
    return {scan.fileCount(), protocol::totalSize(scan.manifest)};
}

UploadSize totalUpload(const Plan &plan)
{
    UploadSize total = plan.workspace ? sizeOf(*plan.workspace) : UploadSize();
    for (const link::Scan &input : plan.inputs) {
        const UploadSize size = sizeOf(input);
        total.files += size.files;
        total.bytes += size.bytes;
    }
    return total;
}

QString describeInput(const Plan &plan, std::size_t index)
{
    const protocol::InputRequest &input = plan.request.inputs.at(index);
    if (isAtHand(input, plan.request))
        return sizeOf(plan.inputs.at(index)).text();
    if (protocol::isRemoteSource(input.source))
        return Tr::tr("downloaded there");
    if (input.source.starts_with(jobPrefix))
        return Tr::tr("from an earlier job");
    return input.store.empty() ? Tr::tr("on the machine") : Tr::tr("made by prepare");
}

QStringList credentialsOf(const Plan &plan)
{
    QStringList paths;
    const auto add = [&](const link::Scan &scan, const std::string &prefix) {
        for (const std::string &path : scan.credentials)
            paths.append(toQt(prefix + path));
    };
    if (plan.workspace)
        add(*plan.workspace, {});
    for (std::size_t index = 0; index < plan.inputs.size(); ++index)
        add(plan.inputs[index], plan.request.inputs.at(index).to + "/");
    paths.removeDuplicates();
    return paths;
}

QStringList findCredentials(const Plan &plan, const std::stop_token &stop)
{
    if (plan.workspace || plan.specPath.isEmpty())
        return credentialsOf(plan);
    // A job can be repeated after its folder is gone.
    QStringList paths =
        credentialsOf({.workspace = scanProject(plan.folder(), stop).valueOr({})}) + credentialsOf(plan);
    paths.removeDuplicates();
    return paths;
}

QString describeCredentials(const QStringList &paths)
{
    if (paths.isEmpty())
        return {};
    return Tr::tr("These credential files stay on this computer: %1. To send one, add \"!\" and its path to "
                  ".sortieignore.")
        .arg(firstOf(paths, 50));
}

QString describePlan(const Plan &plan, const QString &target)
{
    const protocol::JobRequest &request = plan.request;
    Sections sections;
    sections.add(Tr::tr("Run on"), {target == jobs::localTarget ? Tr::tr("This computer") : target});
    sections.add(Tr::tr("Command"), {shownCommands(plan)});
    addValues(sections, plan);
    const QString file = toQt(request.environment.file);
    sections.add(Tr::tr("Environment"),
                 {request.image.empty() ? QString() : Tr::tr("The image %1").arg(toQt(request.image)),
                  file.isEmpty() ? QString() : Tr::tr("The packages in %1").arg(file)});
    addFiles(sections, plan);
    const double budget = plan.spec.job.budget;
    sections.add(Tr::tr("Limits"), {request.maxHours > 0 ? localDuration(request.maxHours * 3600) : QString(),
                                    budget > 0 ? '$' + localNumber(budget, 2) : QString()});
    return sections.text();
}

QString firstOf(const QStringList &names, qsizetype most)
{
    static const QRegularExpression control(R"(\p{Cc})");
    const QString first = names.mid(0, most).join(", ").replace(control, "?");
    return names.size() > most ? first + ", " + Tr::tr("and %1 more").arg(names.size() - most) : first;
}

} // namespace sortie::core
