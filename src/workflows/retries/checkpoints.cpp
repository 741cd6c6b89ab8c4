#include "workflows/retries/checkpoints.h"

#include "jobs/buckets.h"
#include "link/sync/download.h"
#include "platform/files.h"
#include "platform/hardlink.h"
#include "protocol/guard.h"
#include "protocol/resumepoints.h"
#include "protocol/wholeness.h"
#include "store/localfiles.h"
#include "support/text.h"

#include <QDateTime>
#include <QDir>

namespace sortie::core {

using namespace protocol;

namespace {

const std::string copiesFolder = ".checkpoints/";
const std::string resumeFolder = ".sortie-resume";

Result<QString> setAside(const store::Job &job, const ResumePoint &point)
{
    const std::string copy = jobs::jobFolder(job.id).toStdString() + "/" + copiesFolder + "bucket-" +
                             std::to_string(point.changedAt) + "/";
    for (const WrittenFile &file : point.files)
        SORTIE_TRY(linkOrCopy(jobs::outputsFolder(job.id).toStdString() + "/" + file.path,
                              copy + point.placeOf(file.path)));
    return toQt(copy + point.placeOf(point.entry));
}

} // namespace

Result<QString> fetchCheckpoint(jobs::Context &context, const store::Job &job, const QString &kept,
                                const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(job.targetId(), jobs::Asking::Never, stop));
    SORTIE_LET(answer, agent->call(SaveCheckpoint{job.request.id}, stop));
    const std::string &entry = answer.reply.path;
    const std::string folder = jobs::jobFolder(job.id).toStdString();
    QString path = toQt(folder + "/" + entry);
    if (!entry.starts_with(copiesFolder) || !isSafeRelativePath(entry) || path == kept)
        return QString();
    SORTIE_LET(files, decodeManifest(answer.body));
    std::erase_if(files, [&](const Entry &file) {
        return file.kind != Entry::Kind::File || !file.path.starts_with(parentOf(entry) + "/");
    });
    if (const Result<void> fetched = link::download(*agent, {job.request.id, true, files, folder}, {stop});
        !fetched) {
        removeTree(folderOfCheckpoint(path).toStdString()); // The machine will have a newer one next time.
        return fetched.error();
    }
    return path;
}

QString newerCheckpointInBucket(const store::Job &job, const QString &kept, const std::stop_token &stop)
{
    if (job.request.uploads.empty())
        return {};
    const std::string folder = jobs::outputsFolder(job.id).toStdString();
    std::vector<WrittenFile> files;
    for (const Entry &entry : jobs::fetchUploads(job, {stop}).valueOr({}))
        files.push_back({entry.path, entry.modified * 1'000'000'000});
    const int leastRank = kept.isEmpty() ? 0 : rankOfCheckpoint(kept.toStdString());
    const qint64 keptAt =
        kept.isEmpty() ? 0 : QFileInfo(QFileInfo(kept).path()).lastModified().toSecsSinceEpoch();
    const auto isWhole = [&](const WrittenFile &file) { return isWholePart(folder + "/" + file.path); };
    // The machine is gone, so no file is still being written.
    for (const ResumePoint &point : findResumePoints(folder, files, 0)) {
        if (point.rank >= leastRank && point.changedAt / 1'000'000'000 > keptAt &&
            std::ranges::all_of(point.files, isWhole))
            return setAside(job, point).valueOr({});
    }
    return {};
}

QString folderOfCheckpoint(const QString &checkpoint)
{
    return checkpoint.section('/', -3, -3) + '/' == toQt(copiesFolder) ? checkpoint.section('/', 0, -2)
                                                                       : QString();
}

Result<void> addCheckpoint(Plan &plan, const QString &checkpoint, const std::string &store,
                           const std::stop_token &stop)
{
    const QString folder = folderOfCheckpoint(checkpoint);
    const bool isLoneFile =
        QFileInfo(checkpoint).isFile() && (folder.isEmpty() || listFolder(folder.toStdString()).size() == 1);
    if (!isLoneFile && listFolder(folder.toStdString()).empty())
        return {};
    const QString source = isLoneFile ? checkpoint : folder;
    SORTIE_LET(scan, link::scanInput(source, stop));
    const std::string name = checkpoint.section('/', -1).toStdString();
    plan.request.attempt.checkpoint = resumeFolder + "/" + name;
    plan.request.inputs.push_back({.source = source.toStdString(),
                                   .to = isLoneFile ? plan.request.attempt.checkpoint : resumeFolder,
                                   .store = store,
                                   .file = isLoneFile ? name : std::string()});
    plan.inputs.push_back(std::move(scan));
    return {};
}

} // namespace sortie::core
