#include "cli/command.h"
#include "cli/output.h"
#include "starters/folderfacts.h"
#include "starters/templates.h"
#include "support/text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

namespace sortie::cli {

namespace {

void listTemplates(bool asJson)
{
    QJsonArray array;
    QList<QStringList> rows;
    for (const starters::Template &each : starters::templates()) {
        array.append(
            QJsonObject{{"name", each.name}, {"title", each.title}, {"description", each.description}});
        rows.append({each.name, each.title, each.description});
    }
    if (asJson)
        printJson(array);
    else
        printTable({}, rows);
}

void adviseOnBlank(const QString &folder)
{
    const starters::FolderFacts facts = starters::inspectFolder(folder);
    if (!facts.usedFiles().isEmpty())
        printNote(Tr::tr("It uses your %1.").arg(facts.usedFiles().join(Tr::tr(" and "))));
    if (facts.trainScript.isEmpty())
        printNote(Tr::tr(
            "Put your training command under run. For a project that trains as it is, start in an empty "
            "folder from a template: \"sortie init --list\" names them."));
}

Result<void> init(const Arguments &arguments)
{
    if (arguments.has("list")) {
        listTemplates(arguments.json());
        return {};
    }
    const QString folder = QDir::cleanPath(QDir(arguments.positional.value(0, ".")).absolutePath());
    SORTIE_LET(files, starters::createProject(folder, arguments.value("template", "blank")));
    if (arguments.json())
        printJson(QJsonObject{{"folder", folder}, {"files", QJsonArray::fromStringList(files)}});
    else
        printLine(Tr::tr("Wrote %1.").arg(files.join(", ")));
    if (arguments.value("template", "blank") == "blank")
        adviseOnBlank(folder);
    return {};
}

const Registration registration([] {
    return Command{"init",
                   "[DIR]",
                   Tr::tr("Start a project from a template, without overwriting anything"),
                   {{"template", "NAME", Tr::tr("blank (the default), yolo, yolov5, maskrcnn or detectron2")},
                    {"list", {}, Tr::tr("Describe the templates")}},
                   init};
});

} // namespace

} // namespace sortie::cli
