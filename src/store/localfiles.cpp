#include "store/localfiles.h"

#include "support/paths.h"

namespace sortie::jobs {

QString jobFolder(const QString &id)
{
    return paths::data() + "/jobs/" + id;
}

QString journalPath(const QString &id, protocol::JournalFile file)
{
    return jobFolder(id) + '/' + protocol::journalFiles.at(file);
}

QString outputsFolder(const QString &id)
{
    return jobFolder(id) + "/outputs";
}

QString fetchedFilesFolder(const QString &id)
{
    return jobFolder(id) + "/files";
}

QString codeCopyFolder(const QString &id)
{
    return jobFolder(id) + "/code";
}

std::string outputListPath(const QString &id)
{
    return (jobFolder(id) + "/outputs.manifest").toStdString();
}

std::string originPath(const QString &id)
{
    return (jobFolder(id) + "/origin.json").toStdString();
}

std::string specCopyPath(const QString &id)
{
    return (jobFolder(id) + "/spec.json").toStdString();
}

std::string launchLockPath(const QString &id)
{
    return (jobFolder(id) + "/launch.lock").toStdString();
}

std::string cancelRequestPath(const QString &id)
{
    return (jobFolder(id) + "/cancel").toStdString();
}

} // namespace sortie::jobs
