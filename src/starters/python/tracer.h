#pragma once

#include "starters/python/syntax.h"
#include "starters/python/trace.h"

#include <QDir>
#include <QHash>

#include <deque>
#include <optional>

namespace sortie::starters::python {

/// Makes a Trace, and owns its values. Statements are in tracer.cpp, and expressions in expressions.cpp.
class Tracer {
public:
    Tracer(const QString &folder, std::stop_token stop) : m_folder(folder), m_stop(std::move(stop)) {}

    Result<Trace> follow(const QString &script);

private:
    struct Scope {
        Scope *outer = nullptr;
        QString file; ///< Relative to the project.
        int doubt = 0;
        QHash<QString, Value *> names;
        Value *definedClass = nullptr; ///< The class whose body this is.
        Value *self = nullptr;
        Value *result = nullptr;
        bool hasReturned = false;
    };

    /// What the tracer alone needs of a function, class, instance or module.
    struct Definition {
        Scope *scope = nullptr;
        Node body;
        int calls = 0;
    };

    Value *make(Value value = {});
    Value *make(const std::optional<Value> &value) { return make(value.value_or(Value())); }
    Scope *makeScope(Scope *outer, const QString &file);
    /// Counts a step. False once the work has to end.
    bool proceed();

    void run(const Node &statement, Scope &scope);
    void runInDoubt(const Node &statement, Scope &scope);
    void runIf(const Node &statement, Scope &scope);
    void runFor(const Node &statement, Scope &scope);
    void runImport(const Node &statement, Scope &scope);
    void runImportFrom(const Node &statement, Scope &scope);
    Value *runAssignment(const Node &assignment, Scope &scope);
    void assign(const Node &target, Value *value, Scope &scope);
    /// What a name holds that may have either value.
    Value *either(Value *before, Value *after);
    Value *define(const Node &definition, Scope &scope);
    Value *defineFunction(const Node &definition, Scope &scope);
    Value *defineClass(const Node &definition, Scope &scope);

    Value *importModule(const QString &name, const Scope &scope);
    /// `path` is relative to the project and has no suffix. Null where the project has no such module.
    Value *loadModule(const QString &path);
    Scope *startModule(const QString &file, const QString &name);

    Value *evaluate(const Node &expression, Scope &scope);
    Value *compute(const Node &expression, Scope &scope);
    Value *lookUp(const QString &name, const Scope &scope);
    Value *string(const Node &literal, Scope &scope);
    Value *collection(const Node &literal, Scope &scope);
    Value *operation(const Node &expression, Scope &scope);
    Value *subscript(const Node &expression, Scope &scope);
    Value *attribute(Value *object, const QString &name);
    Value *inherited(const Value *type, const QString &name, int depth = 0);
    /// Adds the arguments in a call's brackets, or the items of a literal, to `to`.
    void gather(const Node &list, Scope &scope, Value &to);
    Value *call(Value *callee, Value arguments);
    Value *callExternal(const Value &callee, Value arguments);
    Value *callFunction(Value *function, const Value &arguments);
    Value *instantiate(Value *type, Value arguments);

    QDir m_folder;
    std::stop_token m_stop;
    QString m_script;
    Trace m_trace;
    std::deque<SyntaxTree> m_trees;
    std::deque<Value> m_values;
    std::deque<Scope> m_scopes;
    QHash<const Value *, Definition> m_definitions;
    QHash<QString, Value *> m_modules;
    int m_steps = 0;
    int m_lastStep = 0;
    int m_depth = 0;
    int m_doubt = 0;
};

} // namespace sortie::starters::python
