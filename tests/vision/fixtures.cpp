#include "fixtures.h"

#include "base/hash.h"
#include "testsupport.h"

#include <QDir>
#include <QLockFile>

namespace sortie::test {
namespace {

QString scriptPath(const QString &name)
{
    return sourcePath("tests/vision/fixtures/" + name + ".py");
}

QString versionOf(const QString &name)
{
    Hasher hasher;
    for (const QString &script : {"make_" + name, QString("cases"), QString("yolo_reference")})
        hasher.add(contentsOf(scriptPath(script)).toStdString());
    const QDir packages(depsPath("trainers/conda-meta"));
    hasher.add(packages.entryList({"pytorch-*", "ultralytics-*", "detectron2-*"}).join(' ').toStdString());
    return QString::fromStdString(hasher.digest().hex()).left(12);
}

} // namespace

Result<QString> fixtureFolder(const QString &name)
{
    const QString python = depsPath("trainers/bin/python");
    if (!QFile::exists(python))
        return Error{ErrorCode::Unsupported, "The trainers' Python is not installed."};
    const QDir cache(depsPath("fixtures"));
    const QString folder = cache.filePath("vision-" + name + "-" + versionOf(name));
    cache.mkpath(".");
    QLockFile lock(cache.filePath("vision-" + name + ".lock"));
    lock.setStaleLockTime(0);
    lock.lock();
    if (QFile::exists(folder + "/cases.json"))
        return folder;

    // Those of older scripts would pile up by the gigabyte.
    for (const QString &stale : cache.entryList({"vision-" + name + "-*"}, QDir::Dirs))
        QDir(cache.filePath(stale)).removeRecursively();
    cache.mkpath(folder + "/Ultralytics");
    const Outcome outcome = runProgram(sourcePath("tests/support/offline.sh"),
                                       {python, "-B", scriptPath("make_" + name), folder}, folder, 1500);
    if (outcome.status != 0)
        return Error{outcome.status == 77 ? ErrorCode::Unsupported : ErrorCode::Failed,
                     outcome.err.right(800).toStdString()};
    return folder;
}

} // namespace sortie::test
