#include "support/settings.h"

#include "platform/files.h"
#include "platform/lock.h"
#include "support/paths.h"
#include "support/text.h"

#include <QSettings>
#include <QUuid>

namespace sortie {

namespace {

/// Each key has one line.
qsizetype wholeKeysIn(const std::string &text)
{
    QByteArrayList lines = QByteArray::fromStdString(text).split('\n');
    lines.removeLast();
    return std::ranges::count_if(lines, [](const QByteArray &line) { return line.contains('='); });
}

/// The file's text with the changes, made on a copy in `folder`.
Result<std::string> changedText(const std::string &file, const QVariantMap &changes,
                                const std::string &folder)
{
    // QSettings remembers files by name.
    const std::string copy = folder + '/' + QUuid::createUuid().toString(QUuid::Id128).toStdString();
    SORTIE_TRY(pathExists(file) ? copyFile(file, copy) : makeFolders(folder));
    QSettings settings(toQt(copy), QSettings::IniFormat);
    for (auto change = changes.cbegin(); change != changes.cend(); ++change)
        change->isValid() ? settings.setValue(change.key(), *change) : settings.remove(change.key());
    settings.sync();
    SORTIE_LET(text, readFile(copy));
    if (settings.status() == QSettings::AccessError || wholeKeysIn(text) < settings.allKeys().size())
        return Error{ErrorCode::Failed, {}};
    return text;
}

Result<void> replaceSettings(const QString &path, const std::string &text)
{
    const QFileInfo before(path);
    const QDateTime changedBefore = before.lastModified();
    const QString target = before.exists() ? before.canonicalFilePath() : path;
    SORTIE_TRY(replaceFile(target.toStdString(), text, 0600)); // A webhook's address is often its password.
    // QSettings reads the file again only if its size or its time has changed.
    if (QFile file(target); changedBefore.isValid() && file.open(QIODevice::ReadOnly) &&
                            file.fileTime(QFile::FileModificationTime) <= changedBefore)
        file.setFileTime(changedBefore.addMSecs(1), QFile::FileModificationTime);
    return {};
}

} // namespace

Result<void> saveSettings(const QVariantMap &changes)
{
    const QString path = paths::settingsFile();
    const std::string scratch = paths::config().toStdString() + "/.saving";
    const Fd turn = holdFolder(parentOf(scratch));
    const Result<std::string> text = changedText(path.toStdString(), changes, scratch);
    removeTree(scratch);
    if (text && replaceSettings(path, *text))
        return {};
    return makeError(ErrorCode::Failed,
                     Tr::tr("Cannot write %1. Check its permissions and the free space.").arg(path));
}

} // namespace sortie
