#include "spec/yaml/splice.h"

#include "spec/yaml/builder.h"
#include "spec/yaml/emit.h"
#include "spec/yaml/lines.h"
#include "support/text.h"

namespace sortie::spec::yaml {
namespace {

bool descend(std::vector<const Node *> &chain, const Node &target)
{
    if (chain.back() == &target)
        return true;
    for (const Node &child : chain.back()->children) {
        chain.push_back(&child);
        if (descend(chain, target))
            return true;
        chain.pop_back();
    }
    return false;
}

/// Merged entries come last in a map.
std::size_t ownCount(const Node &collection)
{
    return std::ranges::find(collection.children, true, &Node::merged) - collection.children.begin();
}

/// Aliases and merged entries are left out, since they follow a change at their anchor.
bool matches(const Node &wanted, const Node &got)
{
    if (got.alias)
        return true;
    if (!wanted.isScalar() && ownCount(wanted) == 0)
        return got.isNull() || (got.kind == wanted.kind && ownCount(got) == 0);
    if (wanted.kind != got.kind || ownCount(wanted) != ownCount(got))
        return false;
    if (wanted.isNull() || got.isNull())
        return wanted.isNull() && got.isNull();
    if (wanted.isScalar()) // A block that ended the file without a line end gains one when a line follows.
        return wanted.text == got.text ||
               (wanted.style == Node::Style::Block && wanted.text + '\n' == got.text);
    for (std::size_t i = 0; i < ownCount(wanted); ++i) {
        const Node &child = wanted.children[i];
        if ((wanted.isMap() && child.name != got.children[i].name) || !matches(child, got.children[i]))
            return false;
    }
    return true;
}

/// The node's counterpart in a copy of the root.
Node &counterpart(Node &root, const std::vector<const Node *> &chain)
{
    Node *node = &root;
    for (std::size_t i = 1; i < chain.size(); ++i)
        node = &node->children[chain[i] - chain[i - 1]->children.data()];
    return *node;
}

/// `write(oneLine)` is tried in the readable layout first. That can fail where, say, a block of text would
/// swallow the comment below it.
template <typename Write>
Result<QString> verified(const Node &wanted, Write write)
{
    for (const bool oneLine : {false, true}) {
        const Document result = buildDocument(write(oneLine));
        if (!result.error && matches(wanted, result.root))
            return result.text;
    }
    return makeError(
        ErrorCode::Unsupported,
        Tr::tr(
            "This cannot be changed without disturbing the rest of the file, perhaps because an alias refers to it. Change it in the YAML."));
}

qsizetype indentStep(const Document &document)
{
    for (const Node &child : document.root.children) {
        if (child.isMap() && child.style == Node::Style::Block && !child.alias && !child.merged)
            return std::max<qsizetype>(2, columnOf(document.text, child.span.begin) -
                                              columnOf(document.text, child.nameSpan.begin));
    }
    return 2;
}

/// Where a child's key or dash is.
qsizetype entryBegin(const QString &text, const Node &collection, std::size_t index)
{
    const Node &child = collection.children[index];
    if (collection.isMap())
        return child.nameSpan.begin;
    if (collection.style == Node::Style::Flow)
        return child.outerBegin;
    if (index == 0)
        return collection.span.begin;
    const QString dash = '\n' + QString(columnOf(text, collection.span.begin), ' ') + '-';
    return text.indexOf(dash, collection.children[index - 1].span.end) + dash.size() - 1;
}

bool startsLine(const QString &text, qsizetype position)
{
    const qsizetype start = lineStart(text, position);
    return QStringView(text).mid(start, position - start).trimmed().isEmpty();
}

QString replaceInBlock(QString text, const Node &parent, const Node &old, Emitted fresh)
{
    Span span = old.span;
    if (parent.isMap() && !old.isScalar() && old.style == Node::Style::Block && !old.alias) {
        // The old value is on lines of its own. The new one starts on the key's line, before any comment.
        span.end = text.indexOf(':', old.nameSpan.end) + 1;
        const qsizetype keyLineEnd = lineEnd(text, span.end);
        if (old.outerBegin < keyLineEnd) {
            for (span.end = old.outerBegin; !text[span.end].isSpace();)
                ++span.end;
        }
        span.begin = span.end;
        text.replace(keyLineEnd, lineEnd(text, old.span.end) - keyLineEnd, fresh.body);
    } else if (old.isScalar() && old.style == Node::Style::Block && !old.alias) {
        const qsizetype headerEnd = lineEnd(text, span.begin);
        text.replace(headerEnd, std::max<qsizetype>(0, span.end - headerEnd), fresh.body);
        for (span.end = span.begin; span.end < headerEnd && !text[span.end].isSpace();)
            ++span.end;
    } else {
        text.insert(lineEnd(text, span.end), fresh.body);
    }
    if (fresh.head.isEmpty()) {
        while (span.begin > 0 && text[span.begin - 1] == ' ')
            --span.begin;
    } else if (span.size() == 0) {
        fresh.head.prepend(' ');
    }
    return text.replace(span.begin, span.size(), fresh.head);
}

QString replaceRoot(QString text, const Node &old, const Node &fresh)
{
    const QString lines = emitValue(fresh, {-2, 2}).body.mid(1);
    if (old.span.size() > 0)
        return text.replace(old.span.begin, old.span.size(), lines);
    return text + (text.isEmpty() || text.endsWith('\n') ? "" : "\n") + lines + '\n';
}

QString insertInFlow(QString text, const Node &collection, std::size_t index, const Node &child)
{
    const QString entry = (collection.isMap() ? emitKey(child.name) + ": " : QString()) + emitFlow(child);
    if (index == 0)
        return text.insert(ownCount(collection) > 0 ? entryBegin(text, collection, 0)
                                                    : collection.span.begin + 1,
                           entry + ", ");
    return text.insert(collection.children[index - 1].span.end, ", " + entry);
}

QString insertInBlock(QString text, const Node &collection, std::size_t index, const QString &entry)
{
    const QString indent(columnOf(text, collection.span.begin), ' ');
    if (index > 0)
        return text.insert(lineEnd(text, collection.children[index - 1].span.end), '\n' + indent + entry);
    if (!startsLine(text, collection.span.begin))
        return text.insert(collection.span.begin, entry + '\n' + indent);
    // Comments just above the first entry belong to it, unless they head the file.
    const qsizetype first = lineStart(text, collection.span.begin);
    qsizetype at = first;
    while (at > 0 && QStringView(text).mid(lineStart(text, at - 1)).startsWith(indent + '#'))
        at = lineStart(text, at - 1);
    return text.insert(at == 0 ? first : at, indent + entry + '\n');
}

QString eraseChild(QString text, const Node &collection, std::size_t index)
{
    const qsizetype begin = entryBegin(text, collection, index);
    const qsizetype end = collection.children[index].span.end;
    const bool isFlow = collection.style == Node::Style::Flow;
    const QString rest = text.mid(end, lineEnd(text, end) - end).section('#', 0, 0).trimmed();
    if (startsLine(text, begin) && (!isFlow || rest.isEmpty() || rest == u",")) {
        const qsizetype from = lineStart(text, begin);
        return text.remove(from, lineEnd(text, end) + 1 - from);
    }
    if (index + 1 < ownCount(collection))
        return text.remove(begin, entryBegin(text, collection, index + 1) - begin);
    if (!isFlow)
        return text.remove(begin, end - begin);
    const qsizetype comma = text.lastIndexOf(',', begin);
    if (comma > collection.span.begin && !QStringView(text).mid(comma, begin - comma).contains('#'))
        return text.remove(comma, end - comma);
    return text.remove(begin, (rest.startsWith(',') ? text.indexOf(',', end) + 1 : end) - begin);
}

} // namespace

std::vector<const Node *> ancestry(const Document &document, const Node &node)
{
    std::vector<const Node *> chain = {&document.root};
    descend(chain, node);
    return chain;
}

Result<QString> replaceNode(const Document &document, const Node &old, const Node &fresh)
{
    const auto chain = ancestry(document, old);
    Node wanted = document.root;
    Node &changed = counterpart(wanted, chain);
    changed = fresh;
    changed.name = old.name;
    changed.merged = false;
    return verified(wanted, [&](bool oneLine) {
        QString text = document.text;
        if (chain.size() == 1)
            return replaceRoot(text, old, fresh);
        const Node &parent = *chain[chain.size() - 2];
        if (parent.style != Node::Style::Flow) {
            const Layout layout{columnOf(text, parent.span.begin), indentStep(document), parent.isList(),
                                oneLine};
            return replaceInBlock(text, parent, old, emitValue(fresh, layout));
        }
        if (old.span.size() == 0)
            return text.replace(old.nameSpan.end, old.span.end - old.nameSpan.end, ": " + emitFlow(fresh));
        return text.replace(old.span.begin, old.span.size(), emitFlow(fresh));
    });
}

Result<QString> insertChild(const Document &document, const Node &collection, std::size_t index,
                            const Node &child)
{
    index = std::min(index, ownCount(collection));
    Node wanted = document.root;
    auto &children = counterpart(wanted, ancestry(document, collection)).children;
    children.insert(children.begin() + qsizetype(index), child)->merged = false;
    return verified(wanted, [&](bool oneLine) {
        if (collection.style == Node::Style::Flow)
            return insertInFlow(document.text, collection, index, child);
        const Layout layout{columnOf(document.text, collection.span.begin), indentStep(document),
                            collection.isList(), oneLine};
        const QString entry = emitEntry(child, layout);
        if (ownCount(collection) == 0) // There is only a "<<" line, and the override reads best below it.
            return QString(document.text)
                .insert(lineEnd(document.text, collection.span.end),
                        '\n' + QString(layout.column, ' ') + entry);
        return insertInBlock(document.text, collection, index, entry);
    });
}

Result<QString> nestList(const Document &document, const Node &list, const QString &name)
{
    Node wanted = document.root;
    Node &map = counterpart(wanted, ancestry(document, list));
    map.kind = Node::Kind::Map;
    map.children = {list};
    map.children.front().name = name;
    return verified(wanted, [&](bool) {
        QString text = document.text;
        const qsizetype begin = lineEnd(text, list.nameSpan.end);
        const qsizetype size = lineEnd(text, list.span.end) - begin;
        const QString step = '\n' + QString(indentStep(document), ' ');
        const QString keyLine =
            step + QString(columnOf(text, list.nameSpan.begin), ' ') + emitKey(name) + ':';
        return text.replace(begin, size, keyLine + text.mid(begin, size).replace('\n', step));
    });
}

Result<QString> eraseNode(const Document &document, const Node &old)
{
    auto chain = ancestry(document, old);
    chain.pop_back();
    const Node &parent = *chain.back();
    const qsizetype index = &old - parent.children.data();
    Node wanted = document.root;
    auto &children = counterpart(wanted, chain).children;
    children.erase(children.begin() + index);
    return verified(wanted, [&](bool) { return eraseChild(document.text, parent, index); });
}

Result<QString> renameNode(const Document &document, const Node &node, const QString &name)
{
    Node wanted = document.root;
    counterpart(wanted, ancestry(document, node)).name = name;
    return verified(wanted, [&](bool) {
        return QString(document.text).replace(node.nameSpan.begin, node.nameSpan.size(), emitKey(name));
    });
}

} // namespace sortie::spec::yaml
