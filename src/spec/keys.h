#pragma once

#include "base/message.h"
#include "spec/scalars.h"

#include <QRegularExpression>

#include <vector>

namespace sortie::spec {

inline constexpr int formatVersion = 1;

/// Describes one key of the spec. The reader, the JSON Schema, completion and the form all follow it, so a
/// new key needs only an entry in keys.cpp and, for the launcher's sake, a member in JobSpec.
struct Key {
    enum class Type {
        Record,  ///< Fixed keys: `children`.
        Table,   ///< Names of the user's choosing, each with an item().
        List,    ///< Of item().
        Text,    ///< Trimmed; unset when empty.
        Word,    ///< Text with no comma, so that "a, b" can stand for a list of them.
        Gpu,     ///< A Word that is one of `choices`, or is looked up in the GPU table.
        Command, ///< Shell text.
        Literal, ///< Any scalar, as written; "" and 0 are values like any other.
        Choice,  ///< One of `choices`.
        Bool,
        Integer,
        Number,
        Opaque, ///< Keys that belong to another program.
    };

    Type type = Type::Text;
    QString name;
    QString label;
    QString help;
    std::vector<Key> children;
    QJsonValue fallback; ///< A scalar's value when it is unset.
    Unit unit = Unit::None;
    double min = 0;
    double max = 1e9;
    /// All that a Choice allows. For a Word, the usual values, in lower case, which others may join.
    QStringList choices;
    QRegularExpression pattern; ///< For text, or a Table's names.
    Message expected;           ///< What `pattern` allows, in words.
    QString shortFor;           ///< The child of a Record that a bare value stands for.
    bool required = false;
    bool takesParams = false; ///< Its text may mention `${{ params.x }}`.
    bool wispOnly = false;    ///< Read for the sake of Wisp's files, and not offered to anyone else.

    [[nodiscard]] bool isScalar() const { return type > Type::List && type != Type::Opaque; }
    [[nodiscard]] const Key &item() const { return children.front(); }
    /// A Record's child, whatever the case or punctuation of `childName`; a Table's or List's item; or null.
    [[nodiscard]] const Key *child(const QString &childName) const;
    [[nodiscard]] QStringList childNames() const;
};

/// The whole spec, as a Record.
const Key &rootKey();

} // namespace sortie::spec
