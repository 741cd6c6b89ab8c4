#include "support/paths.h"

#include "platform/files.h"
#include "platform/permissions.h"
#include "support/text.h"

#include <QDir>
#include <QDirIterator>
#include <QStandardPaths>

namespace sortie::paths {

static QString folder(const char *nameBelowHome, QStandardPaths::StandardLocation location)
{
    const QString home = qEnvironmentVariable("SORTIE_HOME");
    const QString path = home.isEmpty() ? QStandardPaths::writableLocation(location) + "/sortie"
                                        : QDir(home).absoluteFilePath(nameBelowHome);
    if (!home.isEmpty()) // One that exists is the user's, and keeps its mode.
        QDir().mkdir(home, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    QDir().mkpath(path);
    closeToOthers(QFile::encodeName(path).toStdString()); // It holds code, logs and variables.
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
            return makeError(ErrorCode::Failed, Message(source.errorString()));
        SORTIE_TRY(makeFolders(parentOf(target)));
        SORTIE_TRY(replaceFile(target, source.readAll().toStdString()));
    }
    return {};
}

} // namespace sortie::paths
