#include "spec/edit.h"

#include "spec/reader.h"
#include "spec/rules.h"
#include "spec/tonode.h"
#include "spec/yaml/emit.h"
#include "spec/yaml/lines.h"
#include "spec/yaml/parse.h"
#include "spec/yaml/splice.h"
#include "support/text.h"

#include <QJsonArray>

namespace sortie::spec {
namespace {

using yaml::Node;

bool isBorrowed(const Node *node)
{
    return node->alias || node->merged;
}

/// Whether it is a list of scalars, each with text of its own.
bool hasOwnItems(const Value &value)
{
    return value.key->type == Key::Type::List && value.key->item().isScalar() && value.given &&
           value.form == Value::Form::Long && !isBorrowed(value.node);
}

/// A spec's text, read afresh after each change.
class Editor {
public:
    Result<void> read(const Result<QString> &text)
    {
        SORTIE_TRY(text);
        m_document = yaml::parse(*text);
        if (m_document.error)
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("The YAML has a syntax error. Mend that first: %1").arg(m_document.error->message));
        Report report(m_document.text);
        m_root = readValue(rootKey(), {}, m_document.root, report);
        inferValues(m_root, report);
        return {};
    }

    [[nodiscard]] const QString &text() const { return m_document.text; }

    Result<void> set(const Path &path, const QJsonValue &json)
    {
        const Key *key = &rootKey();
        for (qsizetype i = 0; key && i < path.size(); ++i)
            key = key->child(path[i]);
        if (!key || path.isEmpty())
            return makeError(ErrorCode::BadInput, Tr::tr("A spec has no key %1.").arg(path.join('.')));
        const Value *old = m_root.find(path);
        if (json.isNull() ? !old || (!old->node && !old->given) : old && old->given && old->toJson() == json)
            return {};

        SORTIE_TRY(makeEditable(path, json.isNull()));
        old = m_root.find(path);
        if (json.isNull())
            return remove(path);
        if (!old || !old->node)
            return add(path, toNode(*key, json));
        if (json.isArray() && hasOwnItems(*old))
            return changeList(path, json.toArray());
        return replace(*old->node, toNode(*key, json));
    }

    Result<void> rename(const Path &path, const QString &name)
    {
        if (!m_root.find(path) || path.last() == name)
            return {};
        if (m_root.find(path.first(path.size() - 1) << name))
            return makeError(ErrorCode::BadInput,
                             Tr::tr("There is an entry %1 already. Choose another name.").arg(quoted(name)));
        SORTIE_TRY(makeEditable(path, true));
        const Node &node = *m_root.find(path)->node;
        if (node.merged)
            return makeError(
                ErrorCode::Unsupported,
                Tr::tr("%1 comes from an anchor. Rename it in the YAML.").arg(quoted(node.name)));
        return read(yaml::renameNode(m_document, node, name));
    }

private:
    /// The values on the path that are in the file, from the root down.
    [[nodiscard]] std::vector<const Value *> written(const Path &path) const
    {
        std::vector<const Value *> chain = {&m_root};
        for (const QString &name : path) {
            const Value *next = chain.back()->find(QStringView(name));
            if (!next || !next->node)
                break;
            chain.push_back(next);
        }
        return chain;
    }

    /// Spells out each alias and short form above the path, until the value has text of its own to change.
    Result<void> makeEditable(const Path &path, bool needsOwnKey)
    {
        for (qsizetype round = 0; round < 4 * path.size(); ++round) {
            const auto chain = written(path);
            const bool exists = std::ssize(chain) > path.size();
            const auto nodes = yaml::ancestry(m_document, *chain.back()->node);
            const auto above = exists ? nodes.end() - 1 : nodes.end();
            const auto borrowed = std::find_if(nodes.begin(), above, isBorrowed);
            const auto valuesAbove = exists ? chain.end() - 1 : chain.end();
            const auto abridged = std::find_if(chain.begin(), valuesAbove, [&](const Value *value) {
                const bool reachesPath = value == chain.back() || value->node == chain.back()->node;
                return value->form == Value::Form::Irregular ||
                       (value->form == Value::Form::Short && reachesPath && (needsOwnKey || !exists));
            });
            if (borrowed != above)
                SORTIE_TRY(replace(**borrowed, **borrowed));
            else if (abridged != valuesAbove)
                SORTIE_TRY(spellOut(**abridged, path.first(abridged - chain.begin())));
            else
                break;
        }
        return {};
    }

    Result<void> spellOut(const Value &value, const Path &path)
    {
        const Node &node = *value.node;
        if (value.key->type == Key::Type::Record && node.isList() && node.style == Node::Style::Block &&
            value.form == Value::Form::Short && !isBorrowed(&node) && !node.anchored)
            return read(yaml::nestList(m_document, node, value.key->shortFor));
        const Value *names = value.find(QStringView(u"name"));
        if (value.key->name != u"accelerators" || !value.node->isMap() ||
            !value.key->child(names->node->name))
            return replace(*value.node, toLongForm(value));
        // Only the count in `name: T4:2` has to move.
        const QJsonValue count = value["n_accelerators"].scalar;
        SORTIE_TRY(replace(*names->node, toLongForm(*names)));
        return set(Path(path) << "n_accelerators", count);
    }

    Result<void> replace(const Node &old, Node fresh)
    {
        if (old.merged) {
            const auto chain = yaml::ancestry(m_document, old);
            fresh.name = old.name;
            const Node &map = *chain[chain.size() - 2];
            return read(yaml::insertChild(m_document, map, map.children.size(), fresh));
        }
        const bool wasQuoted =
            old.style == Node::Style::SingleQuoted || old.style == Node::Style::DoubleQuoted;
        // Quotes that the old text needed say nothing about the author's taste.
        const bool byChoice = wasQuoted && yaml::emitFlow(Node::fromJson(old.text)) == old.text;
        if (byChoice && fresh.isScalar() && fresh.toJson().isString())
            fresh.style = old.style;
        return read(yaml::replaceNode(m_document, old, fresh));
    }

    Result<void> add(const Path &path, Node fresh)
    {
        const auto chain = written(path);
        const Value &parent = *chain.back();
        const qsizetype first = std::ssize(chain) - 1;
        std::vector<const Key *> keys = {parent.key};
        for (qsizetype i = first; i < path.size(); ++i)
            keys.push_back(keys.back()->child(path[i]));
        const auto wrap = [&](qsizetype level) {
            Node outer = toNode(*keys[level - first], QJsonArray());
            outer.children.emplace_back(std::move(fresh)).name = path[level];
            return outer;
        };
        for (qsizetype level = path.size() - 1; level > first; --level)
            fresh = wrap(level);
        if (!parent.given || parent.node->isEmpty())
            return replace(*parent.node, wrap(first));
        fresh.name = path[first];
        return read(yaml::insertChild(m_document, *parent.node, placeFor(parent, keys[1]), fresh));
    }

    /// A record's new key goes after the last of those that the description puts before it.
    static std::size_t placeFor(const Value &parent, const Key *key)
    {
        if (parent.key->type != Key::Type::Record)
            return parent.node->children.size();
        std::size_t index = 0;
        for (const Value &sibling : parent.children) {
            if (sibling.key < key && sibling.node)
                index = std::max(index, std::size_t(sibling.node - parent.node->children.data()) + 1);
        }
        return index;
    }

    [[nodiscard]] bool merges(const Node &map) const
    {
        return QStringView(text()).mid(map.span.begin, map.span.size()).contains(u"<<:");
    }

    /// Whether its lines can go without taking a comment or an anchor along.
    [[nodiscard]] bool isDisposable(const Node &node) const
    {
        const qsizetype begin = node.nameSpan.begin;
        return !node.anchored &&
               !QStringView(text()).mid(begin, yaml::lineEnd(text(), node.span.end) - begin).contains('#');
    }

    Result<void> remove(const Path &path)
    {
        auto chain = written(path);
        if (std::ssize(chain) <= path.size())
            return {};
        const auto isField = [](const Value *value) { return !value->key->name.isEmpty(); };
        // A group that would be left empty goes too, so that setting and clearing a field leaves no trace.
        for (const Value *parent = chain[chain.size() - 2]; isField(parent);
             parent = chain[chain.size() - 2]) {
            if (parent->node->children.size() > 1 || !isDisposable(*parent->node) || merges(*parent->node) ||
                chain[chain.size() - 3]->form != Value::Form::Long)
                break;
            chain.pop_back();
        }
        const Value &value = *chain.back();
        const Node &node = *value.node;

        if (!isField(&value) && node.merged)
            return makeError(
                ErrorCode::Unsupported,
                Tr::tr("%1 comes from an anchor. Remove it in the YAML.").arg(quoted(node.name)));
        if (hasOwnItems(value) && node.style == Node::Style::Block && !isDisposable(node))
            return changeList(path, {});
        if (isField(&value) && (merges(*chain[chain.size() - 2]->node) || !isDisposable(node)))
            return replace(
                node, toNode(*value.key, value.key->type == Key::Type::List ? QJsonArray() : QJsonValue()));
        return read(yaml::eraseNode(m_document, node));
    }

    Result<void> changeList(const Path &path, const QJsonArray &wanted)
    {
        const auto list = [&]() -> const Value & { return *m_root.find(path); };
        const Key &item = list().key->item();
        const auto same = [&](qsizetype old, qsizetype fresh) {
            return list().children[old].given && list().children[old].scalar == wanted[fresh];
        };
        qsizetype begin = 0;
        qsizetype oldEnd = std::ssize(list().children);
        qsizetype newEnd = wanted.size();
        while (begin < std::min(oldEnd, newEnd) && same(begin, begin))
            ++begin;
        while (begin < std::min(oldEnd, newEnd) && same(oldEnd - 1, newEnd - 1))
            --oldEnd, --newEnd;
        constexpr qsizetype mostSteps = 100; // Each reads the whole file again.
        if (std::max(oldEnd, newEnd) - begin > mostSteps)
            return replace(*list().node, toNode(*list().key, wanted));

        for (qsizetype i = begin; i < newEnd; ++i) {
            if (i >= oldEnd)
                SORTIE_TRY(read(yaml::insertChild(m_document, *list().node, i, toNode(item, wanted[i]))));
            else if (!same(i, i))
                SORTIE_TRY(replace(*list().children[i].node, toNode(item, wanted[i])));
        }
        for (qsizetype i = newEnd; i < oldEnd; ++i)
            SORTIE_TRY(read(yaml::eraseNode(m_document, *list().children[newEnd].node)));
        return {};
    }

    yaml::Document m_document;
    Value m_root;
};

} // namespace

Result<QString> setValue(const QString &text, const Path &path, const QJsonValue &value)
{
    Editor editor;
    SORTIE_TRY(editor.read(text));
    SORTIE_TRY(editor.set(path, value));
    return editor.text();
}

Result<QString> renameEntry(const QString &text, const Path &path, const QString &name)
{
    Editor editor;
    SORTIE_TRY(editor.read(text));
    SORTIE_TRY(editor.rename(path, name));
    return editor.text();
}

} // namespace sortie::spec
