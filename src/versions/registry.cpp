#include "versions/registry.h"

#include "platform/files.h"
#include "support/locks.h"
#include "support/text.h"
#include "versions/files.h"
#include "versions/mainweights.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QUuid>

namespace sortie::versions {

namespace {

Result<Fd> waitForLock(const QString &name, const std::stop_token &stop)
{
    return awaitLock((versionsFolder() + "/.locks/" + name).toStdString(), stop);
}

/// For each project, the number that was given last and the version that got it. It spares reading all
/// versions.
struct Counter {
    QString project;
    int number = 0;
    QString version;

    static constexpr auto recordKind = "version-counter";
    [[nodiscard]] QJsonObject toJson() const
    {
        return {{"id", project}, {"number", number}, {"version", version}};
    }
    static Counter fromJson(const QJsonObject &json)
    {
        return {json["id"].toString(), json["number"].toInt(), json["version"].toString()};
    }
};

Result<int> nextNumber(const store::Store &store, const QString &project)
{
    SORTIE_LET(counter, store::Table<Counter>(store).find(project));
    // A process that was killed before it stored its version has left the number free.
    if (counter) {
        SORTIE_LET(last, Versions(store).find(counter->version));
        if (last && last->number == counter->number)
            return counter->number + 1;
    }
    SORTIE_LET(records, Versions(store).all());
    int number = 1;
    for (const Version &record : std::as_const(records)) {
        if (record.project == project)
            number = std::max(number, record.number + 1);
    }
    return number;
}

Result<void> saveNumbered(const store::Store &store, Version &version, const std::stop_token &stop)
{
    const Result<Fd> lock = waitForLock("records", stop);
    SORTIE_TRY(lock);
    SORTIE_LET(number, nextNumber(store, version.project));
    version.number = number;
    SORTIE_TRY(store::Table<Counter>(store).put(version.project, {version.project, number, version.id}));
    return Versions(store).put(version.id, version);
}

bool isMeant(const Version &version, const QString &reference)
{
    if (reference == version.project || reference == version.id)
        return true;
    const QString label = reference.section(':', -1);
    const QString number = QString::number(version.number);
    return reference.section(':', 0, -2) == version.project &&
           (label == number || label == 'v' + number || label == "latest" || version.tags.contains(label));
}

QStringList filesBelow(const QDir &folder)
{
    QStringList paths;
    for (QDirIterator walk(folder.path(), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
        paths.append(folder.relativeFilePath(walk.next()));
    paths.sort();
    return paths;
}

} // namespace

store::Read<QList<Version>> all(const store::Store &store, store::Damage *damage)
{
    SORTIE_LET(records, Versions(store).all(damage));
    return listed(std::move(records));
}

QList<Version> listed(QList<Version> records)
{
    records.removeIf(std::mem_fn(&Version::isDeleted));
    std::ranges::sort(records, [](const Version &one, const Version &other) {
        return std::tie(one.project, other.number) < std::tie(other.project, one.number);
    });
    return records;
}

store::Read<Version> find(const store::Store &store, const QString &reference)
{
    store::Damage damage;
    SORTIE_LET(versions, all(store, &damage));
    const auto meant =
        std::ranges::find_if(versions, [&](const Version &one) { return isMeant(one, reference); });
    // A damaged one may be the one that is asked for, or newer than the newest that can be read.
    if (!damage.isEmpty() &&
        (meant == versions.end() || reference == meant->project || reference.endsWith(":latest")))
        return damage.first();
    if (meant != versions.end())
        return *meant;
    return makeError(
        ErrorCode::NotFound,
        Tr::tr("There is no version \"%1\". \"sortie model list\" shows them, with names such as shapes:3.")
            .arg(reference));
}

store::Read<std::optional<Version>> withId(const store::Store &store, const QString &id)
{
    SORTIE_LET(version, Versions(store).find(id));
    return version && !version->isDeleted ? version : std::nullopt;
}

Result<void> insert(const store::Store &store, Version version, const Filler &fill,
                    const std::stop_token &stop)
{
    const Result<Fd> lock = waitForLock("version-" + version.id, stop);
    SORTIE_TRY(lock);
    SORTIE_LET(before, Versions(store).find(version.id));
    if (before)
        return {};
    const std::string folder = version.folder().toStdString();
    removeTree(folder);
    SORTIE_TRY(makeFolders(folder));
    Result<void> made = fill(version);
    made = made ? saveNumbered(store, version, stop) : made;
    if (!made)
        removeTree(folder);
    return made;
}

Result<Version> add(const store::Store &store, const QString &path, const QString &project,
                    const QString &specPath, const std::stop_token &stop)
{
    const QFileInfo source(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (!source.isFile() && !source.isDir())
        return makeError(ErrorCode::NotFound, Tr::tr("There is no file or folder %1.").arg(path));
    if (project.trimmed().isEmpty())
        return makeError(ErrorCode::BadInput, Tr::tr("Name the project that the weights belong to."));
    QStringList paths = source.isDir() ? filesBelow(source.filePath()) : QStringList{source.fileName()};
    RunLogs run(paths, source.isDir() ? source.filePath() : QString());
    const QString prefix = source.isDir() ? source.fileName() + '/' : QString();
    const QString weights = mainWeights(run, source.isFile());
    for (QString &below : paths)
        below.prepend(prefix);
    const Version draft{.id = "added-" + QUuid::createUuid().toString(QUuid::Id128).left(12),
                        .project = project.trimmed(),
                        .createdAt = unixTime(),
                        .weights = prefix + weights,
                        .addedFrom = source.filePath(),
                        .specPath = specPath};
    if (weights.isEmpty() || QFileInfo(source.dir(), draft.weights).size() == 0)
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("%1 holds no weights. Give a file such as best.pt, or a model's folder.").arg(path));
    const auto copy = [&](Version &version) -> Result<void> {
        for (const QString &file : std::as_const(paths))
            SORTIE_TRY(copyFile(source.dir().filePath(file).toStdString(),
                                (version.filesFolder() + '/' + file).toStdString()));
        SORTIE_LET(files, describeFiles(version.filesFolder(), paths, stop));
        version.files = files;
        return {};
    };
    SORTIE_TRY(insert(store, draft, copy, stop));
    return find(store, draft.id);
}

Result<void> checkTag(const QString &tag)
{
    static const QRegularExpression allowed(R"(\A(?!latest\z|v\d+\z)[A-Za-z][\w.-]{0,39}\z)");
    if (tag.contains(allowed))
        return {};
    return makeError(
        ErrorCode::BadInput,
        Tr::tr(
            "\"%1\" cannot be a tag. Start with a letter, and use up to 40 letters, digits, dots and dashes. \"latest\" and \"v1\" have meanings already.")
            .arg(tag));
}

Result<void> setTags(const store::Store &store, const Version &version, QStringList tags)
{
    tags.removeDuplicates();
    for (const QString &tag : std::as_const(tags))
        SORTIE_TRY(checkTag(tag));
    const Result<Fd> lock = waitForLock("records", {});
    SORTIE_TRY(lock);
    SORTIE_LET(versions, all(store));
    // A tag that moves is given before it is taken, so that a crash in between cannot lose it.
    std::ranges::stable_partition(versions, [&](const Version &other) { return other.id == version.id; });
    for (const Version &other : std::as_const(versions)) {
        QStringList kept = other.tags;
        kept.removeIf(
            [&](const QString &tag) { return other.project == version.project && tags.contains(tag); });
        kept = other.id == version.id ? tags : kept;
        if (kept != other.tags)
            SORTIE_TRY(Versions(store).update(other.id, [&](Version &stored) { stored.tags = kept; }));
    }
    return {};
}

Result<void> remove(const store::Store &store, const Version &version)
{
    SORTIE_TRY(Versions(store).update(version.id, [](Version &stored) { stored.isDeleted = true; }));
    removeTree(version.folder().toStdString());
    return {};
}

} // namespace sortie::versions
