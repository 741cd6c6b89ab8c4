#include "cli/command.h"
#include "cli/output.h"
#include "plan/paramcheck.h"
#include "spec/load.h"
#include "spec/textfile.h"
#include "support/text.h"

#include <QJsonArray>

namespace sortie::cli {
namespace {

QJsonObject toJson(const spec::LoadedSpec &loaded)
{
    QJsonArray problems;
    for (const spec::Problem &problem : loaded.problems) {
        problems.append(QJsonObject{{"severity", problem.isError() ? "error" : "warning"},
                                    {"line", problem.line},
                                    {"column", problem.column},
                                    {"message", toQt(problem.message.english())}});
    }
    return {{"spec", loaded.json}, {"problems", problems}};
}

void printProblems(const spec::LoadedSpec &loaded)
{
    for (const spec::Problem &problem : loaded.problems) {
        if (problem.isError())
            printError(makeError(ErrorCode::BadInput, loaded.describe(problem)));
        else
            printWarning(loaded.describe(problem));
    }
}

Result<void> check(const Arguments &arguments)
{
    SORTIE_LET(loaded, spec::loadFile(arguments.positional.value(0)));
    if (const QStringList unread = core::unreadParamsOf(loaded, {}); !unread.isEmpty()) {
        SORTIE_LET(file, spec::readTextFile(loaded.path));
        loaded = spec::loadTextWithUnread(file.text, loaded.path, unread);
    }
    if (arguments.json())
        printJson(toJson(loaded));
    if (!arguments.json() || loaded.hasErrors())
        printProblems(loaded);
    if (loaded.hasErrors())
        return Error{ErrorCode::BadInput};
    if (!arguments.json())
        printLine(Tr::tr("%1 is valid.").arg(loaded.path));
    return {};
}

const Registration registration{
    {"check", "[SPEC]", Tr::tr("Check a spec and list its problems"), {}, check},
};

} // namespace
} // namespace sortie::cli
