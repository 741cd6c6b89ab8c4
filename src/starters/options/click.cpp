// Click, and Typer, which is built on it.
#include "starters/options/readers.h"

#include <QRegularExpression>

namespace sortie::starters {
namespace {

using python::Value;
using enum Value::Kind;
using Form = Option::Form;

QString flagAmong(QStringList names)
{
    names.removeIf([](const QString &name) { return !name.startsWith('-'); });
    return longFlag(names);
}

std::optional<double> limit(const Value &call, QStringView key, qsizetype position = -1)
{
    const Value *given = call.find(key, position);
    return given && given->isNumber() && !call.says(u"clamp") ? std::optional(given->text.toDouble())
                                                              : std::nullopt;
}

std::optional<Option> flagOption(const Declaration &declared)
{
    const bool isOn = declared.fallback && declared.fallback->isTrue();
    const QString word = declared.flag.section('/', isOn ? -1 : 0, isOn ? -1 : 0).trimmed();
    return word.isEmpty() ? std::nullopt : std::optional(toSwitch(declared.name, word, isOn, declared.help));
}

Option valueOption(const Declaration &declared)
{
    Option option = toOption(declared);
    if (declared.type == u"bool" && declared.fallback && declared.fallback->is(Bool) && !declared.isDoubtful)
        option.param = toSwitch(declared.name, {}, declared.fallback->isTrue(), declared.help).param;
    else if (declared.type == u"bool" && declared.form == Form::Value)
        option.param.choices = {"true", "false"};
    return option;
}

std::optional<Option> clickOption(const Value &call)
{
    const QStringList names = namesIn(call);
    Declaration declared{{}, flagAmong(names), {}, call.find(u"default"), nullptr, call.textOf(u"help")};
    const qsizetype named = names.indexOf(QRegularExpression(R"(\w+)"));
    declared.name = variableOf(named >= 0 ? names[named] : longFlag(names).section('/', 0, 0)).toLower();
    if (declared.name.isEmpty() || call.hasUnknowns)
        return std::nullopt;
    if (call.says(u"count"))
        return toCount(declared);
    if (call.find(u"flag_value"))
        return toSwitch(QString(declared.flag).remove(QRegularExpression("^-+")), declared.flag, false,
                        declared.help);
    if (call.says(u"is_flag") || declared.flag.contains('/'))
        return flagOption(declared);

    const Value *type = call.find(u"type");
    static const QHash<QString, QString> types{
        {"INT", "int"},   {"IntRange", "int"}, {"FLOAT", "float"}, {"FloatRange", "float"},
        {"BOOL", "bool"}, {"STRING", "str"},   {"Choice", "str"}};
    declared.type = type ? types.value(type->name(), type->name()) : typeOf(declared.fallback);
    if (type && type->isCallOf(u"Choice"))
        declared.choices = type->find(u"choices", 0);
    const Value *count = call.find(u"nargs");
    if (call.says(u"multiple"))
        declared.form = Form::Repeated;
    else if ((count && count->text != u"1") || (type && type->is(List)))
        declared.form = Form::List;
    declared.isRequired = call.find(u"required") ? call.says(u"required") && !declared.fallback
                                                 : declared.flag.isEmpty() && !declared.fallback && !count;
    // Nobody is there to answer a prompt.
    declared.isRequired = declared.isRequired || (call.find(u"prompt") && !declared.fallback);
    declared.isDoubtful = call.find(u"envvar") != nullptr;
    Option option = valueOption(declared);
    if (type && type->is(Call) && type->name().endsWith(u"Range") && declared.form == Form::Value) {
        option.param.min = limit(*type, u"min", 0);
        option.param.max = limit(*type, u"max", 1);
    }
    return option;
}

QList<Option> clickOptions(const Value &function)
{
    QList<Option> options;
    for (const Value *decorator : function.items) {
        if (!decorator->isCallOf(u"option") && !decorator->isCallOf(u"argument"))
            continue;
        if (const std::optional<Option> option = clickOption(*decorator))
            options.append(*option);
    }
    return options;
}

std::optional<Option> typerOption(const Value::Member &parameter)
{
    Declaration declared{parameter.name, {}, typeOf(parameter.value), parameter.value};
    const auto isSettings = [](const Value *value) {
        return value && (value->isCallOf(u"Option") || value->isCallOf(u"Argument"));
    };
    static const Value none;
    const Value *settings = &none;
    if (isSettings(parameter.value)) {
        settings = parameter.value;
        declared.fallback = settings->find(u"default", 0);
        declared.type = typeOf(declared.fallback);
        declared.flag = flagAmong(namesIn(*settings, 1));
    } else if (parameter.annotation && isSettings(parameter.annotation->items.value(1))) {
        settings = parameter.annotation->items[1];
        declared.flag = flagAmong(namesIn(*settings));
    }
    applyAnnotation(parameter.annotation, declared, Form::Repeated);
    if (declared.type == u"Context")
        return std::nullopt;
    if (declared.fallback && declared.fallback->is(External) && declared.fallback->text == u"...")
        declared.fallback = nullptr;
    declared.help = settings->textOf(u"help");
    declared.isRequired = !declared.fallback && !settings->find(u"default_factory");
    declared.isDoubtful = settings->find(u"envvar") != nullptr;
    if (settings->isCallOf(u"Argument") || (settings == &none && declared.isRequired)) {
        declared.form = declared.form == Form::Value ? Form::Value : Form::List;
        return valueOption(declared);
    }
    const QString dashed = parameter.name.toLower().replace('_', '-');
    if (declared.flag.isEmpty())
        declared.flag = "--" + dashed + (declared.type == u"bool" ? "/--no-" + dashed : QString());
    if (settings->says(u"count"))
        return toCount(declared);
    if (declared.type == u"bool")
        return flagOption(declared);
    Option option = toOption(declared);
    if (option.param.type != spec::Param::Type::String) {
        option.param.min = limit(*settings, u"min");
        option.param.max = limit(*settings, u"max");
    }
    return option;
}

QList<Option> typerOptions(const Value &function)
{
    QList<Option> options;
    for (const Value::Member &parameter : function.members) {
        if (const std::optional<Option> option = typerOption(parameter))
            options.append(*option);
    }
    return options;
}

struct Commands {
    QStringList names;
    QList<const Value *> functions;
};

/// The functions under `@group.METHOD()`, or given to `group.add_command()`.
Commands commandsOf(const python::Trace &trace, const Value *group, QStringView method)
{
    Commands commands;
    for (const Value *call : trace.calls) {
        const bool isDecorated =
            call->text == u"@" && call->owner->isCallOf(method) && call->owner->owner == group;
        const bool isAdded = call->isCallOf(u"add_command") && call->owner == group && !call->items.isEmpty();
        if (!isDecorated && !isAdded)
            continue;
        const Value *function = call->items.first();
        QString name = isAdded ? call->textOf(u"name", 1) : QString();
        for (const Value *decorator : function->items)
            name = name.isEmpty() && decorator->isCallOf(method) ? decorator->textOf(u"name", 0) : name;
        commands.names.append(name.isEmpty() ? function->text.toLower().replace('_', '-') : name);
        commands.functions.append(function);
    }
    return commands;
}

} // namespace

QList<Option> readClick(const python::Trace &trace)
{
    const auto makesCommand = [](const Value *decorator) {
        return decorator->text.endsWith(u"click.command") || decorator->text.endsWith(u"click.group");
    };
    for (const Value *call : trace.calls) {
        if (!call->isCallOf(u"__call__") || std::ranges::none_of(call->owner->items, makesCommand))
            continue;
        QList<Option> options = clickOptions(*call->owner);
        const Commands commands = commandsOf(trace, call->owner, u"command");
        if (const qsizetype chosen = trainingCommand(commands.names); chosen >= 0)
            options << toSubcommand(commands.names[chosen]) << clickOptions(*commands.functions[chosen]);
        return options;
    }
    return {};
}

QList<Option> readTyper(const python::Trace &trace)
{
    for (const Value *call : trace.calls) {
        if (call->text == u"typer.run" && !call->items.isEmpty())
            return typerOptions(*call->items.first());
        if (!call->isCallOf(u"__call__") || call->owner->text != u"typer.Typer")
            continue;
        const Commands callbacks = commandsOf(trace, call->owner, u"callback");
        const Commands commands = commandsOf(trace, call->owner, u"command");
        QList<Option> options =
            callbacks.functions.isEmpty() ? QList<Option>() : typerOptions(*callbacks.functions.last());
        const qsizetype chosen = trainingCommand(commands.names);
        if (chosen < 0)
            return options;
        // An application with one command takes no name for it.
        if (commands.names.size() + callbacks.names.size() > 1)
            options.append(toSubcommand(commands.names[chosen]));
        return options + typerOptions(*commands.functions[chosen]);
    }
    return {};
}

} // namespace sortie::starters
