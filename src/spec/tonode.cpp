#include "spec/tonode.h"

#include <QJsonArray>
#include <QJsonObject>

namespace sortie::spec {
namespace {

using yaml::Node;

Node emptyCollection(const Key &key)
{
    if (key.type != Key::Type::List)
        return {Node::Kind::Map, Node::Style::Block};
    const Key::Type item = key.item().type;
    const bool ofWords = item == Key::Type::Word || item == Key::Type::Gpu || item == Key::Type::Literal;
    return {Node::Kind::List, ofWords ? Node::Style::Flow : Node::Style::Block};
}

} // namespace

Node toNode(const Key &key, const QJsonValue &json)
{
    if (key.children.empty() || !(json.isArray() || json.isObject())) {
        Node node = Node::fromJson(json);
        // A literal is read as it is written, so 10 needs no quotes.
        if (key.type == Key::Type::Literal && !Node{.text = node.text}.isNull())
            node.style = Node::Style::Plain;
        return node;
    }
    Node node = emptyCollection(key);
    for (const auto &item : json.toArray())
        node.children.push_back(toNode(key.item(), item));
    const QJsonObject object = json.toObject();
    for (const QString &name : key.type == Key::Type::Record ? key.childNames() : object.keys()) {
        if (object.contains(name))
            node.children.emplace_back(toNode(*key.child(name), object[name])).name = name;
    }
    return node;
}

Node toLongForm(const Value &value)
{
    if (value.key->children.empty())
        return value.given || !value.node ? toNode(*value.key, value.scalar) : *value.node;
    Node node = emptyCollection(*value.key);
    const bool isRecord = value.key->type == Key::Type::Record;
    for (const Value &child : value.children) {
        if (isRecord && !child.given && !child.node)
            continue;
        // A literal keeps its quotes, which decide the type of a parameter that has none.
        const bool keepsNode = isRecord && child.key->type == Key::Type::Literal;
        node.children.emplace_back(keepsNode ? *child.node : toLongForm(child)).name = child.name;
    }
    return node;
}

} // namespace sortie::spec
