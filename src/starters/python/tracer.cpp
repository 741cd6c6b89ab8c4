#include "starters/python/tracer.h"

#include "spec/textfile.h"
#include "starters/python/folding.h"

#include <QScopedValueRollback>

namespace sortie::starters::python {
namespace {

using enum Value::Kind;

constexpr int mostSteps = 1'000'000;
constexpr int mostStepsOfAStatement = 150'000;
constexpr int deepest = 200;
constexpr std::size_t mostModules = 400;

} // namespace

Result<Trace> traceScript(const QString &folder, const QString &script, const std::stop_token &stop)
{
    const auto tracer = std::make_shared<Tracer>(folder, stop);
    SORTIE_LET(trace, tracer->follow(script));
    trace.storage = tracer;
    return trace;
}

Result<Trace> Tracer::follow(const QString &script)
{
    m_script = script;
    SORTIE_LET(file, spec::readTextFile(m_folder.filePath(script)));
    const SyntaxTree &tree = m_trees.emplace_back(file.text.toUtf8());
    m_trace.hasSyntaxErrors = tree.hasErrors();
    Scope &scope = *startModule(script, "__main__");
    // So that importing a large package leaves steps for the statements that declare the options.
    for (const Node &statement : tree.root().children()) {
        m_lastStep = std::min(m_steps + mostStepsOfAStatement, mostSteps);
        run(statement, scope);
    }
    return m_trace;
}

Value *Tracer::make(Value value)
{
    value.doubt = m_doubt;
    return &m_values.emplace_back(std::move(value));
}

Tracer::Scope *Tracer::makeScope(Scope *outer, const QString &file)
{
    return &m_scopes.emplace_back(Scope{outer, file, m_doubt});
}

bool Tracer::proceed()
{
    if (m_steps >= m_lastStep || m_stop.stop_requested()) {
        m_trace.isCutShort = true;
        return false;
    }
    ++m_steps;
    return m_depth < deepest;
}

void Tracer::run(const Node &statement, Scope &scope)
{
    if (scope.hasReturned || !proceed())
        return;
    const QScopedValueRollback nesting(m_depth, m_depth + 1);
    const std::string_view type = statement.type();
    if (type == "module" || type == "block" || type == "try_statement" || type == "else_clause" ||
        type == "finally_clause" || type == "with_statement" || type == "with_clause") {
        for (const Node &child : statement.children())
            run(child, scope);
    } else if (type == "expression_statement" || type == "with_item" || type == "raise_statement") {
        // The last is for `raise SystemExit(main())`.
        evaluate(statement.first(), scope);
    } else if (type == "if_statement") {
        runIf(statement, scope);
    } else if (type == "for_statement") {
        runFor(statement, scope);
    } else if (type == "while_statement") {
        runInDoubt(statement.field("body"), scope);
    } else if (type == "import_statement") {
        runImport(statement, scope);
    } else if (type == "import_from_statement") {
        runImportFrom(statement, scope);
    } else if (type.ends_with("_definition")) {
        const Node inner = statement.field("definition");
        scope.names[(inner ? inner : statement).field("name").text()] = define(statement, scope);
    } else if (type == "return_statement") {
        scope.result = either(scope.result, evaluate(statement.first(), scope));
        scope.hasReturned = m_doubt == scope.doubt;
    } else if (type == "global_statement") {
        for (const Node &name : statement.children()) {
            if (scope.outer && lookUp(name.text(), scope)->isConstant())
                scope.outer->names[name.text()] = make();
        }
    }
}

void Tracer::runInDoubt(const Node &statement, Scope &scope)
{
    const QScopedValueRollback doubting(m_doubt, m_doubt + 1);
    run(statement, scope);
}

void Tracer::runIf(const Node &statement, Scope &scope)
{
    const QScopedValueRollback restoring(m_doubt);
    QList<Node> clauses = statement.children().mid(2);
    clauses.prepend(statement);
    for (const Node &clause : std::as_const(clauses)) {
        if (clause.type() == "else_clause")
            return run(clause, scope);
        const std::optional<bool> holds = truthOf(*evaluate(clause.field("condition"), scope));
        if (!holds)
            ++m_doubt;
        if (holds != false)
            run(clause.field("consequence"), scope);
        if (holds == true)
            return;
    }
}

void Tracer::runFor(const Node &statement, Scope &scope)
{
    const Value sequence = *evaluate(statement.field("right"), scope);
    if (!sequence.is(List) || sequence.items.size() > 200) {
        assign(statement.field("left"), make(), scope);
        return runInDoubt(statement.field("body"), scope);
    }
    for (Value *item : sequence.items) {
        assign(statement.field("left"), item, scope);
        run(statement.field("body"), scope);
    }
}

Value *Tracer::runAssignment(const Node &assignment, Scope &scope)
{
    const Node target = assignment.field("left");
    Value *value = assignment.field("right") ? evaluate(assignment.field("right"), scope) : nullptr;
    if (assignment.type() == "augmented_assignment")
        value = make();
    if (scope.definedClass)
        scope.definedClass->members.append(
            {target.text(), value,
             assignment.field("type") ? evaluate(assignment.field("type"), scope) : nullptr});
    if (!value)
        return make();
    assign(target, value, scope);
    return value;
}

void Tracer::assign(const Node &target, Value *value, Scope &scope)
{
    const auto store = [&](Scope &place, const QString &name) {
        place.names[name] = m_doubt > place.doubt ? either(place.names.value(name), value) : value;
    };
    const std::string_view type = target.type();
    if (type == "identifier") {
        store(scope, target.text());
    } else if (type == "attribute") {
        const Value *object = evaluate(target.field("object"), scope);
        if (!object->is(Function) && m_definitions.contains(object))
            store(*m_definitions[object].scope, target.field("attribute").text());
    } else if (type == "subscript") {
        if (Value *changed = evaluate(target.field("value"), scope); changed->isConstant())
            changed->kind = Unknown;
    } else if (proceed()) {
        const QScopedValueRollback nesting(m_depth, m_depth + 1);
        const QList<Node> parts = target.children();
        const bool fits = value->is(List) && value->items.size() == parts.size();
        for (qsizetype i = 0; i < parts.size(); ++i)
            assign(parts[i], fits ? value->items[i] : make(), scope);
    }
}

Value *Tracer::either(Value *before, Value *after)
{
    if (!before || !after->isConstant())
        return after;
    if (!before->isConstant())
        return before;
    const bool isSame = before->kind == after->kind && before->kind < List && before->text == after->text;
    return isSame ? before : make();
}

Value *Tracer::define(const Node &definition, Scope &scope)
{
    if (definition.type() == "function_definition")
        return defineFunction(definition, scope);
    if (definition.type() == "class_definition")
        return defineClass(definition, scope);
    Value *defined = define(definition.field("definition"), scope);
    const QList<Node> decorators = definition.children();
    for (auto each = decorators.crbegin(); each != decorators.crend(); ++each) {
        if (each->type() != "decorator" || !defined->is(Function))
            continue;
        Value *decorator = evaluate(each->first(), scope);
        // The function stays what it is: a wrapper nearly always ends by calling it.
        call(decorator, {Call, {}, {defined}});
    }
    return defined;
}

Value *Tracer::defineFunction(const Node &definition, Scope &scope)
{
    Value function{Function, definition.field("name").text()};
    for (const Node &parameter : definition.field("parameters").children()) {
        if (parameter.type().ends_with("_separator"))
            continue;
        const Node name = parameter.type().ends_with("parameter") ? parameter.first() : parameter;
        const Node fallback = parameter.field("value");
        const Node type = parameter.field("type");
        function.members.append({name.text(), fallback ? evaluate(fallback, scope) : nullptr,
                                 type ? evaluate(type, scope) : nullptr});
    }
    Value *made = make(function);
    m_definitions[made] = {&scope, definition.field("body")};
    return made;
}

Value *Tracer::defineClass(const Node &definition, Scope &scope)
{
    Value *type = make(Value{Class, definition.field("name").text()});
    gather(definition.field("superclasses"), scope, *type);
    type->members.clear();
    Scope *body = makeScope(&scope, scope.file);
    body->definedClass = type;
    m_definitions[type] = {body};
    run(definition.field("body"), *body);
    return type;
}

void Tracer::runImport(const Node &statement, Scope &scope)
{
    for (const Node &entry : statement.children()) {
        if (entry.type() == "aliased_import") {
            scope.names[entry.field("alias").text()] = importModule(entry.field("name").text(), scope);
            continue;
        }
        const QString top = entry.text().section('.', 0, 0);
        scope.names[top] = importModule(top, scope);
        importModule(entry.text(), scope);
    }
}

void Tracer::runImportFrom(const Node &statement, Scope &scope)
{
    Value *module = importModule(statement.field("module_name").text(), scope);
    for (const Node &entry : statement.children().mid(1)) {
        if (entry.type() == "aliased_import") {
            scope.names[entry.field("alias").text()] = attribute(module, entry.field("name").text());
        } else if (entry.type() != "wildcard_import") {
            scope.names[entry.text()] = attribute(module, entry.text());
        } else if (module->is(Module)) {
            const QHash<QString, Value *> names = m_definitions[module].scope->names;
            for (auto each = names.cbegin(); each != names.cend(); ++each) {
                if (!each.key().startsWith('_'))
                    scope.names[each.key()] = each.value();
            }
        }
    }
}

Value *Tracer::importModule(const QString &name, const Scope &scope)
{
    qsizetype dots = 0;
    while (dots < name.size() && name[dots] == '.')
        ++dots;
    const QString path = name.mid(dots).replace('.', '/');
    if (dots > 0) {
        m_trace.importsRelatively = m_trace.importsRelatively || scope.file == m_script;
        Value *module = loadModule(scope.file + QString("/..").repeated(dots) + '/' + path);
        return module ? module : make();
    }
    const QString beside = QFileInfo(m_script).path();
    for (const QString &place : {beside, QString("src"), QString(".")}) {
        if (Value *module = loadModule(place + '/' + path)) {
            m_trace.importsFromRoot = m_trace.importsFromRoot || (place == u"." && beside != u".");
            return module;
        }
    }
    return make(Value{External, name});
}

Value *Tracer::loadModule(const QString &path)
{
    const QString clean = QDir::cleanPath(path);
    if (m_modules.contains(clean))
        return m_modules[clean];
    QString file = clean + "/__init__.py";
    if (!m_folder.exists(file))
        file = clean + ".py";
    // A folder without code, such as the wandb/ that a run leaves, does not hide the library of its name.
    const bool hasFile = m_folder.exists(file);
    const QDir package(m_folder.filePath(clean));
    if (clean.startsWith(u"..") || (!hasFile && clean != u"src" && package.entryList({"*.py"}).isEmpty()))
        return m_modules[clean] = nullptr;

    Value *module = m_modules[clean] = make(Value{Module, clean});
    Scope *scope = startModule(file, clean);
    m_definitions[module] = {scope};
    if (hasFile && m_trees.size() < mostModules) {
        if (const auto read = spec::readTextFile(m_folder.filePath(file)))
            run(m_trees.emplace_back(read->text.toUtf8()).root(), *scope);
        else
            m_trace.unreadModules.append(read.error().message);
    }
    return module;
}

Tracer::Scope *Tracer::startModule(const QString &file, const QString &name)
{
    Scope *scope = makeScope(nullptr, file);
    scope->names["__name__"] = make(Value{String, name});
    scope->names["__file__"] = make(Value{String, projectRoot + '/' + file});
    return scope;
}

} // namespace sortie::starters::python
