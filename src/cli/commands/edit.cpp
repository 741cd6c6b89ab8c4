#include "cli/attach.h"
#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "support/text.h"
#include "workflows/visit/visit.h"

#include <QDir>
#include <QJsonObject>

namespace sortie::cli {
namespace {

using core::Editor;

Result<Editor> chosenEditor(const Arguments &arguments)
{
    if (!arguments.has("editor"))
        return core::offeredEditors().first();
    QStringList names;
    for (const Editor &editor : core::findEditors()) {
        if (editor.name == arguments.value("editor"))
            return editor;
        names.append(editor.name);
    }
    return makeError(ErrorCode::BadInput, Tr::tr("Sortie knows no editor \"%1\". Choose one of %2.")
                                              .arg(arguments.value("editor"), names.join(", ")));
}

Result<void> edit(const Arguments &arguments)
{
    SORTIE_LET(editor, chosenEditor(arguments));
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(job, context->store().job(arguments.positional.first()));
    core::Visit visit = core::Visit::of(refreshed(*context, job, true));
    visit.below = QDir::cleanPath(arguments.value("file"));
    visit.isFile = !visit.below.isEmpty();
    SORTIE_LET(isOpen, core::openInEditor(*context, visit, editor, core::SshConfig::Untouched, {}));
    if (!isOpen) {
        const core::SshConfigQuestion asked = core::sshConfigQuestion();
        printNote(asked.explanation + "\n\n    " + asked.line + '\n');
        SORTIE_TRY(confirm(asked.question, arguments.yes()));
        SORTIE_TRY(core::openInEditor(*context, visit, editor, core::SshConfig::MayChange, {}));
    }
    if (arguments.json())
        printJson(QJsonObject{{"id", job.id}, {"editor", editor.name}, {"path", visit.path()}});
    else
        printLine(visit.path());
    return {};
}

const Registration registration{
    {"job edit",
     "ID",
     Tr::tr("Open a job's folder in VS Code or Cursor"),
     {{"editor", "NAME", Tr::tr("One of code, code-insiders, cursor and codium")},
      {"file", "PATH", Tr::tr("Also open this file of the job")}},
     edit},
};

} // namespace
} // namespace sortie::cli
