#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "jobs/pendingversions.h"
#include "spec/load.h"
#include "support/localised.h"
#include "support/text.h"
#include "versions/comparison.h"
#include "versions/files.h"
#include "versions/registry.h"

#include <QDir>
#include <QJsonArray>

namespace sortie::cli {
namespace {

using store::Store;
using versions::Version;
using VersionAction = Result<void> (*)(const Store &, const Version &, const Arguments &);

/// A version that is not there yet may be that of a job which ended unwatched.
Result<Version> findVersion(jobs::Context &context, const QString &reference)
{
    if (!reference.contains(':') || reference.endsWith(":latest") ||
        !versions::find(context.store(), reference))
        printWarnings(jobs::catchUpVersions(context, jobs::Asking::Allowed, {}));
    return versions::find(context.store(), reference);
}

Command versionCommand(const QString &verb, const QString &more, const Message &summary, VersionAction action,
                       const QList<Option> &options = {})
{
    return {"model " + verb, "VERSION" + more, summary, options,
            [action](const Arguments &arguments) -> Result<void> {
                SORTIE_LET(context, openContext(arguments));
                SORTIE_LET(version, findVersion(*context, arguments.positional.first()));
                return action(context->store(), version, arguments);
            }};
}

QJsonObject withFolder(QJsonObject json, const Version &version)
{
    json.insert("folder", version.filesFolder());
    return json;
}

void printVersions(const QList<Version> &listed)
{
    QList<QStringList> rows;
    for (const Version &version : listed) {
        const QString metric = versions::headlineMetric({version});
        rows.append(
            {version.name(), version.tags.join(','), clockTime(version.createdAt),
             metric.isEmpty() ? metric : metric + ' ' + versions::formatMetric(version.metrics.value(metric)),
             localBytes(version.size()), version.jobId()});
    }
    printTable(
        {Tr::tr("VERSION"), Tr::tr("TAGS"), Tr::tr("MADE"), Tr::tr("RESULT"), Tr::tr("SIZE"), Tr::tr("JOB")},
        rows);
}

void printSideBySide(const QList<Version> &shown)
{
    QStringList header{QString()};
    for (const Version &version : shown)
        header.append(version.name());
    QList<QStringList> rows;
    for (const versions::Section &section : versions::compare(shown)) {
        rows.append(QStringList{section.title} + QStringList(shown.size(), QString()));
        for (versions::Row row : section.rows) {
            if (row.best >= 0)
                row.values[row.best] += ' ' + Tr::tr("(best)");
            rows.append(QStringList{"  " + row.name} + row.values);
        }
    }
    printTable(header, rows);
}

Result<void> list(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    printWarnings(jobs::catchUpVersions(*context, jobs::Asking::Allowed, {}));
    store::Damage damage;
    SORTIE_LET(listed, versions::all(context->store(), &damage));
    printWarnings(damage);
    if (const QString project = arguments.positional.value(0); !project.isEmpty())
        listed.removeIf([&](const Version &version) { return version.project != project; });
    QJsonArray array;
    for (const Version &version : std::as_const(listed))
        array.append(withFolder(version.toJson(), version));
    if (arguments.json())
        printJson(array);
    else if (listed.isEmpty())
        printNote(Tr::tr(
            "There are no versions yet. A job that succeeds with weights among its outputs makes one."));
    else
        printVersions(listed);
    return {};
}

Result<void> show(const Store &, const Version &version, const Arguments &arguments)
{
    if (arguments.json()) {
        printJson(withFolder(version.toFullJson(), version));
        return {};
    }
    printSideBySide({version});
    printNote(Tr::tr("The weights are in %1").arg(version.filesFolder() + '/' + version.weights));
    return {};
}

Result<void> compare(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    QList<Version> shown;
    QJsonArray array;
    for (const QString &reference : arguments.positional) {
        SORTIE_LET(version, findVersion(*context, reference));
        shown.append(version);
        array.append(withFolder(version.toFullJson(), version));
    }
    arguments.json() ? printJson(array) : printSideBySide(shown);
    return {};
}

Result<void> report(const Store &store, const QString &id, const Arguments &arguments)
{
    SORTIE_LET(version, versions::find(store, id));
    arguments.json() ? printJson(withFolder(version.toJson(), version)) : printVersions({version});
    return {};
}

Result<void> tag(const Store &store, const Version &version, const Arguments &arguments)
{
    const QStringList given = arguments.positional.mid(1);
    QStringList tags = version.tags + given;
    if (arguments.has("remove"))
        tags.removeIf([&](const QString &one) { return given.contains(one); });
    SORTIE_TRY(versions::setTags(store, version, tags));
    return report(store, version.id, arguments);
}

Result<void> exportVersion(const Store &, const Version &version, const Arguments &arguments)
{
    const QString folder = QDir(arguments.value("to", versions::exportName(version))).absolutePath();
    SORTIE_TRY(versions::exportTo(version, folder, {}));
    arguments.json() ? printJson(QJsonObject{{"name", version.name()}, {"folder", folder}})
                     : printLine(folder);
    return {};
}

Result<void> remove(const Store &store, const Version &version, const Arguments &arguments)
{
    SORTIE_TRY(confirm(Tr::tr("Delete %1 with its files?").arg(version.name()), arguments.yes()));
    SORTIE_TRY(versions::remove(store, version));
    if (arguments.json())
        printJson(QJsonObject{{"name", version.name()}, {"deleted", true}});
    return {};
}

Result<void> add(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    for (const QString &one : arguments.values("tag"))
        SORTIE_TRY(versions::checkTag(one));
    const QString path = arguments.positional.first();
    const spec::LoadedSpec here = spec::loadFile({}).valueOr({});
    const QString project =
        arguments.value("project", here.path.isEmpty() ? QFileInfo(QDir::cleanPath(path)).completeBaseName()
                                                       : here.spec.project.name);
    SORTIE_LET(version, versions::add(context->store(), path, project,
                                      project == here.spec.project.name ? here.path : QString(), {}));
    SORTIE_TRY(versions::setTags(context->store(), version, arguments.values("tag")));
    return report(context->store(), version.id, arguments);
}

const Registration registration{
    {"model list", "[PROJECT]", Tr::tr("List the model versions, by project"), {}, list},
    versionCommand("show", {}, Tr::tr("Show all that is known of a version"), show),
    {"model compare", "VERSION VERSION...", Tr::tr("Show versions side by side"), {}, compare},
    versionCommand("tag", " TAG...", Tr::tr("Give a version a name, such as production"), tag,
                   {{"remove", {}, Tr::tr("Take these tags away")}}),
    versionCommand("export", {}, Tr::tr("Copy a version's files and facts to a folder"), exportVersion,
                   {{"to", "DIR", Tr::tr("A new or empty folder")}}),
    versionCommand("delete", {}, Tr::tr("Delete a version"), remove),
    {"model add",
     "WEIGHTS",
     Tr::tr("Make a version of a weights file or a model's folder"),
     {{"project", "NAME", Tr::tr("Its project, if not the one in this folder")},
      {"tag", "TAG", Tr::tr("Tag it; may be repeated")}},
     add},
};

} // namespace
} // namespace sortie::cli
