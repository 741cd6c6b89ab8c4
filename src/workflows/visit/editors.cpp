#include "workflows/visit/editors.h"

#include "platform/process.h"
#include "support/text.h"

#include <QProcess>
#include <QStandardPaths>

namespace sortie::core {

namespace {

Editor findEditor(const QString &name, const QString &title, const QString &scheme,
                  const QString &flatpak = {})
{
    QString program = QStandardPaths::findExecutable(name);
    if (program.isEmpty() && !flatpak.isEmpty())
        program = QStandardPaths::findExecutable(flatpak);
    return {name, title, scheme, program};
}

QString encoded(const QString &path)
{
    return QString::fromLatin1(path.toUtf8().toPercentEncoding("/"));
}

QStringList argumentsFor(const EditorPlace &place)
{
    if (place.authority.isEmpty())
        return place.file.isEmpty() ? QStringList{place.folder} : QStringList{place.folder, place.file};
    // With --remote, the editor would guess from a dot in its name whether a path is a file.
    const QString start = "vscode-remote://" + place.authority;
    QStringList arguments{"--folder-uri", start + encoded(place.folder)};
    if (!place.file.isEmpty())
        arguments << "--file-uri" << start + encoded(place.file);
    return arguments;
}

/// A line number tells a file from a folder. A folder would take the place of the one that is open.
QString addressFor(const Editor &editor, const EditorPlace &place)
{
    return editor.scheme + "://" + (place.authority.isEmpty() ? "file" : "vscode-remote/" + place.authority) +
           (place.file.isEmpty() ? encoded(place.folder) + "?windowId=_blank" : encoded(place.file) + ":1");
}

/// True where the desktop cannot tell.
bool desktopKnows(const QString &scheme)
{
    const Result<std::string> handler =
        captureOutput({{"xdg-mime", "query", "default", "x-scheme-handler/" + scheme.toStdString()}},
                      std::chrono::seconds(10));
    return !handler || !toQt(*handler).trimmed().isEmpty();
}

bool startDetached(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.setProgram(program);
    process.setArguments(arguments);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());
    return process.startDetached();
}

} // namespace

QList<Editor> findEditors()
{
    return {findEditor("code", "VS Code", "vscode", "com.visualstudio.code"),
            findEditor("code-insiders", "VS Code Insiders", "vscode-insiders"),
            findEditor("cursor", "Cursor", "cursor"),
            findEditor("codium", "VSCodium", "vscodium", "com.vscodium.codium")};
}

QList<Editor> offeredEditors()
{
    QList<Editor> editors = findEditors();
    const auto isAbsent = [](const Editor &editor) { return editor.program.isEmpty(); };
    if (std::ranges::all_of(editors, isAbsent))
        editors.removeIf(
            [](const Editor &editor) { return editor.name != "code" && editor.name != "cursor"; });
    else
        editors.removeIf(isAbsent);
    return editors;
}

Result<void> startEditor(const Editor &editor, const EditorPlace &place)
{
    const bool hasStarted =
        editor.program.isEmpty()
            ? desktopKnows(editor.scheme) && startDetached("xdg-open", {addressFor(editor, place)})
            : startDetached(editor.program, argumentsFor(place));
    if (hasStarted)
        return {};
    return makeError(ErrorCode::NotFound,
                     Tr::tr("Sortie cannot start %1. Install it, or put its command \"%2\" on your PATH.")
                         .arg(editor.title, editor.name));
}

} // namespace sortie::core
