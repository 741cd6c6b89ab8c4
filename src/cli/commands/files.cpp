#include "cli/command.h"
#include "cli/output.h"
#include "plan/summary.h"
#include "support/text.h"

#include <QJsonArray>

namespace sortie::cli {
namespace {

Result<void> listFiles(const Arguments &arguments)
{
    SORTIE_LET(scan, core::scanProject(arguments.positional.value(0, "."), {}));
    printWarnings(scan.warnings);
    if (const QString note = core::describeCredentials(core::credentialsOf({.workspace = scan}));
        !note.isEmpty())
        printNote(note);
    std::string lines;
    QJsonArray array;
    for (const protocol::Entry &entry : scan.manifest) {
        if (entry.kind != protocol::Entry::Kind::Folder)
            arguments.json() ? array.append(toQt(entry.path)) : void(lines += entry.path + '\n');
    }
    arguments.json() ? printJson(array) : printBytes(lines);
    return {};
}

const Registration registration{
    {"files", "[DIR]", Tr::tr("List the files that a launch would upload"), {}, listFiles},
};

} // namespace
} // namespace sortie::cli
