#pragma once

#include <QStringList>

namespace sortie::starters {

/// What a folder holds that bears on its spec. Paths are relative to it, and empty where there is none.
struct FolderFacts {
    QString spec;
    QString condaFile;
    QString pipFile;
    QString trainScript;

    /// Those that a new spec would use.
    [[nodiscard]] QStringList usedFiles() const;
};

/// Looks for a few well-known names, and never walks the tree. The folder need not exist.
FolderFacts inspectFolder(const QString &folder);

/// A spec that runs what was found, with comments on the keys that most projects want next.
QString blankSpec(const QString &projectName, const FolderFacts &facts);

} // namespace sortie::starters
