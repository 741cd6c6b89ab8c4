#pragma once

#include "link/sync/scan.h"

/// Scans that know no ignore rules, like scanInput(), but keep credential files on this computer.
namespace sortie::link {

/// An input of the project in the folder `project`. One that names a single file is sent whatever that is.
Result<Scan> scanDataset(const QString &path, const QString &project, const std::stop_token &stop);

/// A copy of a project's files. The project itself, if it is still there, says which credentials may be sent.
Result<Scan> scanCopyOfProject(const QString &copy, const QString &project, const std::stop_token &stop);

} // namespace sortie::link
