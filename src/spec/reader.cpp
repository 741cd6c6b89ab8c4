#include "spec/reader.h"

#include "support/text.h"

#include <QHash>

namespace sortie::spec {
namespace {

using enum Key::Type;
using yaml::Node;

bool isPlaceholder(const Node &node)
{
    static const QRegularExpression inBraces(R"(^\{+\s*[\w][\w .-]*\}+$)");
    static const QRegularExpression inText(R"(^(\{+\s*[A-Z][A-Z0-9_ -]*\}+|<[A-Z][A-Z0-9_ -]*>)$)");
    return (node.text.startsWith('{') || node.text.startsWith('<')) &&
           (node.isMap() ? inBraces : inText).match(node.text).hasMatch();
}

bool meansUnset(const Key &key, const Node &node)
{
    if (key.type == Literal)
        return node.isNull() || (!node.isScalar() && node.isEmpty());
    const bool zeroIsAValue = key.isScalar() ? key.type != Text || key.pattern.pattern().isEmpty()
                                             : key.shortFor == u"default" || key.shortFor == u"enabled";
    const bool emptyIsAValue = key.shortFor == u"default" && node.isScalar() && !node.isNull();
    return (node.isEmpty() && !emptyIsAValue) || (node.isScalar() && node.text == u"0" && !zeroIsAValue);
}

/// YAML takes `echo "loss: 1"` for a key and its value, and `[ -f x ]` for a list.
bool isMisreadCommand(const Node &node)
{
    if (node.isScalar() || node.text.isEmpty() || node.children.empty())
        return false;
    if (node.isList())
        return node.children.size() == 1 && (node.text.startsWith("[ -") || node.text.startsWith("[[ "));
    return node.children.size() == 1 && node.children.front().name.contains(' ');
}

Message subject(const Value &value)
{
    return value.key->name.isEmpty() ? Tr::tr("This entry") : Message(value.name);
}

/// Calls `read` for each entry of a map whose name, as `identity` gives it, has not come before.
template <typename Identity, typename Read>
void forEachEntry(const Node &map, Report &report, Identity identity, Read read)
{
    QHash<QString, const Node *> seen;
    for (const Node &entry : map.children) {
        const Node *&first = seen[identity(entry.name)];
        if (!first) {
            first = &entry;
            read(entry);
        } else if (!entry.merged) {
            report.error(entry.nameSpan,
                         Tr::tr("%1 is already set on line %2. Keep one of the two.")
                             .arg(quoted(entry.name), QString::number(report.lineOf(first->nameSpan.begin))));
        }
    }
}

void readRecord(Value &value, Report &report)
{
    const Key &key = *value.key;
    const Node &node = *value.node;
    const auto readChild = [&](const Key &child, const Node &childNode) {
        value.children[&child - key.children.data()] = readValue(child, child.name, childNode, report);
    };
    if (node.isMap() && !(key.shortFor == u"script" && isMisreadCommand(node))) {
        const auto identity = [&](const QString &name) {
            return key.child(name) ? key.child(name)->name : name;
        };
        forEachEntry(node, report, identity, [&](const Node &entry) {
            if (const Key *child = key.child(entry.name))
                readChild(*child, entry);
            else
                reportUnknownKey(key, entry, report);
        });
    } else if (!key.shortFor.isEmpty()) {
        value.form = Value::Form::Short;
        readChild(*key.child(key.shortFor), node);
    } else {
        report.error(node.span, Tr::tr("%1 needs keys under it, such as \"%2:\".")
                                    .arg(&key == &rootKey() ? Tr::tr("A spec") : subject(value),
                                         &key == &rootKey() ? "run" : key.children.front().name));
        return;
    }
    value.given = true;
}

void readTable(Value &value, Report &report)
{
    const Key &key = *value.key;
    if (!value.node->isMap()) {
        report.error(value.node->span, Tr::tr("Write each entry of %1 as \"NAME: value\".").arg(value.name));
        return;
    }
    forEachEntry(*value.node, report, std::identity(), [&](const Node &entry) {
        if (!key.pattern.match(entry.name).hasMatch() || entry.name.contains('\n'))
            report.error(entry.nameSpan, Tr::tr("%1 cannot be a name in %2. Use %3.")
                                             .arg(quoted(entry.name), value.name, key.expected));
        Value &child = value.children.emplace_back(readValue(key.item(), entry.name, entry, report));
        // Naming a variable or a parameter is enough to have one.
        child.given = child.given || entry.isEmpty();
    });
    value.given = true;
}

void appendItems(Value &list, const Node &node, Report &report)
{
    const Key &item = list.key->item();
    if (node.isList() && !(item.type == Command && isMisreadCommand(node))) {
        if (&node != list.node) // A list inside the list, as an alias to shared commands gives.
            list.form = Value::Form::Irregular;
        for (const Node &child : node.children)
            appendItems(list, child, report);
        return;
    }
    if (&node == list.node)
        list.form = Value::Form::Short;
    const bool splits = item.type == Word || item.type == Gpu || (item.type == Literal && &node == list.node);
    if (!splits || !node.isScalar() || !node.text.contains(',')) {
        list.children.push_back(readValue(item, QString::number(list.children.size()), node, report));
        return;
    }
    constexpr qsizetype mostWords = 100; // These are not nodes, so the limit on nodes does not hold them.
    if (std::ssize(list.children) + node.text.count(',') >= mostWords) {
        report.error(node.span,
                     Tr::tr("This is more than 100 names in one value. Write them as a YAML list."));
        return;
    }
    list.form = Value::Form::Irregular;
    for (const QString &word : node.text.split(',', Qt::SkipEmptyParts)) {
        Value &child = list.children.emplace_back(Value::unset(item, QString::number(list.children.size())));
        child.node = &node;
        readScalar(child, word.trimmed(), node.span, report);
    }
}

} // namespace

Value readValue(const Key &key, const QString &name, const Node &node, Report &report)
{
    Value value = Value::unset(key, name);
    value.node = &node;
    if (meansUnset(key, node))
        return value;
    if (isPlaceholder(node)) {
        report.warning(
            node.span,
            Tr::tr("%1 is a placeholder, so this counts as unset. Fill it in or remove it.").arg(node.text));
        return value;
    }
    if (readIrregularForm(value, report))
        return value;

    if (key.type == Record) {
        readRecord(value, report);
    } else if (key.type == Table) {
        readTable(value, report);
    } else if (key.type == List) {
        appendItems(value, node, report);
        value.given = true;
    } else if (key.type == Opaque) {
        value.given = node.isMap();
        if (value.given)
            value.scalar = node.toJson();
        else
            report.error(node.span, Tr::tr("%1 needs keys under it, such as \"%2:\".").arg(name, "volumes"));
    } else if (node.isScalar() || (key.type == Command && isMisreadCommand(node))) {
        readScalar(value, node.text, node.span, report);
    } else if (node.isList() && node.children.size() == 1 && node.children.front().isScalar() &&
               key.type != Literal) {
        readScalar(value, node.children.front().text, node.span, report);
    } else {
        report.error(
            node.span,
            Tr::tr(
                "%1 takes one value, and YAML reads this as several. Give one, in quotes if it has colons or brackets.")
                .arg(subject(value)));
    }
    return value;
}

} // namespace sortie::spec
