#include "starters/python/folding.h"
#include "starters/python/tracer.h"

#include <QScopedValueRollback>

namespace sortie::starters::python {
namespace {

using enum Value::Kind;

/// Enough for a helper that adds one option a call, and an end to recursion.
constexpr int mostCallsOfAFunction = 200;
constexpr qsizetype mostItems = 10'000;

bool isDecoratedWith(const Value &function, QStringView name)
{
    return std::ranges::any_of(function.items, [&](const Value *each) { return each->name() == name; });
}

} // namespace

Value *Tracer::evaluate(const Node &expression, Scope &scope)
{
    if (!expression || !proceed())
        return make();
    const QScopedValueRollback nesting(m_depth, m_depth + 1);
    Value *value = compute(expression, scope);
    if (value->source.isEmpty())
        value->source = expression.source();
    return value;
}

Value *Tracer::compute(const Node &expression, Scope &scope)
{
    const std::string_view type = expression.type();
    if (type == "identifier")
        return lookUp(expression.text(), scope);
    if (type == "true" || type == "false" || type == "none")
        return make(Value{type == "none" ? None : Bool, expression.text()});
    if (type == "ellipsis")
        return make(Value{External, "..."});
    if (type == "integer" || type == "float")
        return make(foldNumber(expression.text()));
    if (type == "string" || type == "concatenated_string")
        return string(expression, scope);
    if (type == "list" || type == "tuple" || type == "set" || type == "expression_list" ||
        type == "dictionary")
        return collection(expression, scope);
    if (type == "parenthesized_expression" || type == "type" || type == "as_pattern" || type == "await")
        return evaluate(expression.first(), scope);
    if (type == "assignment" || type == "augmented_assignment")
        return runAssignment(expression, scope);
    if (type == "attribute")
        return attribute(evaluate(expression.field("object"), scope), expression.field("attribute").text());
    if (type == "subscript" || type == "generic_type")
        return subscript(expression, scope);
    if (type == "call") {
        Value *callee = evaluate(expression.field("function"), scope);
        if (callee->is(External) && callee->text == u"super" && scope.self && scope.outer->definedClass)
            return make(Value{External, "super", {scope.outer->definedClass}, {}, scope.self});
        Value arguments{Call};
        gather(expression.field("arguments"), scope, arguments);
        return call(callee, arguments);
    }
    if (type == "lambda") {
        Value *function = make(Value{Function, "lambda"});
        m_definitions[function] = {&scope, expression.field("body")};
        return function;
    }
    return operation(expression, scope);
}

Value *Tracer::lookUp(const QString &name, const Scope &scope)
{
    for (const Scope *each = &scope; each; each = each->outer) {
        // A method does not see its class's names.
        if (Value *value = each->definedClass && each != &scope ? nullptr : each->names.value(name))
            return value;
    }
    return make(Value{External, name});
}

Value *Tracer::string(const Node &literal, Scope &scope)
{
    QString text;
    QString prefix;
    for (const Node &part : literal.children()) {
        if (part.type() == "string_start") {
            prefix = part.text().toLower();
        } else if (part.type() == "string_content") {
            const QString content = prefix.contains('r') ? part.text() : withoutEscapes(part.text());
            text += prefix.contains('f') ? QString(content).replace("{{", "{").replace("}}", "}") : content;
        } else if (part.type() != "string_end") {
            const bool isNested = part.type() == "string";
            const Value *inner = evaluate(isNested ? part : part.first(), scope);
            if ((!isNested && part.children().size() > 1) || !(inner->isText() || inner->is(Int)) ||
                text.size() > mostItems)
                return make();
            text += inner->text;
        }
    }
    return make(Value{String, text});
}

Value *Tracer::collection(const Node &literal, Scope &scope)
{
    Value made{literal.type() == "dictionary" ? Dict : List};
    gather(literal, scope, made);
    return made.hasUnknowns ? make() : make(made);
}

void Tracer::gather(const Node &list, Scope &scope, Value &to)
{
    if (list.type() == "generator_expression") {
        to.hasUnknowns = true;
        return;
    }
    for (const Node &child : list.children()) {
        const std::string_view type = child.type();
        if (type == "keyword_argument") {
            to.members.append({child.field("name").text(), evaluate(child.field("value"), scope)});
        } else if (type == "pair") {
            const Value *key = evaluate(child.field("key"), scope);
            to.hasUnknowns = to.hasUnknowns || !key->is(String);
            to.members.removeIf([&](const Value::Member &member) { return member.name == key->text; });
            to.members.append({key->text, evaluate(child.field("value"), scope)});
        } else if (type == "list_splat" || type == "dictionary_splat") {
            const Value *spread = evaluate(child.first(), scope);
            const bool isKnown =
                (spread->is(List) || spread->is(Dict)) && to.items.size() + to.members.size() < mostItems;
            to.hasUnknowns = to.hasUnknowns || !isKnown;
            if (isKnown) {
                to.items += spread->items;
                to.members = spread->members + to.members;
            }
        } else {
            to.items.append(evaluate(child, scope));
        }
    }
}

Value *Tracer::operation(const Node &expression, Scope &scope)
{
    const std::string_view type = expression.type();
    const QList<Node> parts = expression.children();
    if (type == "unary_operator") {
        return make(
            foldOperator(expression.field("operator").text(), {Int, "0"}, *evaluate(parts.value(0), scope)));
    }
    if (type == "not_operator") {
        const std::optional<bool> truth = truthOf(*evaluate(parts.value(0), scope));
        return truth ? make(Value{Bool, *truth ? "False" : "True"}) : make();
    }
    if (type == "conditional_expression" && parts.size() == 3) {
        if (const std::optional<bool> truth = truthOf(*evaluate(parts[1], scope)))
            return evaluate(parts[*truth ? 0 : 2], scope);
        evaluate(parts[0], scope);
        evaluate(parts[2], scope);
        return make();
    }
    if (parts.size() != 2 || !(type.ends_with("_operator") || type == "union_type"))
        return make();
    const QString sign = QString::fromUtf8(QByteArrayView(parts[0].source().end(), parts[1].source().begin()))
                             .remove('\\')
                             .simplified();
    Value *left = evaluate(parts[0], scope);
    Value *right = evaluate(parts[1], scope);
    if (type != "boolean_operator")
        return make(foldOperator(sign, *left, *right));
    const std::optional<bool> truth = truthOf(*left);
    return !truth ? make() : *truth == (sign == u"or") ? left : right;
}

Value *Tracer::subscript(const Node &expression, Scope &scope)
{
    const QList<Node> parts = expression.children();
    const Value *object = evaluate(parts.value(0), scope);
    Value result{Call, object->text};
    for (const Node &index : expression.type() == "generic_type" ? parts.value(1).children() : parts.mid(1))
        result.items.append(evaluate(index, scope));
    if (result.items.isEmpty())
        return make();
    const Value &index = *result.items.first();
    if (object->is(Dict) && index.is(String) && object->find(index.text))
        return std::ranges::find(object->members, index.text, &Value::Member::name)->value;
    if (object->is(List) && index.is(Int) && object->items.value(index.text.toInt()))
        return object->items[index.text.toInt()];
    if (object->is(External) && object->text == u".parents" && object->owner->is(Path) && index.is(Int)) {
        const QString up = QString("/..").repeated(std::clamp(index.text.toInt(), 0, 50) + 1);
        return make(Value{Path, QDir::cleanPath(object->owner->text + up)});
    }
    return object->is(External) ? make(result) : make();
}

Value *Tracer::inherited(const Value *type, const QString &name, int depth)
{
    if (!type->is(Class) || depth > 20 || !proceed())
        return nullptr;
    Value *found = m_definitions[type].scope->names.value(name);
    for (const Value *base : type->items)
        found = found ? found : inherited(base, name, depth + 1);
    return found;
}

Value *Tracer::attribute(Value *object, const QString &name)
{
    const bool isSuper = object->is(External) && object->text == u"super" && object->owner;
    if (object->is(External) && !isSuper)
        return make(Value{External, object->text + '.' + name, {}, {}, object->owner});
    if (object->is(Module)) {
        Value *found = m_definitions[object].scope->names.value(name);
        found = found ? found : loadModule(object->text + '/' + name);
        return found ? found : make();
    }
    Value *found = nullptr;
    if (isSuper) {
        for (const Value *base : std::as_const(object->items.first()->items))
            found = found ? found : inherited(base, name);
        object = object->owner;
    } else if (object->is(Instance)) {
        if (Value *own = m_definitions[object].scope->names.value(name))
            return own;
        found = inherited(object->owner, name);
    } else {
        found = inherited(object, name);
    }
    if (!found) {
        const std::optional<Value> folded = foldAttribute(*object, name);
        return make(folded ? *folded : Value{External, '.' + name, {}, {}, object});
    }
    const bool binds = found->is(Function) && !isDecoratedWith(*found, u"staticmethod") &&
                       (object->is(Instance) || isDecoratedWith(*found, u"classmethod"));
    if (!binds)
        return found;
    // A bound method keeps its object and the function itself.
    Value *method = make(Value{Function, name, {}, {{"function", found}}, object});
    return isDecoratedWith(*found, u"property") ? call(method, {Call}) : method;
}

Value *Tracer::call(Value *callee, Value arguments)
{
    if (callee->is(Class))
        return instantiate(callee, arguments);
    if (callee->is(Function) && callee->owner) {
        arguments.items.prepend(callee->owner);
        return callFunction(callee->members.first().value, arguments);
    }
    if (callee->is(Function))
        return callFunction(callee, arguments);
    Value *function =
        arguments.items.size() == 1 && arguments.items[0]->is(Function) ? arguments.items[0] : nullptr;
    const bool decorates = callee->is(Call) || callee->text == u"staticmethod" ||
                           callee->text == u"classmethod" || callee->text == u"property";
    if (function && decorates) {
        function->items.prepend(callee);
        m_trace.calls.append(make(Value{Call, "@", {function}, {}, callee}));
        return function;
    }
    if (callee->is(Call))
        return callExternal({External, ".__call__", {}, {}, callee}, arguments);
    return callee->is(External) ? callExternal(*callee, arguments) : make();
}

Value *Tracer::callExternal(const Value &callee, Value arguments)
{
    arguments.text = callee.text;
    arguments.owner = callee.owner;
    if (const std::optional<Value> folded = foldCall(arguments))
        return make(*folded);
    if (callee.text == u"dict" && arguments.items.isEmpty() && !arguments.hasUnknowns)
        return make(Value{Dict, {}, {}, arguments.members});
    if (Value *object = callee.owner; object && (object->is(List) || object->is(Dict))) {
        Value list{List};
        for (const Value::Member &member : std::as_const(object->members)) {
            Value *key = make(Value{String, member.name});
            list.items.append(callee.name() == u"keys" ? key : make(Value{List, {}, {key, member.value}}));
        }
        if (callee.name() == u"keys" || callee.name() == u"items")
            return make(list);
        if (callee.name() != u"get")
            object->kind = Unknown; // The method may have changed it.
    }
    Value *made = make(arguments);
    m_trace.calls.append(made);
    // A library that is handed a function, as by app.run(main) or field(default_factory=...), calls it.
    if (Value *function = made->items.value(0); function && function->is(Function))
        call(function, {.kind = Call, .hasUnknowns = true});
    for (Value::Member &member : made->members) {
        if (member.name == u"default_factory" && member.value->is(Function))
            member.value = call(member.value, {Call});
    }
    return made;
}

Value *Tracer::callFunction(Value *function, const Value &arguments)
{
    if (function->owner || ++m_definitions[function].calls > mostCallsOfAFunction || !proceed())
        return make();
    const QScopedValueRollback nesting(m_depth, m_depth + 1);
    const bool isWrapped =
        std::ranges::any_of(function->items, [](const Value *each) { return each->is(Call); });
    if (isWrapped)
        m_trace.calls.append(make(Value{Call, ".__call__", {}, {}, function}));
    const Definition definition = m_definitions[function];
    Scope &scope = *makeScope(definition.scope, definition.scope->file);
    scope.self = arguments.items.value(0);
    QList<Value *> items = arguments.items;
    QList<Value::Member> keywords = arguments.members;
    for (const Value::Member &parameter : std::as_const(function->members)) {
        const auto given = std::ranges::find(keywords, parameter.name, &Value::Member::name);
        Value *value = arguments.hasUnknowns || isWrapped ? nullptr : parameter.value;
        if (parameter.name.startsWith(u"**")) {
            value = arguments.hasUnknowns ? nullptr : make(Value{Dict, {}, {}, keywords});
        } else if (parameter.name.startsWith('*')) {
            value = arguments.hasUnknowns ? nullptr : make(Value{List, {}, std::exchange(items, {})});
        } else if (!items.isEmpty()) {
            value = items.takeFirst();
        } else if (given != keywords.end()) {
            value = given->value;
            keywords.erase(given);
        }
        scope.names[QString(parameter.name).remove('*')] = value ? value : make();
    }
    if (definition.body.type() != "block")
        return evaluate(definition.body, scope);
    run(definition.body, scope);
    return scope.result ? scope.result : make();
}

Value *Tracer::instantiate(Value *type, Value arguments)
{
    Value *instance = make(Value{Instance, type->text, {}, {}, type});
    Scope *own = makeScope(nullptr, {});
    m_definitions[instance] = {own};
    if (inherited(type, "__init__")) {
        call(attribute(instance, "__init__"), arguments);
        return instance;
    }
    // A dataclass, or the like.
    for (qsizetype i = 0; i < type->members.size(); ++i) {
        if (arguments.hasUnknowns || i < arguments.items.size())
            own->names[type->members[i].name] = arguments.items.value(i, make());
    }
    for (const Value::Member &keyword : std::as_const(arguments.members))
        own->names[keyword.name] = keyword.value;
    return instance;
}

} // namespace sortie::starters::python
