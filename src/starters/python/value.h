#pragma once

#include <QList>
#include <QString>

namespace sortie::starters::python {

/// Stands for the project's folder in paths that a script derives from `__file__`.
inline const QString projectRoot = "/<project>";

/// What a Python expression comes to, as far as that can be told without running anything.
struct Value {
    enum class Kind {
        None,
        Bool,
        Int,
        Float,
        String,
        Path,
        List, ///< Also a tuple or a set.
        Dict,
        Unknown,
        External, ///< A name from outside the project, such as `int` or `argparse.ArgumentParser`.
        Call,     ///< What calling or subscripting an External gave.
        Function,
        Class,
        Instance,
        Module,
    };

    /// A keyword argument, an entry of a Dict, a Function's parameter or a Class's field.
    struct Member {
        QString name;
        Value *value = nullptr; ///< Null for a parameter or field with no default.
        Value *annotation = nullptr;
    };

    Kind kind = Kind::Unknown;
    /// A scalar as Python prints it; the dotted name of an External or of a Call's callee; a definition's
    /// name.
    QString text;
    /// A List's items, a Call's positional arguments, a Function's decorators or a Class's bases.
    QList<Value *> items;
    QList<Member> members;
    Value *owner = nullptr;   ///< The object whose method this is or was.
    bool hasUnknowns = false; ///< A Call was also given `*` or `**` of something unknown.
    int doubt = 0;            ///< How many conditions that cannot be decided it was made under.
    QByteArrayView source;

    [[nodiscard]] bool is(Kind other) const { return kind == other; }
    [[nodiscard]] bool isConstant() const { return kind < Kind::Unknown; }
    [[nodiscard]] bool isNumber() const { return is(Kind::Int) || is(Kind::Float); }
    [[nodiscard]] bool isText() const { return is(Kind::String) || is(Kind::Path); }
    [[nodiscard]] bool isTrue() const { return is(Kind::Bool) && text == u"True"; }
    /// The last part of the dotted name.
    [[nodiscard]] QString name() const { return text.mid(text.lastIndexOf('.') + 1); }
    [[nodiscard]] bool isCallOf(QStringView function) const { return is(Kind::Call) && name() == function; }

    /// The member of that name, else the item at `position`, else null.
    [[nodiscard]] const Value *find(QStringView key, qsizetype position = -1) const
    {
        for (const Member &member : members) {
            if (member.name == key)
                return member.value;
        }
        return items.value(position);
    }
    /// Empty unless that is a string or a path.
    [[nodiscard]] QString textOf(QStringView key, qsizetype position = -1) const
    {
        const Value *found = find(key, position);
        return found && found->isText() ? found->text : QString();
    }
    [[nodiscard]] bool says(QStringView key) const { return find(key) && find(key)->isTrue(); }
};

} // namespace sortie::starters::python
