#include "jobs/registration.h"

#include "jobs/follow.h"
#include "platform/files.h"
#include "platform/hardlink.h"
#include "protocol/manifest.h"
#include "store/localfiles.h"
#include "support/json.h"
#include "support/text.h"
#include "versions/files.h"
#include "versions/mainweights.h"
#include "versions/registry.h"
#include "versions/scores.h"

#include <QJsonArray>

#include <filesystem>

namespace sortie::jobs {

using versions::Version;

namespace {

bool hasTest(const store::Job &job)
{
    return std::ranges::count(job.request.steps, "test", &protocol::StepRequest::name) > 0;
}

bool hasService(const store::Job &job)
{
    const QJsonObject spec = readJsonObject(specCopyPath(job.id));
    return !spec["service"]["script"].toArray().isEmpty();
}

/// When each was written. By the list that was fetched with them, since the user may have put other files
/// there.
Result<QMap<QString, qint64>> outputsOf(const store::Job &job)
{
    QMap<QString, qint64> outputs;
    if (!pathExists(outputListPath(job.id)))
        return outputs;
    SORTIE_LET(list, readFile(outputListPath(job.id)));
    SORTIE_LET(entries, protocol::decodeManifest(list));
    for (const protocol::Entry &entry : entries) {
        if (entry.kind == protocol::Entry::Kind::File && toQt(entry.path).toStdString() == entry.path)
            outputs.insert(toQt(entry.path), entry.modified);
    }
    return outputs;
}

Result<void> fill(Version &version, const store::Job &job, const QStringList &paths,
                  const std::stop_token &stop)
{
    for (const QString &path : paths)
        SORTIE_TRY(linkOrCopy((outputsFolder(job.id) + '/' + path).toStdString(),
                              (version.filesFolder() + '/' + path).toStdString()));
    SORTIE_LET(files, versions::describeFiles(version.filesFolder(), paths, stop));
    version.files = files;
    const std::string folder = version.folder().toStdString();
    for (const std::string &fact : {specCopyPath(job.id), originPath(job.id)}) {
        if (pathExists(fact))
            SORTIE_TRY(linkOrCopy(fact, folder + "/" + std::string(fileNameOf(fact))));
    }
    if (const std::string code = codeCopyFolder(job.id).toStdString(); pathExists(code + "/launch.json")) {
        using enum std::filesystem::copy_options;
        std::error_code problem;
        std::filesystem::copy(code, version.codeFolder().toStdString(), recursive | copy_symlinks, problem);
        if (problem)
            return makeError(
                ErrorCode::Failed,
                Tr::tr("Cannot keep the code of job %1: %2.").arg(job.id, toQt(problem.message())));
    }
    version.commit = toQt(job.request.gitUrl.empty() ? job.request.gitCommit : version.origin().commit);
    return {};
}

Version draftOf(Context &context, const store::Job &job, const QString &weights)
{
    Version version{.id = job.id,
                    .project = job.name(),
                    .createdAt = job.status.endedAt,
                    .weights = weights,
                    .specPath = job.specPath,
                    .target = context.target(job.targetId())->plainName(),
                    .cost = job.cost(),
                    .seconds = job.seconds(),
                    .tested = hasTest(job)};
    for (const auto &[name, value] : job.request.params)
        version.params.insert(toQt(name), toQt(value));
    for (int node = 0; node < job.request.node.count; ++node)
        std::ranges::transform(job.status.gpus, std::back_inserter(version.gpus), toQt);
    return version;
}

} // namespace

store::Read<bool> awaitsVersion(const store::Store &store, const store::Job &job)
{
    if (!mayMakeVersion(job))
        return false;
    SORTIE_LET(version, versions::Versions(store).find(job.id));
    return !version;
}

Result<void> registerVersion(Context &context, const store::Job &job, const std::stop_token &stop)
{
    SORTIE_LET(isDue, awaitsVersion(context.store(), job));
    if (!isDue)
        return {};
    SORTIE_LET(outputs, outputsOf(job));
    const QStringList paths = outputs.keys();
    // Outputs that the spec names for a test or a service hold a model, whatever it is called.
    const bool anyWillDo = !job.request.outputs.empty() && (hasTest(job) || hasService(job));
    if (!anyWillDo && std::ranges::none_of(paths, versions::looksLikeModel))
        return {};
    // For the curves and the packages. If the machine has gone since, the version does without.
    logIfFailed(catchUp(context, job.id, stop));
    versions::RunLogs run(paths, outputsFolder(job.id), journalPath(job.id, protocol::MetricsFile));
    const QString weights = versions::mainWeights(run, anyWillDo);
    if (weights.isEmpty())
        return {};
    const auto fillAndScore = [&](Version &version) -> Result<void> {
        SORTIE_TRY(fill(version, job, paths, stop));
        versions::takeScores(version, run, double(outputs.value(weights)));
        return {};
    };
    return versions::insert(context.store(), draftOf(context, job, weights), fillAndScore, stop);
}

store::Read<QString> removalQuestion(const store::Store &store, const store::Job &job)
{
    SORTIE_LET(version, versions::withId(store, job.id));
    return QString(
        version
            ? Tr::tr(
                  "Delete job %1 with its log, curves and files, here and on %2? Version %3 keeps its weights and other outputs.")
                  .arg(job.id, job.target, version->name())
            : Tr::tr("Delete job %1 with its log, curves and weights, here and on %2?")
                  .arg(job.id, job.target));
}

} // namespace sortie::jobs
