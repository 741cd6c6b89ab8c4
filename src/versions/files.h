#pragma once

#include "versions/version.h"

#include <stop_token>

namespace sortie::versions {

/// Reads each file for its size and checksum.
Result<QList<File>> describeFiles(const QString &folder, const QStringList &paths,
                                  const std::stop_token &stop);

/// Fails if a file is missing, or is no longer as it was registered.
Result<void> verify(const Version &version, const std::stop_token &stop);

/// Copies the files, checked, into a new or empty folder, with all that is known of them in
/// "sortie-version.json".
Result<void> exportTo(const Version &version, const QString &folder, const std::stop_token &stop);
/// "shapes-v3".
QString exportName(const Version &version);

} // namespace sortie::versions
