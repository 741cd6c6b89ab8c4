#include "spec/shownscript.h"

#include "spec/params.h"
#include "spec/shellcursor.h"
#include "support/quoting.h"

namespace sortie::spec {
namespace {

/// Rewrites the expansions that depend on nothing but a parameter. What it does not know stays as it is.
class Simplifier : ShellCursor {
public:
    Simplifier(const QString &script, const ParamValues &values) : ShellCursor(script), m_values(values) {}

    QString run()
    {
        // A here-document has rules of its own, so the rest is left alone.
        while (!atEnd() && (m_isQuoted || !sees(u"<<")))
            step();
        return m_result + m_text.mid(m_at);
    }

private:
    void copyUpTo(qsizetype end)
    {
        m_result += m_text.mid(m_at, end - m_at);
        m_at = std::min(end, m_end);
    }

    void step()
    {
        static const QRegularExpression singleQuoted(R"(\G(?:'[^']*+'|\$'(?:\\.|[^'\\])*+'))");
        if (!m_isQuoted && take(u"\\\n")) {
            while (m_result.endsWith(' ') && take(u" ")) {
            }
        } else if (sees(u"\\")) {
            copyUpTo(m_at + 2);
        } else if (!m_isQuoted && sees(u"#") && startsComment()) {
            copyUpTo(lineEnd(m_at));
        } else if (!m_isQuoted && (sees(u"'") || sees(u"$'")) && matches(singleQuoted)) {
            copyUpTo(m_match.capturedEnd());
        } else if (const std::optional<QString> words = sees(u"$") ? expansion() : std::nullopt) {
            m_at = m_match.capturedEnd();
            if (words->isEmpty() && m_result.endsWith(' ') && (atEnd() || m_text[m_at].isSpace()))
                m_result.chop(1);
            m_result += *words;
        } else {
            m_isQuoted = m_isQuoted != sees(u"\"");
            copyUpTo(m_at + 1);
        }
    }

    bool matches(const QRegularExpression &form)
    {
        m_match = form.match(m_text, m_at);
        return m_match.hasMatch();
    }

    /// The form's group "param" names a parameter or its variable.
    bool matchesParam(const QRegularExpression &form)
    {
        if (!matches(form))
            return false;
        const QString name = m_match.captured("param");
        const auto found = std::find_if(m_values.keyBegin(), m_values.keyEnd(), [&](const QString &key) {
            return key == name || paramVariable(key) == name;
        });
        m_param = found == m_values.keyEnd() ? QString() : *found;
        return !m_param.isEmpty();
    }

    /// The words of the parameter's value, each in place of "$word" in the pattern.
    [[nodiscard]] QString forEachWord(const QString &pattern) const
    {
        QStringList words = m_values[m_param].simplified().split(' ', Qt::SkipEmptyParts);
        for (QString &word : words)
            word = QString(pattern).replace("$word", readableShellWord(word));
        return words.join(' ');
    }

    std::optional<QString> expansion()
    {
        static const QString mention = R"(\$\{\{ *params\.(?<param>[\w-]+) *\}\})";
        static const QString variable = R"((?<param>SORTIE_PARAM_\w+))";
        static const QString print = R"((?:echo|printf '%s ') (?<words>[\w@%+=:,./ -]*+(?:\$word)?))";
        static const QRegularExpression plain(R"(\G\$(\{)?)" + variable + R"((?(1)\}))");
        static const QRegularExpression ifSet(R"(\G\$\{)" + variable +
                                              R"(:\+(?<words>(?:\$\{\{[^{}]*+\}\}|[^{}])*+)\})");
        static const QRegularExpression ifTrue(R"(\G\$\(if (?<not>! )?)" + mention + "; then " + print +
                                               R"(; fi\))");
        static const QRegularExpression forWords(R"(\G\$\(for word in \$)" + variable + "; do " + print +
                                                 R"(; done\))");
        static const QRegularExpression forCount(R"(\G\$\(for _ in \$\(seq )" + mention + R"(\); do )" +
                                                 print + R"(; done\))");
        constexpr int mostRepeats = 20;

        if (matchesParam(plain))
            return m_isQuoted ? "${{ params." + m_param + " }}" : forEachWord("$word");
        if (m_isQuoted)
            return std::nullopt;
        if (matchesParam(ifSet)) {
            const QString words = m_values[m_param].isEmpty() ? QString() : m_match.captured("words");
            return Simplifier(words, m_values).run();
        }
        if (matchesParam(ifTrue) && QStringList{"true", "false"}.contains(m_values[m_param]))
            return (m_values[m_param] == u"true") == m_match.captured("not").isEmpty()
                       ? m_match.captured("words")
                       : QString();
        if (matchesParam(forWords))
            return forEachWord(m_match.captured("words"));
        if (matchesParam(forCount) && m_values[m_param].toDouble() <= mostRepeats)
            return QStringList(std::max(0, m_values[m_param].toInt()), m_match.captured("words")).join(' ');
        return std::nullopt;
    }

    const ParamValues &m_values;
    QString m_result;
    bool m_isQuoted = false; ///< Inside double quotes.
    QRegularExpressionMatch m_match;
    QString m_param; ///< The one that m_match names.
};

} // namespace

QString shownScript(const QStringList &entries, const ParamValues &values)
{
    QStringList lines = entries;
    for (QString &line : lines)
        line.chop(line.endsWith('\n') ? 1 : 0);
    const QString script = lines.join('\n');
    return withValuesShown(Simplifier(script, values).run(), values);
}

} // namespace sortie::spec
