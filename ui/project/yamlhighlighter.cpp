#include "project/yamlhighlighter.h"

#include "spec/params.h"
#include "theme/theme.h"

#include <QRegularExpression>

namespace sortie::ui {
namespace {

using theme::Color;

constexpr qsizetype longestColouredLine = 4000;

QColor parameterColor()
{
    return theme::seriesColor(4);
}

} // namespace

void YamlHighlighter::highlightBlock(const QString &text)
{
    // The state is the column of the key or dash that a block of text belongs to, or -1 outside one.
    static const QRegularExpression start(
        R"(^(\s*+)((?:-(?:\s++|$))*+)(?:([\w.<-]++|"[^"]*+")\s*+:(?:\s++|$))?)");
    const auto line = start.match(text);
    const auto indent = int(line.capturedEnd(1));
    const int owner = previousBlockState();
    setCurrentBlockState(owner >= 0 && (indent > owner || indent == text.size()) ? owner : -1);
    if (text.size() > longestColouredLine)
        return;
    if (currentBlockState() < 0) {
        setFormat(indent, int(line.capturedLength(2)), theme::color(Color::Muted));
        setFormat(int(line.capturedEnd(2)), int(line.capturedLength(3)), theme::color(Color::Accent));
        if (highlightValue(text, line.capturedEnd()))
            setCurrentBlockState(line.capturedLength(3) > 0 ? int(line.capturedEnd(2)) : indent);
    }
    for (const spec::Mention &mention : spec::findMentions(text))
        setFormat(int(mention.begin), int(mention.length), parameterColor());
}

bool YamlHighlighter::highlightValue(const QString &text, qsizetype from)
{
    static const QRegularExpression token(
        R"((?<comment>(?<!\S)#.*)|(?<quoted>"(?:[^"\\]|\\.)*+"?|'[^']*+'?))"
        R"(|(?<anchor>[&*][\w-]++)|(?<key>[\w.-]++(?=:\s))|(?<mark>[\[\]{},:])|\s++)"
        R"(|(?<word>(?:(?!\s#)[^\[\]{},])++))");
    static const QRegularExpression constant(
        R"(^([-+]?[\d.]+(e[-+]?\d+)?( ?[kmgt]i?b?)?|true|false|yes|no|null|~)\s*$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression blockHeader(R"(^[|>][-+\d]*\s*$)");
    int brackets = 0;
    bool opensBlock = false;
    while (from < text.size()) {
        const auto match = token.match(text, from, QRegularExpression::NormalMatch,
                                       QRegularExpression::AnchorAtOffsetMatchOption);
        const auto paint = [&](const QColor &color) {
            setFormat(int(from), int(match.capturedLength()), color);
        };
        const auto is = [&](const char16_t *group) { return match.capturedLength(QStringView(group)) > 0; };
        qsizetype end = std::max(match.capturedEnd(), from + 1);
        if (is(u"word") && brackets == 0) // Outside brackets, only a comment ends a plain value.
            end = text.indexOf(" #", from) < 0 ? text.size() : text.indexOf(" #", from);
        if (is(u"comment") || is(u"mark"))
            paint(theme::color(Color::Muted));
        else if (is(u"quoted"))
            paint(theme::color(Color::Success));
        else if (is(u"anchor"))
            paint(parameterColor());
        else if (is(u"key"))
            paint(theme::color(Color::Accent));
        else if (constant.match(text.mid(from, end - from)).hasMatch())
            paint(theme::color(Color::Warning));
        if (is(u"mark"))
            brackets +=
                int(QStringView(u"[{").contains(text[from])) - int(QStringView(u"]}").contains(text[from]));
        opensBlock = opensBlock || blockHeader.match(text.mid(from, end - from)).hasMatch();
        from = end;
    }
    return opensBlock;
}

} // namespace sortie::ui
