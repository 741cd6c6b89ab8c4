#include "cli/command.h"
#include "cli/output.h"
#include "starters/inventory.h"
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

void describe(const starters::Inventory &inventory)
{
    QStringList files{inventory.environment, inventory.script};
    files.removeAll(QString());
    if (!files.isEmpty())
        printNote(Tr::tr("It uses your %1.").arg(files.join(Tr::tr(" and "))));
    QStringList params;
    for (const starters::Option &option : inventory.options) {
        if (option.isKept && option.form != starters::Option::Form::Subcommand)
            params.append(option.param.name);
    }
    if (!params.isEmpty())
        printNote(Tr::tr("Its parameters are %1.").arg(params.join(", ")));
    for (const starters::LocalData &data : inventory.data) {
        printNote((data.isKept ? Tr::tr("%1 is sent as an input.")
                               : Tr::tr("%1 is not sent. If the job needs it, add it under io.inputs."))
                      .arg(data.from));
    }
    std::ranges::for_each(inventory.warnings, printNote);
    if (inventory.script.isEmpty())
        printNote(Tr::tr(
            "Put your training command under run. For a project that trains as it is, start in an empty "
            "folder from a template: \"sortie init --list\" names them."));
}

void reportFiles(const QString &folder, const QStringList &files, bool asJson)
{
    if (asJson)
        printJson(QJsonObject{{"folder", folder}, {"files", QJsonArray::fromStringList(files)}});
    else
        printLine(Tr::tr("Wrote %1.").arg(files.join(", ")));
}

Result<void> setUpOwnCode(const QString &folder, const Arguments &arguments)
{
    SORTIE_LET(files, starters::planProject(folder, "blank"));
    SORTIE_LET(inventory, starters::scanProject(folder, arguments.value("script")));
    SORTIE_TRY(starters::createSpec(folder, starters::specFor(inventory)));
    reportFiles(folder, files, arguments.json());
    describe(inventory);
    return {};
}

Result<void> init(const Arguments &arguments)
{
    if (arguments.has("list")) {
        listTemplates(arguments.json());
        return {};
    }
    const QString folder = QDir::cleanPath(QDir(arguments.positional.value(0, ".")).absolutePath());
    if (arguments.value("template", "blank") == "blank")
        return setUpOwnCode(folder, arguments);
    if (arguments.has("script"))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("A template brings its own script. Give --script or --template."));
    SORTIE_LET(files, starters::createProject(folder, arguments.value("template")));
    reportFiles(folder, files, arguments.json());
    return {};
}

const Registration registration{
    {"init",
     "[DIR]",
     Tr::tr("Set up a folder of your own code, or start from a template, without overwriting anything"),
     {{"template", "NAME", Tr::tr("blank (the default), yolo, yolov5, maskrcnn or detectron2")},
      {"script", "FILE", Tr::tr("The training script in DIR, in place of the likeliest")},
      {"list", {}, Tr::tr("Describe the templates")}},
     init},
};

} // namespace

} // namespace sortie::cli
