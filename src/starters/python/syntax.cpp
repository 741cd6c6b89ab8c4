#include "starters/python/syntax.h"

extern "C" const TSLanguage *tree_sitter_python();

namespace sortie::starters::python {

std::string_view Node::type() const
{
    return *this ? ts_node_type(m_node) : "";
}

Node Node::field(std::string_view name) const
{
    return *this ? Node(ts_node_child_by_field_name(m_node, name.data(), name.size()), m_source) : Node();
}

QList<Node> Node::children() const
{
    QList<Node> found;
    if (!*this)
        return found;
    TSTreeCursor cursor = ts_tree_cursor_new(m_node);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        const TSNode child = ts_tree_cursor_current_node(&cursor);
        if (ts_node_is_named(child) && !ts_node_is_extra(child))
            found.append({child, m_source});
    }
    ts_tree_cursor_delete(&cursor);
    return found;
}

QByteArrayView Node::source() const
{
    return *this ? QByteArrayView(m_source + ts_node_start_byte(m_node), m_source + ts_node_end_byte(m_node))
                 : QByteArrayView();
}

SyntaxTree::SyntaxTree(QByteArray utf8) : m_source(std::move(utf8))
{
    const std::unique_ptr<TSParser, void (*)(TSParser *)> parser(ts_parser_new(), ts_parser_delete);
    ts_parser_set_language(parser.get(), tree_sitter_python());
    m_tree.reset(ts_parser_parse_string(parser.get(), nullptr, m_source.constData(), m_source.size()));
}

Node SyntaxTree::root() const
{
    return m_tree ? Node(ts_tree_root_node(m_tree.get()), m_source.constData()) : Node();
}

bool SyntaxTree::hasErrors() const
{
    return !m_tree || ts_node_has_error(ts_tree_root_node(m_tree.get()));
}

} // namespace sortie::starters::python
