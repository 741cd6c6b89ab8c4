#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <tree_sitter/api.h>

#include <memory>
#include <string_view>

namespace sortie::starters::python {

/// A piece of a SyntaxTree, which must outlive it. A missing piece is false, and has no type or children.
class Node {
public:
    Node() = default;
    Node(TSNode node, const char *source) : m_node(node), m_source(source) {}

    explicit operator bool() const { return m_node.id != nullptr; }
    /// As tree-sitter's grammar for Python names it.
    [[nodiscard]] std::string_view type() const;
    [[nodiscard]] Node field(std::string_view name) const;
    /// Without punctuation and comments.
    [[nodiscard]] QList<Node> children() const;
    [[nodiscard]] Node first() const { return children().value(0); }
    [[nodiscard]] QByteArrayView source() const;
    [[nodiscard]] QString text() const { return QString::fromUtf8(source()); }

private:
    TSNode m_node{};
    const char *m_source = nullptr;
};

class SyntaxTree {
public:
    explicit SyntaxTree(QByteArray utf8);

    [[nodiscard]] Node root() const;
    [[nodiscard]] bool hasErrors() const;

private:
    QByteArray m_source;
    std::unique_ptr<TSTree, void (*)(TSTree *)> m_tree{nullptr, ts_tree_delete};
};

} // namespace sortie::starters::python
