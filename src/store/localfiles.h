#pragma once

#include "protocol/job.h"

#include <QStringList>

/// What this computer keeps of a job, which stays readable after the job's machine is gone.
namespace sortie::jobs {

QString jobFolder(const QString &id);
QString journalPath(const QString &id, protocol::JournalFile file);
QString outputsFolder(const QString &id);
/// For single files that were taken from the workspace.
QString fetchedFilesFolder(const QString &id);

/// Where a launch keeps the project's files for the version: see core::saveSnapshot().
QString codeCopyFolder(const QString &id);
/// Lists the outputs, once all of them are here.
std::string outputListPath(const QString &id);
/// What the agent found out about the job's packages.
std::string originPath(const QString &id);
/// The spec as it was at the launch, with its defaults filled in, as JSON.
std::string specCopyPath(const QString &id);

/// Held by the process that is uploading the job.
std::string launchLockPath(const QString &id);
/// Exists once the user has cancelled the job, until its machine has been told.
std::string cancelRequestPath(const QString &id);

} // namespace sortie::jobs
