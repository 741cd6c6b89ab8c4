#pragma once

#include "base/result.h"

#include <QList>
#include <QString>

/// VS Code, and the editors that are built on it.
namespace sortie::core {

struct Editor {
    QString name; ///< That of its command, such as "code".
    QString title;
    QString scheme;  ///< Of its addresses, such as vscode://.
    QString program; ///< Empty where it is not on the PATH.

    bool operator==(const Editor &) const = default;
};

/// All that Sortie knows.
QList<Editor> findEditors();
/// Those that are on the PATH. With none there, VS Code and Cursor, which the desktop may still know.
QList<Editor> offeredEditors();

struct EditorPlace {
    QString authority; ///< Empty for this computer.
    QString folder;
    QString file; ///< A whole path, or empty.
};

/// Returns once the editor has been started.
Result<void> startEditor(const Editor &editor, const EditorPlace &place);

} // namespace sortie::core
