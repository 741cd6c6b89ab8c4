#include "versions/files.h"

#include "platform/files.h"
#include "support/text.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

#include <nettle/sha2.h>

namespace sortie::versions {

namespace {

Result<File> describeFile(const QString &folder, const QString &path, const std::stop_token &stop)
{
    QFile file(folder + '/' + path);
    sha256_ctx hash{}; // Qt's does not use the processor's instructions, and takes longer than the download.
    sha256_init(&hash);
    for (bool isOpen = file.open(QIODevice::ReadOnly);
         isOpen && !file.atEnd() && file.error() == QFile::NoError;) {
        if (stop.stop_requested())
            return cancelledError();
        const QByteArray bytes = file.read(mebibyte);
        sha256_update(&hash, bytes.size(), reinterpret_cast<const std::uint8_t *>(bytes.constData()));
    }
    if (file.error() != QFile::NoError)
        return makeError(ErrorCode::NotFound,
                         Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
    QByteArray digest(SHA256_DIGEST_SIZE, 0);
    sha256_digest(&hash, digest.size(), reinterpret_cast<std::uint8_t *>(digest.data()));
    return File{path, std::uint64_t(file.size()), QString::fromLatin1(digest.toHex())};
}

} // namespace

Result<QList<File>> describeFiles(const QString &folder, const QStringList &paths,
                                  const std::stop_token &stop)
{
    QList<File> files;
    for (const QString &path : paths) {
        SORTIE_LET(file, describeFile(folder, path, stop));
        files.append(file);
    }
    return files;
}

Result<void> verify(const Version &version, const std::stop_token &stop)
{
    for (const File &file : version.files) {
        SORTIE_LET(now, describeFile(version.filesFolder(), file.path, stop));
        if (now.sha256 != file.sha256)
            return makeError(
                ErrorCode::Failed,
                Tr::tr(
                    "The file %1 of %2 has changed since it was registered. Put the original back in %3, or add the changed one as a new version.")
                    .arg(file.path, version.name(), version.filesFolder()));
    }
    return {};
}

Result<void> exportTo(const Version &version, const QString &folder, const std::stop_token &stop)
{
    if (const QFileInfo place(folder);
        place.exists() &&
        (!place.isDir() || !QDir(folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("%1 exists already. Export to a new or empty folder.").arg(folder));
    SORTIE_TRY(verify(version, stop));
    for (const File &file : version.files)
        SORTIE_TRY(copyFile((version.filesFolder() + '/' + file.path).toStdString(),
                            (folder + '/' + file.path).toStdString()));
    return replaceFile(folder.toStdString() + "/sortie-version.json",
                       QJsonDocument(version.toFullJson()).toJson().toStdString());
}

QString exportName(const Version &version)
{
    static const QRegularExpression unsafe(R"([^\w-]+)", QRegularExpression::UseUnicodePropertiesOption);
    return QString(version.project).replace(unsafe, "-") + "-v" + QString::number(version.number);
}

} // namespace sortie::versions
