#include "spec/yaml/parse.h"

#include "spec/yaml/builder.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::spec::yaml {
namespace {

/// Text copied from a web page has no-break spaces where YAML needs plain ones.
QString withPlainSpaces(QString text)
{
    if (!text.contains(QChar::Nbsp))
        return text;
    static const QRegularExpression layout(R"(^[ \x{a0}]*+(?:-[ \x{a0}]++)?(?:[\w.-]++:[ \x{a0}]++)?)",
                                           QRegularExpression::MultilineOption);
    const QString original = text;
    for (const auto &match : layout.globalMatch(original))
        std::replace(text.begin() + match.capturedStart(), text.begin() + match.capturedEnd(),
                     QChar(QChar::Nbsp), QChar(' '));
    return text;
}

/// Text copied from a chat or a README may bring its code fence along, which is as good as a comment.
QString withoutFence(QString text)
{
    static const QRegularExpression fence("^`(``\\w*)$", QRegularExpression::MultilineOption);
    return text.contains(u"```") ? text.replace(fence, "#\\1") : text;
}

QString withTabsExpanded(const QString &text, int width)
{
    QString result;
    qsizetype column = 0;
    bool indenting = true;
    for (const QChar c : text) {
        if (c == '\t' && indenting) {
            const qsizetype spaces = width - column % width;
            result.resize(result.size() + spaces, ' ');
            column += spaces;
            continue;
        }
        result += c;
        column = c == '\n' ? 0 : column + 1;
        indenting = c == '\n' || (indenting && (c == ' ' || c == '-'));
    }
    return result;
}

/// The indentation inside a script varies with the width of a tab, and does not change what the file means.
bool sameMeaning(const Node &a, const Node &b)
{
    return a.kind == b.kind && a.name == b.name &&
           (!a.isScalar() || a.text.simplified() == b.text.simplified()) &&
           std::ranges::equal(a.children, b.children, sameMeaning);
}

} // namespace

Document parse(const QString &text)
{
    Document document = buildDocument(withoutFence(withPlainSpaces(text)));
    static const QRegularExpression tabIndent("^[ -]*+\t", QRegularExpression::MultilineOption);
    const auto tab = document.error ? tabIndent.match(document.text) : QRegularExpressionMatch();
    if (!tab.hasMatch())
        return document;

    std::optional<Document> agreed;
    for (const int width : {2, 4, 8}) {
        Document attempt = buildDocument(withTabsExpanded(document.text, width));
        if (attempt.error)
            continue;
        if (agreed && !sameMeaning(agreed->root, attempt.root)) {
            document.error = {
                tab.capturedEnd() - 1,
                Tr::tr("Tabs and spaces are mixed so that the meaning depends on the width of a "
                       "tab. Indent with spaces only.")};
            return document;
        }
        if (!agreed)
            agreed = std::move(attempt);
    }
    // Where no width helps, the fault lies elsewhere, and the tabs would hide it.
    return agreed ? std::move(*agreed) : buildDocument(withTabsExpanded(document.text, 2));
}

} // namespace sortie::spec::yaml
