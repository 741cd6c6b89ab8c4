#pragma once

#include <QStringList>

namespace sortie::starters {

/// What a folder holds that bears on its spec. Paths are relative to it, and empty where there is none.
struct FolderFacts {
    QString spec;
    QStringList environments; ///< The files that a Python environment can be built from, the best first.
    QString trainScript;

    /// Those that a new spec would use.
    [[nodiscard]] QStringList usedFiles() const;
};

/// Looks for a few well-known names, and never walks the tree. The folder need not exist.
FolderFacts inspectFolder(const QString &folder);

} // namespace sortie::starters
