#pragma once

#include "spec/keys.h"
#include "spec/yaml/node.h"

namespace sortie::spec {

/// The way to a value: names of keys, and positions in lists as digits.
using Path = QStringList;

/// What a spec says under one Key, in the long form whichever form was written.
struct Value {
    enum class Form {
        Long,      ///< The node has the shape that the key describes.
        Short,     ///< The node stands for one child: `run: make`, `clouds: aws`.
        Irregular, ///< The children do not match nodes one for one: `T4:2`, Wisp's buckets.
    };

    const Key *key = &rootKey();
    QString name;
    const yaml::Node *node = nullptr; ///< Null where the key is not in the file.
    QJsonValue scalar;                ///< Typed; the key's fallback unless `given`.
    bool given = false;               ///< False where it is missing, empty, a placeholder or wrong.
    Form form = Form::Long;
    std::vector<Value> children; ///< A Record has all of its keys here, written or not.

    /// The value of a key that is not in the file.
    static Value unset(const Key &key, const QString &name);

    [[nodiscard]] const Value *find(QStringView childName) const;
    [[nodiscard]] const Value *find(const Path &path) const;
    /// A child that the key is known to have.
    const Value &operator[](const char *childName) const;
    Value &operator[](const char *childName);

    [[nodiscard]] QString text() const { return scalarText(scalar); }
    [[nodiscard]] double number() const { return scalar.toDouble(); }
    [[nodiscard]] int integer() const { return scalar.toInt(); }
    [[nodiscard]] bool flag() const { return scalar.toBool(); }
    /// The given items of a list.
    [[nodiscard]] QStringList texts() const;
    [[nodiscard]] QJsonValue toJson() const;
};

} // namespace sortie::spec
