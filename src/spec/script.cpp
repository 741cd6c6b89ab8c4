#include "spec/script.h"

#include "spec/shellcursor.h"
#include "spec/shownscript.h"
#include "support/quoting.h"

#include <QHash>

#include <array>

namespace sortie::spec {
namespace {

/// How a reference must be written for the shell to give its value as one piece of text.
enum class Quoting { Bare, Double, Single, AnsiC, Arithmetic };

struct Replacement {
    qsizetype begin = 0;
    qsizetype length = 0;
    QString text;
};

struct HereDocument {
    qsizetype wordBegin = 0;
    qsizetype wordEnd = 0;
    QString delimiter;
    bool quoted = false;
    bool stripsTabs = false;
};

/// The value as somebody would type it in that place.
QString literal(QString value, Quoting quoting, bool inHereDocument)
{
    const auto escaped = [&](QStringView special) {
        QString text;
        for (const QChar c : std::as_const(value))
            text += special.contains(c) ? QString('\\') + c : QString(c);
        return text;
    };
    switch (quoting) {
    case Quoting::Bare:
        return readableShellWord(value);
    case Quoting::Double:
        return inHereDocument ? escaped(u"\\$`") : escaped(u"\\$`\"");
    case Quoting::Single:
        return value.replace('\'', R"('\'')");
    case Quoting::AnsiC:
        return escaped(u"\\'");
    case Quoting::Arithmetic:
        break;
    }
    return value;
}

/// Follows the shell's quoting rules through a script. It knows no more of the grammar than it takes to
/// tell what each mention stands inside.
class Scanner : ShellCursor {
public:
    /// With `shown`, mentions are replaced by those values, and not by references.
    explicit Scanner(const QString &script, const ParamValues *shown = nullptr)
        : ShellCursor(script), m_shown(shown)
    {
        for (const Mention &mention : findMentions(script))
            m_mentions.insert(mention.begin, mention);
        if (!m_mentions.isEmpty())
            commands({});
    }

    QList<Replacement> replacements;
    QList<ScriptMention> found; ///< With positions in the whole script.

private:
    static constexpr int maxNesting = 200;

    bool mention(Quoting quoting)
    {
        const auto here = m_text[m_at] == '$' ? m_mentions.constFind(m_at) : m_mentions.cend();
        if (here == m_mentions.cend())
            return false;
        found.append({0, *here, quoting == Quoting::Arithmetic || m_arithmetic > 0});
        QString reference = "${" + paramVariable(here->param) + '}';
        if (quoting == Quoting::Bare)
            reference = '"' + reference + '"';
        else if (quoting == Quoting::Single || quoting == Quoting::AnsiC)
            reference = "'\"" + reference + (quoting == Quoting::Single ? "\"'" : "\"$'");
        if (m_shown)
            reference = literal(m_shown->value(here->param), quoting, m_inHereDocument);
        if (m_shown ? m_shown->contains(here->param) : !here->param.isEmpty())
            replacements.append({m_at, here->length, reference});
        m_at += here->length;
        return true;
    }

    /// Takes an escape, or anything that starts with "$" or "`", or else one character.
    void expansion(Quoting quoting)
    {
        if (mention(quoting))
            return;
        if (m_nesting++ > maxNesting || take(u"\\"))
            ++m_at;
        else if (sees(u"$$") && m_mentions.contains(m_at + 1))
            replacements.append({m_at++, 1, "\\$"}); // A dollar sign before a value, not the shell's $$.
        else if (take(u"$(("))
            arithmetic('(', ')', 2);
        else if (take(u"$["))
            arithmetic('[', ']', 1);
        else if (take(u"$("))
            commands(')');
        else if (take(u"`"))
            commands('`');
        else if (take(u"${"))
            braces(quoting);
        else
            m_at += sees(u"$$") ? 2 : 1;
        --m_nesting;
    }

    void unquotedPiece()
    {
        if (take(u"'"))
            singleQuoted(Quoting::Single);
        else if (take(u"$'"))
            singleQuoted(Quoting::AnsiC);
        else if (take(u"\""))
            doubleQuoted();
        else
            expansion(Quoting::Bare);
    }

    void singleQuoted(Quoting quoting)
    {
        while (!atEnd() && !take(u"'")) {
            if (!mention(quoting))
                m_at += quoting == Quoting::AnsiC && sees(u"\\") ? 2 : 1;
        }
    }

    void doubleQuoted()
    {
        const bool outer = std::exchange(m_inHereDocument, false);
        while (!atEnd() && !take(u"\""))
            expansion(Quoting::Double);
        m_inHereDocument = outer;
    }

    void arithmetic(QChar open, QChar close, int depth)
    {
        ++m_arithmetic;
        while (!atEnd() && depth > 0) {
            depth += m_text[m_at] == open ? 1 : m_text[m_at] == close ? -1 : 0;
            expansion(Quoting::Arithmetic);
        }
        --m_arithmetic;
    }

    /// After "${". Subscripts and offsets are arithmetic; in a pattern, only quotes keep a value literal.
    void braces(Quoting outer)
    {
        if (!take(u"#"))
            take(u"!");
        while (!atEnd() && (m_text[m_at].isLetterOrNumber() || QStringView(u"_@*").contains(m_text[m_at])))
            ++m_at;
        if (take(u"["))
            arithmetic('[', ']', 1);
        if (sees(u":") && m_at + 1 < m_end && !QStringView(u"-=?+").contains(m_text[m_at + 1])) {
            arithmetic('{', '}', 1);
            return;
        }
        const bool asUnquoted = outer == Quoting::Bare || sees(u"#") || sees(u"%") || sees(u"/");
        while (!atEnd() && !take(u"}")) {
            if (asUnquoted)
                unquotedPiece();
            else if (take(u"\""))
                doubleQuoted();
            else
                expansion(outer);
        }
    }

    /// Up to the ")" or "`" that closes a substitution, or to the end.
    void commands(QChar closer)
    {
        QList<HereDocument> pending;
        int parentheses = 0;
        int cases = 0; // Inside `case`, a ")" ends a pattern.
        while (!atEnd()) {
            if (m_text[m_at] == closer && (closer == '`' || (parentheses == 0 && cases == 0))) {
                ++m_at;
                return;
            }
            if (take(u"\n")) {
                for (const HereDocument &document : std::exchange(pending, {}))
                    hereDocumentBody(document);
            } else if (sees(u"#") && startsComment()) {
                m_at = lineEnd(m_at);
            } else if (take(u"(("))
                arithmetic('(', ')', 2);
            else if (take(u"("))
                ++parentheses;
            else if (take(u")"))
                parentheses = std::max(0, parentheses - 1);
            else if (sees(u"case ") && startsCommand() && takeWord(u"case"))
                ++cases;
            else if (takeWord(u"esac"))
                cases = std::max(0, cases - 1);
            else if (sees(u"[[") && takeWord(u"[["))
                conditional();
            else if (sees(u"let ") && startsCommand())
                letCommand();
            else if (sees(u"[") && startsSubscript() && take(u"["))
                arithmetic('[', ']', 1);
            else if (take(u"<<<"))
                continue;
            else if (take(u"<<"))
                pending.append(hereDocumentWord());
            else
                unquotedPiece();
        }
    }

    void letCommand()
    {
        ++m_arithmetic;
        while (!atEnd() && !QStringView(u";&|)`#\n").contains(m_text[m_at]))
            unquotedPiece();
        --m_arithmetic;
    }

    /// After "[[", where the operands of -eq and its like are arithmetic.
    void conditional()
    {
        bool numeric = false;
        qsizetype first = found.size();
        const auto endComparison = [&] {
            for (; first < found.size(); ++first)
                found[first].inArithmetic = found[first].inArithmetic || numeric;
            numeric = false;
        };
        while (!atEnd() && !takeWord(u"]]")) {
            if (take(u"&&") || take(u"||"))
                endComparison();
            else if (sees(u"-") &&
                     std::ranges::any_of(std::array{u"-eq", u"-ne", u"-lt", u"-le", u"-gt", u"-ge"},
                                         [this](QStringView word) { return takeWord(word); }))
                numeric = true;
            else
                unquotedPiece();
        }
        endComparison();
    }

    HereDocument hereDocumentWord()
    {
        HereDocument document;
        document.stripsTabs = take(u"-");
        while (take(u" ") || take(u"\t")) {
        }
        document.wordBegin = m_at;
        QChar quote;
        for (; !atEnd() && (!quote.isNull() || !endsWord(m_text[m_at])); ++m_at) {
            const QChar c = m_text[m_at];
            if (c == quote || (quote.isNull() && (c == '\'' || c == '"')))
                quote = c == quote ? QChar() : c;
            else if (c != '\\' || !quote.isNull())
                document.delimiter += c;
        }
        document.wordEnd = m_at;
        document.quoted = m_at - document.wordBegin != document.delimiter.size();
        return document;
    }

    void hereDocumentBody(const HereDocument &document)
    {
        qsizetype bodyEnd = m_at;
        for (; bodyEnd < m_end; bodyEnd = lineEnd(bodyEnd) + 1) {
            QStringView line = QStringView(m_text).mid(bodyEnd, lineEnd(bodyEnd) - bodyEnd);
            while (document.stripsTabs && line.startsWith('\t'))
                line = line.mid(1);
            if (line == document.delimiter)
                break;
        }
        bodyEnd = std::min(bodyEnd, m_end);
        const qsizetype after = lineEnd(bodyEnd);
        const qsizetype outerEnd = std::exchange(m_end, bodyEnd);
        const bool outer = std::exchange(m_inHereDocument, true);
        if (document.quoted && m_shown)
            showInQuotedHereDocument();
        else if (document.quoted)
            unquoteHereDocument(document, after < outerEnd || bodyEnd < after ? after : -1);
        while (!atEnd())
            expansion(Quoting::Double);
        m_inHereDocument = outer;
        m_end = outerEnd;
        m_at = std::min(after + 1, m_end);
    }

    /// Values stand there as they are, as they do in arithmetic.
    void showInQuotedHereDocument()
    {
        while (!atEnd())
            m_at += mention(Quoting::Arithmetic) ? 0 : 1;
    }

    /// Nothing expands under <<'EOF'. So one with mentions gets a bare delimiter, and all else in it that
    /// would then expand gets a backslash. `closingEnd` ends the line of the delimiter, or is -1.
    void unquoteHereDocument(const HereDocument &document, qsizetype closingEnd)
    {
        const QStringView body = QStringView(m_text).mid(m_at, m_end - m_at);
        const qsizetype replacedBefore = replacements.size();
        const qsizetype foundBefore = found.size();
        while (!atEnd()) {
            if (mention(Quoting::Double))
                continue;
            if (QStringView(u"\\$`").contains(m_text[m_at]))
                replacements.append({m_at, 0, "\\"});
            ++m_at;
        }
        if (found.size() == foundBefore) {
            replacements.resize(replacedBefore);
            return;
        }
        QString delimiter = "SORTIE_END";
        for (int attempt = 0; body.contains(delimiter); ++attempt)
            delimiter = "SORTIE_END_" + QString::number(qHash(body, attempt));
        replacements.append({document.wordBegin, document.wordEnd - document.wordBegin, delimiter});
        if (closingEnd >= 0)
            replacements.append({m_end, closingEnd - m_end, delimiter});
    }

    const ParamValues *m_shown;
    QHash<qsizetype, Mention> m_mentions;
    bool m_inHereDocument = false;
    int m_nesting = 0;
    int m_arithmetic = 0;
};

QStringList rewritten(const QStringList &entries, const ParamValues *shown)
{
    // The entries are read as one text, since a quote or a here-document may go on into the next.
    const QString script = entries.join('\n');
    QList<Replacement> replacements = Scanner(script, shown).replacements;
    std::stable_sort(replacements.begin(), replacements.end(),
                     [](const auto &a, const auto &b) { return a.begin < b.begin; });

    QStringList rendered;
    auto next = replacements.cbegin();
    qsizetype done = 0;
    for (const QString &entry : entries) {
        const qsizetype end = done + entry.size();
        QString text;
        for (; next != replacements.cend() && next->begin <= end; ++next) {
            text += script.mid(done, next->begin - done) + next->text;
            done = std::min(next->begin + next->length, end);
        }
        rendered.append(text + script.mid(done, end - done));
        done = end + 1;
    }
    return rendered;
}

} // namespace

QStringList renderScript(const QStringList &entries)
{
    return rewritten(entries, nullptr);
}

QString withValuesShown(const QString &script, const ParamValues &values)
{
    return rewritten({script}, &values).first();
}

QList<ScriptMention> findScriptMentions(const QStringList &entries)
{
    const QString script = entries.join('\n');
    QList<ScriptMention> mentions = Scanner(script).found;
    qsizetype entry = 0;
    qsizetype entryBegin = 0;
    for (ScriptMention &found : mentions) {
        while (found.mention.begin > entryBegin + entries[entry].size())
            entryBegin += entries[entry++].size() + 1;
        found.entry = entry;
        found.mention.begin -= entryBegin;
    }
    return mentions;
}

} // namespace sortie::spec
