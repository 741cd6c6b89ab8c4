#include "spec/yaml/emit.h"

#include <QRegularExpression>
#include <QStringList>

namespace sortie::spec::yaml {
namespace {

bool needsEscape(QChar c)
{
    const auto category = c.category();
    return category == QChar::Other_Control || category == QChar::Separator_Line ||
           category == QChar::Separator_Paragraph || c == QChar::Nbsp || c == QChar::ByteOrderMark ||
           c.unicode() >= 0xfffe;
}

bool canBePlain(const QString &text, bool inFlow)
{
    static const QRegularExpression unsafe(
        R"(^[\s,\[\]{}#&*!|>'"%@`?:]|^-(\s|$)|^(---|\.\.\.|<<)|:\s|\s#|[\s:]$)");
    static const QRegularExpression unsafeInFlow(R"([,\[\]{}:?])");
    return !text.isEmpty() && !unsafe.match(text).hasMatch() &&
           !(inFlow && unsafeInFlow.match(text).hasMatch());
}

QString doubleQuoted(const QString &text)
{
    QString result = "\"";
    for (const QChar c : text) {
        if (c == '"' || c == '\\')
            result += QString('\\') + c;
        else if (c == '\n' || c == '\t')
            result += c == '\n' ? "\\n" : "\\t";
        else if (needsEscape(c))
            result += QString("\\u%1").arg(int(c.unicode()), 4, 16, QChar('0'));
        else
            result += c;
    }
    return result + '"';
}

QString emitScalar(const Node &node, bool inFlow)
{
    const QString &text = node.text;
    if (node.isNull())
        return "null";
    if (std::ranges::any_of(text, needsEscape))
        return doubleQuoted(text);
    if (node.style == Node::Style::Plain && canBePlain(text, inFlow))
        return text;
    const bool savesEscapes =
        node.style != Node::Style::DoubleQuoted && (text.contains('"') || text.contains('\\'));
    if (node.style == Node::Style::SingleQuoted || savesEscapes)
        return '\'' + QString(text).replace('\'', "''") + '\'';
    return doubleQuoted(text);
}

bool suitsLiteralBlock(const QString &text)
{
    return text.contains('\n') && !text.front().isSpace() && !text.endsWith("\n\n") &&
           std::ranges::none_of(text, [](QChar c) { return needsEscape(c) && c != '\n' && c != '\t'; });
}

QString newLine(qsizetype column)
{
    return '\n' + QString(column, ' ');
}

} // namespace

QString emitKey(const QString &name)
{
    return emitScalar(Node::fromJson(name), true);
}

QString emitFlow(const Node &node)
{
    if (node.isScalar())
        return emitScalar(node, true);
    QStringList parts;
    for (const Node &child : node.children)
        parts.append((node.isMap() ? emitKey(child.name) + ": " : QString()) + emitFlow(child));
    return QString(node.isMap() ? "{%1}" : "[%1]").arg(parts.join(", "));
}

Emitted emitValue(const Node &node, const Layout &layout)
{
    const qsizetype inner = layout.column + (layout.afterDash ? 2 : layout.step);
    if (node.isScalar()) {
        if (layout.oneLine || !suitsLiteralBlock(node.text))
            return {emitScalar(node, false)};
        const bool endsLine = node.text.endsWith('\n');
        Emitted block{endsLine ? "|" : "|-"};
        for (const QString &line : node.text.chopped(endsLine ? 1 : 0).split('\n'))
            block.body += newLine(line.isEmpty() ? 0 : inner) + line;
        return block;
    }
    if (layout.oneLine || node.style == Node::Style::Flow || node.children.empty())
        return {emitFlow(node)};
    QString lines;
    for (const Node &child : node.children)
        lines += newLine(inner) + emitEntry(child, {inner, layout.step, node.isList()});
    if (!layout.afterDash)
        return {{}, lines};
    lines.remove(0, 1 + inner);
    const QString first = lines.section('\n', 0, 0);
    return {first, lines.mid(first.size())};
}

QString emitEntry(const Node &node, const Layout &layout)
{
    const auto [head, body] = emitValue(node, layout);
    return (layout.afterDash ? "-" : emitKey(node.name) + ':') + (head.isEmpty() ? "" : " ") + head + body;
}

} // namespace sortie::spec::yaml
