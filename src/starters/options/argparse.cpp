#include "starters/options/readers.h"

#include <QHash>
#include <QSet>

namespace sortie::starters {
namespace {

using python::Value;
using enum Value::Kind;
using Form = Option::Form;

/// One call of add_argument().
struct Argument {
    const Value *call = nullptr;
    QString flag;
    QString dest;
    QString action;
    const Value *fallback = nullptr;
    bool isDoubtful = false;
};

struct Parser {
    QList<Argument> arguments;
    QHash<QString, const Value *> defaults;
    bool hasUnknownDefaults = false; ///< As when they are loaded from a file that an option names.
    QStringList commandNames;
    QList<const Value *> commands;
};

bool isPlainFlag(const Argument &argument)
{
    return argument.action == u"store_true" || argument.action == u"store_false";
}

Argument toArgument(const Value &call)
{
    Argument argument{&call, longFlag(namesIn(call)), call.textOf(u"dest"), {}, call.find(u"default")};
    if (argument.dest.isEmpty())
        argument.dest = variableOf(argument.flag);
    if (!argument.flag.startsWith('-'))
        argument.flag.clear();
    argument.action = call.find(u"action") ? call.find(u"action")->name() : "store";
    return argument;
}

Declaration declarationOf(const Argument &argument)
{
    const Value &call = *argument.call;
    Declaration declared{argument.dest, argument.flag, "str", argument.fallback, call.find(u"choices")};
    if (const Value *type = call.find(u"type"))
        declared.type = type->is(External) ? type->name() : QString();
    declared.help = call.textOf(u"help").replace("%%", "%");
    if (argument.fallback)
        declared.help.replace("%(default)s", QString::fromUtf8(argument.fallback->source));
    const Value *count = call.find(u"nargs");
    const bool isOptional =
        count && (count->text == u"?" || count->text == u"*" || count->name() == u"REMAINDER");
    if (argument.action == u"append" || (count && count->text != u"?"))
        declared.form = count ? Form::List : Form::Repeated;
    declared.isRequired = call.says(u"required") || (argument.flag.isEmpty() && !isOptional);
    // Any other action adds to its default, or does what only the script knows.
    declared.isDoubtful = argument.isDoubtful || argument.action != u"store";
    return declared;
}

/// `siblings` share its destination, as --amp and --no-amp do.
std::optional<Option> optionFor(const Argument &argument, const QList<Argument> &siblings)
{
    const Declaration declared = declarationOf(argument);
    const Value *fallback = siblings.first().fallback;
    const bool isKnown = fallback && fallback->is(Bool);
    if (argument.action == u"help" || argument.action == u"version")
        return std::nullopt;
    if (isPlainFlag(argument) && (isKnown || (!fallback && isPlainFlag(siblings.first())))) {
        const bool isOn = isKnown ? fallback->isTrue() : siblings.first().action == u"store_false";
        if (isOn == (argument.action == u"store_true"))
            return std::nullopt; // It changes nothing.
        return toSwitch(argument.dest, argument.flag, isOn, declared.help);
    }
    if (isPlainFlag(argument) || argument.action.endsWith(u"_const"))
        return toSwitch(variableOf(argument.flag), argument.flag, false, declared.help);
    if (argument.action == u"count")
        return toCount(declared);
    const bool isOn = isKnown && fallback->isTrue();
    if (argument.action == u"BooleanOptionalAction")
        return toSwitch(argument.dest, isOn ? "--no-" + argument.flag.mid(2) : argument.flag, isOn,
                        declared.help);
    const bool takesTruth = declared.type == u"bool" || (isKnown && argument.call->find(u"type") &&
                                                         declared.type != u"str" && declared.type != u"int");
    if (takesTruth && !declared.isRequired && declared.form == Form::Value && !argument.flag.isEmpty()) {
        // To bool(), every text is true but the empty one.
        const QString off = declared.type == u"bool" ? "=" : "=False";
        return toSwitch(argument.dest, argument.flag + (isOn ? off : "=True"), isOn, declared.help);
    }
    Declaration value = declared;
    value.isDoubtful = value.isDoubtful || siblings.size() > 1;
    return toOption(value);
}

class Reader {
public:
    explicit Reader(const python::Trace &trace)
    {
        for (const Value *call : trace.calls)
            take(*call);
    }

    QList<Option> options()
    {
        QList<Option> all;
        for (const Value *parser : std::as_const(m_parsed))
            addOptions(parser, all);
        return all;
    }

private:
    /// The parser that a group belongs to.
    static const Value *parserOf(const Value *object)
    {
        while (object && object->is(Call) && object->owner &&
               (object->name().endsWith(u"_group") || object->name() == u"add_subparsers"))
            object = object->owner;
        return object;
    }

    void take(const Value &call)
    {
        const QString name = call.name();
        if (const Value *parents = call.find(u"parents"); parents && parents->is(List)) {
            for (const Value *parent : parents->items) {
                const Parser inherited = m_parsers.value(parent);
                m_parsers[&call].arguments += inherited.arguments;
                m_parsers[&call].defaults.insert(inherited.defaults);
            }
        }
        const Value *owner = parserOf(call.owner);
        if (!owner)
            return;
        if (name == u"add_argument") {
            addArgument(call, *owner);
        } else if (name == u"set_defaults") {
            setDefaults(call, m_parsers[owner]);
        } else if (name == u"add_parser" && !call.textOf(u"name", 0).isEmpty()) {
            m_parsers[owner].commandNames.append(call.textOf(u"name", 0));
            m_parsers[owner].commands.append(&call);
        } else if (name.startsWith(u"parse_") && name.contains(u"args") && !m_parsed.contains(owner)) {
            // With a list of its own, the parser never looks at the command line.
            if (const Value *words = call.find(u"args", 0); !words || !words->is(List))
                m_parsed.append(owner);
        }
    }

    void addArgument(const Value &call, const Value &owner)
    {
        Argument argument = toArgument(call);
        if (argument.dest.isEmpty() || call.hasUnknowns)
            return;
        Parser &parser = m_parsers[&owner];
        if (!argument.fallback)
            argument.fallback = parser.defaults.value(
                argument.dest, owner.is(Call) ? owner.find(u"argument_default") : nullptr);
        argument.isDoubtful =
            call.doubt > owner.doubt || call.owner->isCallOf(u"add_mutually_exclusive_group");
        parser.arguments.removeIf([&](const Argument &earlier) {
            return !argument.flag.isEmpty() && earlier.flag == argument.flag;
        });
        parser.arguments.append(argument);
    }

    static void setDefaults(const Value &call, Parser &parser)
    {
        parser.hasUnknownDefaults = parser.hasUnknownDefaults || call.hasUnknowns;
        for (const Value::Member &member : call.members) {
            parser.defaults[member.name] = member.value;
            for (Argument &argument : parser.arguments) {
                if (argument.dest != member.name)
                    continue;
                argument.isDoubtful = argument.isDoubtful || call.doubt > argument.call->doubt;
                argument.fallback = member.value;
            }
        }
    }

    void addOptions(const Value *object, QList<Option> &all)
    {
        Parser parser = m_parsers.value(object);
        QHash<QString, QList<Argument>> byDest;
        for (Argument &argument : parser.arguments) {
            argument.isDoubtful = argument.isDoubtful || parser.hasUnknownDefaults;
            byDest[argument.dest].append(argument);
        }
        // Positional arguments go first, or an option that takes a list would swallow them.
        std::ranges::stable_partition(parser.arguments,
                                      [](const Argument &each) { return each.flag.isEmpty(); });
        for (const Argument &argument : std::as_const(parser.arguments)) {
            const QString key = argument.flag.isEmpty() ? argument.dest : argument.flag;
            const auto option =
                m_seen.contains(key) ? std::nullopt : optionFor(argument, byDest[argument.dest]);
            m_seen.insert(key);
            if (option)
                all.append(*option);
        }
        if (const qsizetype chosen = trainingCommand(parser.commandNames); chosen >= 0) {
            all.append(toSubcommand(parser.commandNames[chosen]));
            addOptions(parser.commands[chosen], all);
        }
    }

    QHash<const Value *, Parser> m_parsers;
    QList<const Value *> m_parsed;
    QSet<QString> m_seen;
};

} // namespace

QList<Option> readArgparse(const python::Trace &trace)
{
    return Reader(trace).options();
}

} // namespace sortie::starters
