#include "support/paths.h"

#include "platform/files.h"
#include "support/text.h"

#include <QDir>
#include <QDirIterator>
#include <QStandardPaths>

#include <sys/stat.h>

namespace sortie::paths {

static QString folder(const char *nameBelowHome, QStandardPaths::StandardLocation location)
{
    const QString home = qEnvironmentVariable("SORTIE_HOME");
    const QString path = home.isEmpty() ? QStandardPaths::writableLocation(location) + "/sortie"
                                        : QDir(home).absoluteFilePath(nameBelowHome);
    if (!home.isEmpty()) // One that exists is the user's, and keeps its mode.
        ::mkdir(QFile::encodeName(home).constData(), 0700);
    QDir().mkpath(path);
    // It holds code, logs and variables. A folder with the sticky bit is shared, and was only linked here.
    const QByteArray name = QFile::encodeName(path);
    if (struct stat status{}; ::stat(name.constData(), &status) == 0 && (status.st_mode & 077) != 0 &&
                              (status.st_mode & S_ISVTX) == 0)
        ::chmod(name.constData(), status.st_mode & 07700);
    return QDir::cleanPath(path);
}

QString config()
{
    return folder("config", QStandardPaths::GenericConfigLocation);
}

QString data()
{
    return folder("data", QStandardPaths::GenericDataLocation);
}

QString cache()
{
    return folder("cache", QStandardPaths::GenericCacheLocation);
}

QString settingsFile()
{
    return config() + "/settings.ini";
}

QString program(const QString &name)
{
    return qEnvironmentVariable("SORTIE_BIN_DIR", QCoreApplication::applicationDirPath()) + '/' + name;
}

QString abbreviated(const QString &path)
{
    const QString home = QDir::homePath();
    return path == home || path.startsWith(home + '/') ? '~' + path.mid(home.size()) : path;
}

QString expanded(const QString &path)
{
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

Result<void> unpackResources(const QString &resourceFolder, const QString &destination)
{
    QDirIterator files(resourceFolder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        QFile source(files.next());
        const std::string target = (destination + source.fileName().mid(resourceFolder.size())).toStdString();
        if (pathExists(target))
            continue;
        if (!source.open(QIODevice::ReadOnly))
            return makeError(ErrorCode::Failed, source.errorString());
        SORTIE_TRY(makeFolders(parentOf(target)));
        SORTIE_TRY(replaceFile(target, source.readAll().toStdString()));
    }
    return {};
}

} // namespace sortie::paths
