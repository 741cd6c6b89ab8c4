#include "spec/yaml/node.h"

#include "spec/scalars.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>

namespace sortie::spec::yaml {
namespace {

QJsonValue plainToJson(const QString &text)
{
    static const QRegularExpression octal("^0o?([0-7]+)$");
    if (const auto match = octal.match(text); match.hasMatch()) // File modes, as Kubernetes reads them.
        return match.captured(1).toLongLong(nullptr, 8);
    bool ok = false;
    if (const qint64 whole = text.toLongLong(&ok); ok)
        return whole;
    if (const double number = text.toDouble(&ok); ok && std::isfinite(number))
        return number;
    if (const auto truth = parseBool(text); truth && text.size() > 1)
        return *truth;
    return text;
}

} // namespace

bool Node::isNull() const
{
    return isScalar() && style == Style::Plain &&
           (text.isEmpty() || text == u"~" || text == u"null" || text == u"Null" || text == u"NULL");
}

bool Node::isEmpty() const
{
    return isScalar() ? text.isEmpty() || isNull() : children.empty();
}

const Node *Node::find(QStringView key) const
{
    const auto found = std::ranges::find_if(children, [key](const Node &child) { return child.name == key; });
    return isMap() && found != children.end() ? &*found : nullptr;
}

QJsonValue Node::toJson() const
{
    if (isNull())
        return QJsonValue::Null;
    if (isScalar())
        return style == Style::Plain ? plainToJson(text) : text;
    if (isList()) {
        QJsonArray array;
        for (const Node &child : children)
            array.append(child.toJson());
        return array;
    }
    QMap<QString, QJsonValue> sorted; // A QJsonObject takes keys in any other order in quadratic time.
    for (const Node &child : children)
        sorted.insert(child.name, child.toJson());
    QJsonObject object;
    for (auto entry = sorted.cbegin(); entry != sorted.cend(); ++entry)
        object.insert(entry.key(), entry.value());
    return object;
}

Node Node::fromJson(const QJsonValue &json)
{
    Node node;
    if (json.isArray()) {
        node = {Kind::List, Style::Block};
        for (const auto &item : json.toArray())
            node.children.push_back(fromJson(item));
    } else if (json.isObject()) {
        node = {Kind::Map, Style::Block};
        const QJsonObject object = json.toObject();
        for (auto entry = object.begin(); entry != object.end(); ++entry)
            node.children.emplace_back(fromJson(entry.value())).name = entry.key();
    } else if (json.isString()) {
        node.text = json.toString();
        if (node.isEmpty() || !plainToJson(node.text).isString())
            node.style = Style::DoubleQuoted;
    } else if (!json.isNull() && !json.isUndefined()) {
        node.text = scalarText(json);
    }
    return node;
}

} // namespace sortie::spec::yaml
