#pragma once

#include "protocol/manifest.h"

#include <QStringList>

#include <set>
#include <stop_token>

namespace sortie::link {

inline constexpr std::size_t fileLimit = 1'000'000;

/// Files on this computer that are to be sent. The manifest has no digests until addDigests().
struct Scan {
    std::string root;
    protocol::Manifest manifest;
    std::vector<std::string> leftOut; ///< What the ignore rules dropped; a folder ends in "/".
    QStringList warnings;
    /// Credential files that stay on this computer. They are among `leftOut`, or in a folder that is.
    std::vector<std::string> credentials;
    /// For each entry, the stamp that its file had when it was scanned. Empty where that was not kept.
    std::vector<Digest> stamps;

    /// Files and links, not folders.
    [[nodiscard]] std::size_t fileCount() const;
};

/// A project, by its ignore rules. `inputs` are relative paths that travel apart, and are passed over in
/// silence.
Result<Scan> scanWorkspace(const QString &folder, const std::set<std::string> &inputs,
                           const std::stop_token &stop);

/// A dataset: all of a folder, or one file.
Result<Scan> scanInput(const QString &path, const std::stop_token &stop);

// These know no ignore rules either, but keep credential files on this computer.

/// An input of the project in the folder `project`. One that names a single file is sent whatever that is.
Result<Scan> scanDataset(const QString &path, const QString &project, const std::stop_token &stop);

/// A copy of a project's files. The project itself, if it is still there, says which credentials may be sent.
Result<Scan> scanCopyOfProject(const QString &copy, const QString &project, const std::stop_token &stop);

} // namespace sortie::link
