// The libraries that make options of plain declarations: Fire, Abseil and Hugging Face's dataclasses.
#include "starters/options/readers.h"

#include <QRegularExpression>

namespace sortie::starters {
namespace {

using python::Value;
using enum Value::Kind;

Option fireOption(const Value::Member &parameter)
{
    const Value *fallback = parameter.value;
    Declaration declared{parameter.name, "--" + parameter.name, typeOf(fallback), fallback};
    if (fallback && fallback->is(Bool))
        return toSwitch(declared.name, declared.flag + (fallback->isTrue() ? "=False" : "=True"),
                        fallback->isTrue(), {});
    applyAnnotation(parameter.annotation, declared, Option::Form::List);
    // Fire types a value by its look: it reads "1" as an int, and a list is one word.
    if (declared.form != Option::Form::Value || (fallback && fallback->is(List)))
        declared = {declared.name, declared.flag, "str", fallback};
    static const QRegularExpression staysText(R"(^(?!True$|False$|None$)([A-Za-z_/]|\.+/)[\w./-]*$|^$)");
    declared.isDoubtful = fallback && fallback->is(String) && !fallback->text.contains(staysText);
    declared.isRequired = !fallback;
    return toOption(declared);
}

Option fieldOption(const Value::Member &field)
{
    Declaration declared{field.name, "--" + field.name, "str", field.value};
    applyAnnotation(field.annotation, declared, Option::Form::List);
    if (field.value && field.value->isCallOf(u"field")) {
        declared.fallback = field.value->find(u"default");
        if (!declared.fallback)
            declared.fallback = field.value->find(u"default_factory");
        if (const Value *metadata = field.value->find(u"metadata")) {
            declared.help = metadata->textOf(u"help");
            declared.choices = metadata->find(u"choices") ? metadata->find(u"choices") : declared.choices;
        }
    }
    if (declared.type == u"bool") {
        const bool isOn = declared.fallback && declared.fallback->isTrue();
        return toSwitch(field.name, declared.flag + (isOn ? "=False" : "=True"), isOn, declared.help);
    }
    declared.isRequired = !declared.fallback;
    return toOption(declared);
}

/// Of TrainingArguments' hundred or so, those that runs usually differ in. Their defaults are the library's.
QList<Option> usualTrainingArguments()
{
    QList<Option> options;
    for (const auto &[name, type] : {std::pair{"output_dir", "str"},
                                     {"num_train_epochs", "float"},
                                     {"max_steps", "int"},
                                     {"learning_rate", "float"},
                                     {"per_device_train_batch_size", "int"},
                                     {"gradient_accumulation_steps", "int"},
                                     {"logging_steps", "int"},
                                     {"seed", "int"}})
        options.append(toOption({name, QString("--") + name, type}));
    for (const char *name : {"do_train", "do_eval", "bf16"})
        options.append(toSwitch(name, QString("--") + name, false, {}));
    return options;
}

void addFields(const Value &type, QList<Option> &options, int depth = 0)
{
    const auto add = [&](const Option &option) {
        options.removeIf([&](const Option &other) { return other.param.name == option.param.name; });
        options.append(option);
    };
    if (type.is(External) && (type.name().endsWith(u"TrainingArguments") || type.name() == u"SFTConfig"))
        std::ranges::for_each(usualTrainingArguments(), add);
    if (!type.is(Class) || depth > 5)
        return;
    for (const Value *base : type.items.mid(0, 4))
        addFields(*base, options, depth + 1);
    for (const Value::Member &field : type.members) {
        const Value *init =
            field.value && field.value->isCallOf(u"field") ? field.value->find(u"init") : nullptr;
        if (field.annotation && field.annotation->name() != u"ClassVar" && (!init || init->isTrue()))
            add(fieldOption(field));
    }
}

} // namespace

QList<Option> readFire(const python::Trace &trace)
{
    QList<Option> options;
    for (const Value *call : trace.calls) {
        const Value *target = call->text == u"fire.Fire" ? call->find(u"component", 0) : nullptr;
        if (target && target->is(Dict)) {
            QStringList names;
            for (const Value::Member &member : target->members)
                names.append(member.name);
            const qsizetype chosen = trainingCommand(names);
            if (chosen >= 0)
                options.append(toSubcommand(names[chosen]));
            target = target->members.value(chosen).value;
        }
        if (!target || !target->is(Function) || target->owner)
            continue;
        for (const Value::Member &parameter : target->members) {
            if (!parameter.name.startsWith('*'))
                options.append(fireOption(parameter));
        }
        break;
    }
    return options;
}

QList<Option> readAbsl(const python::Trace &trace)
{
    QStringList required;
    for (const Value *call : trace.calls) {
        if (call->isCallOf(u"mark_flag_as_required"))
            required.append(call->textOf(u"flag_name", 0));
    }
    QList<Option> options;
    for (const Value *call : trace.calls) {
        const QString name = call->textOf(u"name", 0);
        if (!call->text.contains(u"flags.DEFINE_") || name.isEmpty() || call->name() == u"DEFINE_alias")
            continue;
        const QString kind = call->name().section('_', 1);
        const bool isEnum = kind.contains(u"enum");
        const Value *fallback = call->find(u"default", 1);
        const QString help = call->textOf(u"help", isEnum ? 3 : 2);
        if (kind.startsWith(u"bool")) {
            const bool isOn = fallback && fallback->isTrue();
            options.append(toSwitch(name, (isOn ? "--no" : "--") + name, isOn, help));
            continue;
        }
        options.append(toOption({name, "--" + name,
                                 kind.endsWith(u"integer") ? "int"
                                 : kind.endsWith(u"float") ? "float"
                                                           : "str",
                                 fallback, isEnum ? call->find(u"enum_values", 2) : nullptr, help,
                                 kind.startsWith(u"multi") ? Option::Form::Repeated : Option::Form::Value,
                                 required.contains(name) || call->says(u"required"), call->doubt > 0}));
    }
    return options;
}

QList<Option> readHuggingFace(const python::Trace &trace)
{
    QList<Option> options;
    for (const Value *call : trace.calls) {
        const bool isParser = call->isCallOf(u"HfArgumentParser") || call->isCallOf(u"TrlParser");
        const Value *types = isParser ? call->find(u"dataclass_types", 0) : nullptr;
        if (!types)
            continue;
        addFields(*types, options);
        for (const Value *type : types->is(List) ? types->items : QList<Value *>())
            addFields(*type, options);
        break;
    }
    return options;
}

} // namespace sortie::starters
