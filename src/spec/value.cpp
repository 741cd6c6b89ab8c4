#include "spec/value.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::spec {

Value Value::unset(const Key &key, const QString &name)
{
    Value value{&key, name, nullptr, key.type == Key::Type::Opaque ? QJsonObject() : key.fallback};
    if (key.type == Key::Type::Record) {
        value.children.reserve(key.children.size());
        for (const Key &child : key.children)
            value.children.push_back(unset(child, child.name));
    }
    return value;
}

const Value *Value::find(QStringView childName) const
{
    const auto found = std::ranges::find_if(children, [&](const Value &v) { return v.name == childName; });
    return found == children.end() ? nullptr : &*found;
}

const Value *Value::find(const Path &path) const
{
    const Value *value = this;
    for (qsizetype i = 0; value && i < path.size(); ++i)
        value = value->find(QStringView(path[i]));
    return value;
}

const Value &Value::operator[](const char *childName) const
{
    const auto found =
        std::ranges::find_if(children, [&](const Value &v) { return v.name == QLatin1String(childName); });
    if (found == children.end())
        qFatal("The spec has no key %s in %s", childName, qPrintable(name));
    return *found;
}

Value &Value::operator[](const char *childName)
{
    return const_cast<Value &>(std::as_const(*this)[childName]);
}

QStringList Value::texts() const
{
    QStringList result;
    for (const Value &child : children) {
        if (child.given)
            result.append(child.text());
    }
    return result;
}

QJsonValue Value::toJson() const
{
    if (key->children.empty())
        return scalar;
    std::vector<const Value *> shown;
    for (const Value &child : children) {
        if (key->type == Key::Type::Record ? child.given || !child.key->wispOnly : child.given)
            shown.push_back(&child);
    }
    if (key->type == Key::Type::List) {
        QJsonArray array;
        for (const Value *child : shown)
            array.append(child->toJson());
        return array;
    }
    // A QJsonObject takes keys in any other order in quadratic time.
    std::ranges::sort(shown, [](const Value *a, const Value *b) { return a->name < b->name; });
    QJsonObject object;
    for (const Value *child : shown)
        object.insert(child->name, child->toJson());
    return object;
}

} // namespace sortie::spec
