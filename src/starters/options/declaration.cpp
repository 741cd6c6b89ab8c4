#include "spec/params.h"
#include "starters/options/readers.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::starters {
namespace {

using python::Value;
using enum Value::Kind;
using Type = spec::Param::Type;

/// How to spell the value so that `type` makes the same of it again; nothing where there is no such way.
std::optional<QString> spelling(const Value &value, const QString &type)
{
    const bool isText = value.is(String) || (value.is(Path) && type == u"Path");
    const bool isNumber = (value.is(Int) && type == u"int") || (value.isNumber() && type == u"float");
    static const QRegularExpression awkward(R"([\x00-\x1f]|\$\{\{)");
    if ((!isText && !isNumber) || value.text.contains(python::projectRoot) || value.text.contains(awkward))
        return std::nullopt;
    return value.text;
}

std::optional<QString> listSpelling(const Value &list, const QString &type)
{
    QStringList words;
    for (const Value *item : list.items) {
        const std::optional<QString> word = spelling(*item, type);
        const bool isPlain = type == u"str" || type == u"int" || type == u"float";
        if (!word || !isPlain || word->isEmpty() || word->contains(' ') || word->startsWith('-'))
            return std::nullopt;
        words.append(*word);
    }
    return list.is(List) ? std::optional(words.join(' ')) : std::nullopt;
}

QStringList choicesOf(const Declaration &declared)
{
    QStringList choices;
    const Value *given = declared.choices;
    if (!given || !(given->is(List) || given->is(Class) || given->isCallOf(u"Literal")))
        return choices;
    QList<Value *> values = given->is(Class) ? QList<Value *>() : given->items;
    for (const Value::Member &member : given->members)
        values.append(member.value);
    for (const Value *choice : std::as_const(values)) {
        if (!choice || choice->is(None))
            continue;
        const std::optional<QString> word = spelling(*choice, declared.type);
        if (!word)
            return {};
        if (!word->isEmpty())
            choices.append(*word);
    }
    return choices;
}

bool isCredential(const QString &name)
{
    static const QRegularExpression names(R"((api_?key|secret|password|(^|hf_|hub_|auth_|access_)token)$)");
    return name.toLower().contains(names);
}

} // namespace

QString withDefaultNoted(const QString &help, const QString &fallback)
{
    const QString shown = fallback.simplified();
    if (shown.isEmpty() || shown.size() > 80)
        return help;
    const QString note = Tr::tr("Left empty, it is %1.").arg(shown);
    return help.isEmpty() ? note : help + (help.back().isLetterOrNumber() ? ". " : " ") + note;
}

Option toOption(const Declaration &declared)
{
    Option option{{.name = declared.name, .help = declared.help.simplified()}, declared.form};
    spec::Param &param = option.param;
    const bool isList = declared.form == Option::Form::List || declared.form == Option::Form::Repeated;
    // With "=", a value that starts with a dash is not taken for another option.
    if (!declared.flag.isEmpty())
        option.prefix =
            declared.flag + (declared.form == Option::Form::List || declared.flag.size() == 2 ? ' ' : '=');
    if (!isList) {
        param.type = declared.type == u"int"     ? Type::Int
                     : declared.type == u"float" ? Type::Float
                                                 : Type::String;
        param.choices = choicesOf(declared);
    }
    const Value *fallback = declared.fallback && !declared.fallback->is(None) ? declared.fallback : nullptr;
    if (fallback && fallback->isText())
        option.path = fallback->text;
    if (!declared.isRequired)
        param.defaultValue = "";
    if (fallback && !isCredential(declared.name)) {
        const auto spelt =
            isList ? listSpelling(*fallback, declared.type) : spelling(*fallback, declared.type);
        if (spelt && (declared.isRequired || !declared.isDoubtful) && spec::checkParam(param, *spelt))
            param.defaultValue = *spelt;
        else if (!declared.isRequired && !fallback->text.endsWith(u"SUPPRESS"))
            param.help = withDefaultNoted(param.help, QString::fromUtf8(fallback->source));
    }
    if (isList)
        param.help = QString(Tr::tr("Values, with spaces between them.") + ' ' + param.help).trimmed();
    return option;
}

Option toSwitch(const QString &name, const QString &word, bool fallback, const QString &help)
{
    return {{name, Type::Bool, fallback ? "true" : "false", {}, {}, {}, help.simplified()},
            Option::Form::Switch,
            word};
}

Option toCount(const Declaration &declared)
{
    return {{declared.name, Type::Int, "0", 0, {}, {}, declared.help}, Option::Form::Count, declared.flag};
}

Option toSubcommand(const QString &word)
{
    return {{}, Option::Form::Subcommand, word};
}

void applyAnnotation(const Value *annotation, Declaration &declared, Option::Form formOfLists)
{
    if (!annotation)
        return;
    const QString name = annotation->name().toLower();
    if (annotation->is(External)) {
        declared.type = annotation->name();
    } else if (annotation->is(Call) && name == u"literal") {
        declared.type = typeOf(annotation->items.value(0));
        declared.choices = annotation;
    } else if (annotation->is(Call)) {
        if (name == u"list" || name == u"sequence" || name == u"tuple")
            declared.form = name == u"tuple" ? Option::Form::List : formOfLists;
        applyAnnotation(annotation->items.value(0), declared, formOfLists);
    } else if (annotation->is(Class)) {
        declared.choices = annotation; // An Enum.
    }
}

QString typeOf(const Value *value)
{
    if (value && value->is(List))
        value = value->items.value(0);
    return !value             ? "str"
           : value->is(Int)   ? "int"
           : value->is(Float) ? "float"
           : value->is(Bool)  ? "bool"
                              : "str";
}

QStringList namesIn(const Value &call, qsizetype from)
{
    QStringList names;
    for (const Value *item : call.items.mid(from)) {
        if (item->is(String))
            names.append(item->text);
    }
    return names;
}

QString variableOf(QString flag)
{
    return flag.replace('-', ' ').trimmed().replace(' ', '_');
}

QString longFlag(const QStringList &flags)
{
    const auto found =
        std::ranges::find_if(flags, [](const QString &flag) { return flag.startsWith(u"--"); });
    return found == flags.end() ? flags.value(0) : *found;
}

qsizetype trainingCommand(const QStringList &names)
{
    for (const char *pattern : {"train", "fit", "fine.?tune", ".*train.*", "run|main"}) {
        if (const qsizetype found = names.indexOf(QRegularExpression(pattern)); found >= 0)
            return found;
    }
    return names.size() == 1 ? 0 : -1;
}

} // namespace sortie::starters
