#include "spec/scalars.h"
#include "spec/yaml/emit.h"
#include "starters/inventory.h"

namespace sortie::starters {
namespace {

using spec::yaml::Node;

QString scalar(const QString &text)
{
    return spec::yaml::emitFlow(Node::fromJson(text));
}

QString paramLine(const spec::Param &param)
{
    // Numbers keep the script's digits, since 1 and 1.0 are not the same to Python.
    const auto literal = [&](const QString &text) {
        return param.type == spec::Param::Type::String || text.isEmpty() ? scalar(text) : text;
    };
    QStringList parts{"type: " + QStringList{"string", "int", "float", "bool"}[int(param.type)]};
    if (param.defaultValue)
        parts.append("default: " + literal(*param.defaultValue));
    if (param.min)
        parts.append("min: " + spec::scalarText(*param.min));
    if (param.max)
        parts.append("max: " + spec::scalarText(*param.max));
    QStringList choices;
    for (const QString &choice : param.choices)
        choices.append(literal(choice));
    if (!choices.isEmpty())
        parts.append("choices: [" + choices.join(", ") + ']');
    if (!param.help.isEmpty())
        parts.append("help: " + scalar(param.help));
    return "  " + spec::yaml::emitKey(param.name) + ": {" + parts.join(", ") + "}\n";
}

/// Those that name data from outside the project now name its place in the job's folder.
QList<Option> redirectedOptions(const Inventory &inventory)
{
    QList<Option> options = inventory.options;
    for (const LocalData &data : inventory.data) {
        for (Option &option : options) {
            if (!data.isKept || data.param.isEmpty() || option.param.name != data.param)
                continue;
            option.param.defaultValue = data.value;
            option.isKept = true;
        }
    }
    return options;
}

QString environmentLine(const QString &file)
{
    if (file.isEmpty())
        return "# environment: {pip: requirements.txt}\n";
    const bool isConda = file.endsWith(u".yml") || file.endsWith(u".yaml");
    return QString("environment: {%1: %2}\n").arg(isConda ? "conda" : "pip", scalar(file));
}

} // namespace

QString specFor(const Inventory &inventory)
{
    const QList<Option> options = redirectedOptions(inventory);
    QStringList sections{"version: 1\nproject: {name: " + scalar(inventory.projectName) + ", type: local}\n",
                         environmentLine(inventory.environment)};

    QString params;
    for (const Option &option : options) {
        if (option.isKept && option.form != Option::Form::Subcommand)
            params += paramLine(option.param);
    }
    sections.append(params.isEmpty()
                        ? "# Values to choose at launch, which a command uses as ${{ params.epochs }}:\n"
                          "# params:\n#   epochs: {type: int, default: 10, min: 1}\n"
                        : "params:\n" + params);

    QString run = "run:\n  script:\n";
    const QString program =
        inventory.script.isEmpty() ? "echo Replace this line with your training command" : inventory.program;
    for (const QString &command : commandsFor(program, options))
        run +=
            "    " + spec::yaml::emitEntry(Node::fromJson(command), {.column = 4, .afterDash = true}) + '\n';
    sections.append(run);

    QString inputs;
    for (const LocalData &data : inventory.data) {
        if (data.isKept)
            inputs += "    - {from: " + scalar(data.from) + ", to: " + scalar(data.to) + "}\n";
    }
    if (!inputs.isEmpty())
        sections.append("io:\n  inputs:\n" + inputs);
    sections.append(
        inventory.usesDeepLearning
            ? "resources:\n  accelerators: auto # A GPU where there is one. T4:2 asks for two T4s.\n"
            : "# The least that a machine must have:\n# resources:\n"
              "#   accelerators: {name: [T4], n_accelerators: 1}\n#   memory: 16\n");
    return sections.join('\n');
}

} // namespace sortie::starters
